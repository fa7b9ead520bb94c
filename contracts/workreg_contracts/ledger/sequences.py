"""Agreed orders, each of which says that one branch lands before another."""

from collections.abc import Callable, Iterable

from workreg_contracts.ledger.entries import Entry


def context_of(one: str, other: str) -> str:
    """A pair has one context, in either order. Git allows no two dots in a branch's name."""
    return "..".join(sorted((one, other)))


def circle(
    first: str, second: str, orders: Iterable[Entry], beneath: Callable[[str], Iterable[str]] = lambda _: ()
) -> list[str]:
    """Returns the shortest run of branches from `second` to `first` in which each lands before the next.

    If there is one, `first` cannot land before `second`. `beneath` gives the branches that one is built on.
    """
    awaited: dict[str | None, list[str]] = {}
    for order in orders:
        if order.after and not order.landed:
            awaited.setdefault(order.branch, []).append(order.after)
    runs, seen = [[first]], {first}
    for run in runs:
        if run[0] == second:
            return run
        earlier = {*awaited.get(run[0], ()), *beneath(run[0])} - seen
        seen |= earlier
        runs += [[name, *run] for name in sorted(earlier)]
    return []
