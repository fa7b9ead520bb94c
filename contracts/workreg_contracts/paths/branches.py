"""The name of a fork's branch, which is `FORK:BRANCH`. Git allows no colon in a name of its own."""


def name_in_fork(branch: str | None) -> str | None:
    """Returns the name under which the branch is checked out."""
    return branch and branch.rpartition(":")[2]


def is_pushed_as(checked_out: str | None, pushed: str | None, *, same_owner: bool) -> bool:
    """A fork's branch is the one that its owner has checked out, but nobody else's of that name."""
    return checked_out is not None and checked_out in (pushed, same_owner and name_in_fork(pushed))
