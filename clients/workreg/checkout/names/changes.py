"""Comparing the sources before and after a change."""

from collections.abc import Iterator
from itertools import chain

from workreg.checkout.names.additions import added
from workreg.checkout.names.interfaces import Interfaces
from workreg.checkout.names.keys import BROKEN_BY, Name
from workreg.checkout.names.removals import Removals
from workreg.checkout.names.resolver import Resolver
from workreg.checkout.names.sources import Sources
from workreg.checkout.names.uses import newly_used


def changed_names(old: Sources, new: Sources) -> list[Name]:
    """Returns each name once for each file."""
    before, after = Resolver(old), Resolver(new)
    found: dict[tuple[str, str, str], Name] = {}
    for name in chain(_taken_away(before, after), _brought_in(before, after)):
        found.setdefault((name.change, name.key, name.file), name)
    # Whoever changes a definition has already brought their own uses in line with it.
    own = {(name.change, name.key) for name in found.values()}
    return [name for name in found.values() if (BROKEN_BY.get(name.change), name.key) not in own]


def taken_away(old: Sources, new: Sources) -> Iterator[Name]:
    """Yields only the changes that can break other work."""
    return _taken_away(Resolver(old), Resolver(new))


def _taken_away(before: Resolver, after: Resolver) -> Iterator[Name]:
    removals, interfaces = Removals(before, after), Interfaces(before, after)
    for file, facts in before.sources.changed.items():
        if facts:
            yield from removals.of(file, facts)
    for file, facts in after.sources.changed.items():
        if facts:
            yield from interfaces.extended(file, facts)


def _brought_in(before: Resolver, after: Resolver) -> Iterator[Name]:
    interfaces = Interfaces(before, after)
    for file, facts in after.sources.changed.items():
        if facts:
            yield from added(before, after, file, facts)
            yield from interfaces.implemented(file, facts)
    yield from newly_used(before, after)
