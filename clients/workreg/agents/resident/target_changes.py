"""The symbols that a checkout's target has changed since the branch left it, as of the user's last fetch."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from workreg.checkout.git.command import GitError
from workreg.checkout.git.file_areas import spelled
from workreg.checkout.git.forks import Target
from workreg.checkout.git.repository import merge_base
from workreg.checkout.symbols.reader import AreaReader, CommitSpan
from workreg.findings.sides import Side
from workreg_contracts.areas import Area
from workreg_contracts.views import HostPolicy

# More files than this are named as wholes, since a hook waits for their parsing.
_MOST_PARSED = 50


class TargetChanges:
    def __init__(self, root: Path) -> None:
        self.reader = AreaReader(root)
        self._commits: object = None
        self._span, self._files = CommitSpan(""), dict[str, str]()
        self._areas: dict[str, list[Area]] = {}
        self._reading = asyncio.Lock()

    async def of(self, files: Iterable[str], side: Side, policy: HostPolicy) -> dict[str, list[Area]]:
        """Returns the changes to those of the files that have any. Files are spelled as in areas."""
        if side.target is None or side.target.commit in (side.fork.base, side.fork.tip):
            return {}
        async with self._reading:
            with suppress(GitError):
                if self._commits != (commits := (side.fork.tip, side.target.commit, policy)):
                    self._files, self._areas = {}, {}
                    await asyncio.to_thread(self._list, side, side.target)
                    self._commits = commits
                wanted = sorted(self._files.keys() & files)
                if unread := [file for file in wanted if file not in self._areas]:
                    await asyncio.to_thread(self._read, unread, policy)
                return {file: self._areas[file] for file in wanted}
        return {}

    def _list(self, side: Side, target: Target) -> None:
        """A file that both sides have alike is left out, as that is this branch's own work after a squash."""
        differing = side.repository.changed_files(side.fork.tip, target.commit)
        self._span = CommitSpan(merge_base(side.folder, side.fork.tip, target.commit), target.commit)
        self._files = {spelled(file): file for file in side.gained_by(target).files.intersection(differing)}

    def _read(self, files: list[str], policy: HostPolicy) -> None:
        for area in self.reader.areas(
            [self._files[file] for file in files[:_MOST_PARSED]], self._span, policy
        ):
            self._areas.setdefault(area.file, []).append(area.name_only)
        for file in files:  # A name with a `#` may not come back as it went in.
            self._areas.setdefault(file, [Area("path", file)])
