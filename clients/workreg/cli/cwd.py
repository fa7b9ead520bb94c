"""What commands learn from the working directory: its repository, and what typed paths mean there."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from workreg.advice.area_names import LocalNames, no_names
from workreg.checkout.git import typed_paths
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.command import GitError
from workreg.checkout.git.repository import Repository
from workreg.checkout.git.roots import root_above
from workreg.checkout.names.reader import NameReader
from workreg.checkout.symbols.reader import AreaReader
from workreg.cli import output
from workreg.cli.base import CommandError
from workreg_contracts.areas import Area
from workreg_contracts.views import HostPolicy


def repo(named: str | None = None) -> str | None:
    """Returns the named repository, or else the one around the working directory, if there is one."""
    return named or (Repository(Path()).name if root_above(".") else None)


def local_names(policy: HostPolicy) -> LocalNames:
    """Looks names up in this checkout's changes, which are read only when a digest first needs them."""

    @cache
    def changes() -> LocalNames:
        with suppress(GitError):
            checkout = Checkout.at()
            snapshot, reader = checkout.snapshot(), AreaReader(checkout.root)
            reader.of_snapshot(snapshot, snapshot.files, policy)
            return reader.local_name
        return no_names

    @cache
    def changed_names() -> LocalNames:
        with suppress(GitError):
            checkout = Checkout.at()
            return NameReader(checkout.root).of_snapshot(checkout.snapshot(), policy).local_name
        return no_names

    return lambda value: changes()(value) or (changed_names()(value) if "#<name " in value else None)


def areas_of(checkout: Checkout | None, paths: tuple[str, ...], services: tuple[str, ...]) -> list[Area]:
    """Turns arguments into areas. Without a checkout, paths are taken as relative to the repository."""
    resolved = typed_paths.resolve(checkout, paths)
    if resolved.outside:
        raise CommandError(f"{resolved.outside[0]} is outside the repository")
    for hint in resolved.hints:
        output.note(hint)
    return [*(Area("service", name) for name in services), *resolved.areas]
