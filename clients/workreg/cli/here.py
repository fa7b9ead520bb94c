"""What the current folder tells a command: its repository, and what its paths mean there."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from workreg.advice.area_names import LocalNames, no_names
from workreg.cli.frame import Failure
from workreg.git.checkout import Checkout
from workreg.git.command import GitError
from workreg.git.file_areas import spelled
from workreg.git.repository import Repository
from workreg.git.roots import root_above
from workreg.symbols.reader import AreaReader
from workreg_contracts.areas import Area, split_symbol, typed_path
from workreg_contracts.views import HostPolicy


def repo(named: str | None = None) -> str | None:
    """The named repository, else the one around the current folder, if there is one."""
    return named or (Repository(Path()).name if root_above(".") else None)


def local_names(policy: HostPolicy) -> LocalNames:
    """From this checkout's changes, which are read only if a digest needs them."""

    @cache
    def changes() -> LocalNames:
        with suppress(GitError):
            checkout = Checkout.at()
            snapshot, reader = checkout.snapshot(), AreaReader(checkout.root)
            reader.of_snapshot(snapshot, snapshot.files, policy)
            return reader.local_name
        return no_names

    return lambda value: changes()(value)


def areas_of(checkout: Checkout | None, paths: tuple[str, ...], services: tuple[str, ...]) -> list[Area]:
    """Without a checkout, paths are already relative to the repository."""
    areas = [Area("service", name) for name in services]
    for path in paths:
        file, symbol = (path, "") if os.path.lexists(path) else split_symbol(path)
        relative = checkout.relative(file) if checkout else file
        if relative is None:
            raise Failure(f"{path} is outside the repository")
        if symbol:
            areas.append(Area("symbol", f"{spelled(relative)}#{symbol}"))
        elif file.endswith("/") or (checkout and Path(file).is_dir()):
            areas.append(Area("directory", spelled(relative)))
        else:
            areas.append(
                Area("path", spelled(relative)) if os.path.lexists(file) else typed_path(spelled(relative))
            )
    return areas
