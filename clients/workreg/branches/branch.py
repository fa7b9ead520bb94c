"""A branch as `sync` and `gate` find it."""

from dataclasses import dataclass

from workreg.git import forks
from workreg.git.repository import Repository


@dataclass(frozen=True)
class Branch:
    """`author` is a login or an address, which the organisation may know as a person's alias."""

    name: str
    files: list[str]
    base: str | None
    author: str | None
    title: str | None = None
    url: str | None = None


def from_git(repository: Repository, name: str, tip: str, target: str | None = None) -> Branch:
    """Raises `GitError`."""
    has_remote_copy = bool(repository.refs_of(target or repository.default_branch, local=False))
    fork = forks.find(repository, name, tip, target=target, local=not has_remote_copy)
    # The first commit's author: a later one may be a reviewer's, or a bot's.
    authors = repository.git(
        "log", "--no-merges", "--topo-order", "--format=%ae", f"{fork.base}..{tip}"
    ).split("\n")
    return Branch(name, forks.unmerged_files(repository, fork), fork.base, authors[-1] or None)
