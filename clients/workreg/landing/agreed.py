"""The agreed orders, and the order that every machine works out alike from them."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from workreg.checkout.git import diffs
from workreg.checkout.git.file_areas import spelled
from workreg.findings.verdict import Turn
from workreg_adapters import places
from workreg_adapters.private_files import write_private
from workreg_contracts.ledger.entries import Entry
from workreg_contracts.paths.branches import name_in_fork

Agreed = Collection[tuple[str, str]]
"""Pairs of branches, of which it has been agreed that the first lands first."""


def agreed_in(sequences: Iterable[Entry]) -> Agreed:
    return {(each.after, each.branch) for each in sequences if each.after and each.branch and not each.landed}


def keep(repo: str, agreed: Agreed) -> None:
    """Leaves a copy of the orders for `plan`, which cannot reach the registry from an agent's sandbox."""
    if agreed != last_kept(repo):
        with suppress(OSError):
            write_private(_file(repo), msgspec.json.encode(agreed).decode())


def last_kept(repo: str) -> Agreed:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_file(repo).read_bytes(), type=set[tuple[str, str]])
    return set()


def _file(repo: str) -> Path:
    return Path(places.state_folder(), "orders", f"{diffs.digest(repo.encode())}.json")


def is_called(branch: str, label: str) -> bool:
    """Takes a name from an agreed order. A fork's branch has its bare name where it is checked out."""
    name = spelled(branch)
    return label in (name, name_in_fork(name)) or name == name_in_fork(label)


def turn_by_name(mine: str, theirs: str, agreed: Agreed) -> Turn | None:
    """Returns the order that both machines work out, or `None` if the names cannot tell.

    A branch ranks by its name, but straight after any that it has agreed to wait for.
    """
    ranks: dict[str, tuple[str, ...]] = {}

    def rank(branch: str) -> tuple[str, ...]:
        name = name_in_fork(spelled(branch)) or ""
        return ranks.get(name, (name,))

    for first, second in sorted(agreed) * len(agreed):
        name = rank(second)[-1]
        ranks[name] = max(rank(second), (*rank(first), name))
    if rank(mine) == rank(theirs) or not (mine and theirs):
        return None
    pair = sorted((mine, theirs), key=rank)
    return Turn(pair[0] == mine, any(all(map(is_called, pair, each)) for each in agreed))
