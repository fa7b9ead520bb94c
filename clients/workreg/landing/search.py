"""Finding the smallest sets of branches that fail together, in few runs."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence

Names = frozenset[str]
# Each failing pair doubles the ways of leaving a member out. Past this many, only one way is followed.
_MOST_WAYS = 32


class FlakyError(Exception):
    """The same branches both failed and passed."""


def failing_sets(
    beneath: Mapping[str, Names], fails: Callable[[Names, int], bool]
) -> tuple[list[list[str]], list[Names]]:
    """Returns the smallest sets that fail, and the sets that pass with one member of each taken out.

    `beneath` has each branch with all that it is stacked on, and has those first. `fails` takes branches and
    the number of the attempt, and is expected to remember its answers. If the target fails by itself, the one
    failing set is empty. Raises `FlakyError`.
    """
    found: list[list[str]] = []
    passed: list[Names] = []

    def whole(names: Sequence[str]) -> Names:
        return frozenset(names).union(*(beneath[name] for name in names))

    def is_bad(names: Sequence[str]) -> bool:
        return not any(map(whole(names).issubset, passed)) and fails(whole(names), 0)

    def confirm(names: Sequence[str]) -> None:
        if not fails(whole(names), 1):
            raise FlakyError(whole(names))

    def smallest(group: list[str]) -> list[str]:
        members: list[str] = []
        while group and (len(members) == 1 or not is_bad(members)):
            if len(members) == 2:  # A stray failure is likelier than a triple, and takes long to pin down.
                confirm(group + members)
            # A second member may not be needed, and bisection finds that out without a run of its own.
            first = 0 if len(members) == 1 else 1
            ends = range(len(group))
            if not (end := bisect_left(ends, True, first, key=lambda end: is_bad(group[:end] + members))):
                break
            group, members = group[: end - 1], [group[end - 1], *members]
        confirm(members)
        return members

    waiting = [list(beneath)]
    while waiting:
        group = waiting.pop()
        bad = next((each for each in found if set(each) <= set(group)), None)
        if bad is None and is_bad(group):
            found.append(bad := smallest(group))
        if bad is None:
            passed.append(frozenset(group))
        for member in (bad or [])[0 if len(passed) < _MOST_WAYS else -1 :]:
            waiting.append([name for name in group if member not in whole([name])])
    return found, passed
