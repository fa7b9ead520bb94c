"""What the default branch has changed since a checkout's history left it, as of the user's last fetch."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from workreg.checkout.git.checkout import Snapshot
from workreg.checkout.git.command import GitError
from workreg.checkout.git.file_areas import file_areas, spelled
from workreg.checkout.symbols.reader import AreaReader, CommitSpan
from workreg_contracts.areas import Area
from workreg_contracts.views import HostPolicy


class DefaultBranchChange(NamedTuple):
    """`ref` is the copy of the default branch that has the change."""

    ref: str
    areas: list[Area]


class DefaultBranchChanges:
    def __init__(self, root: Path) -> None:
        self.reader = AreaReader(root)
        self._commits: object = None
        self._files: dict[str, tuple[str, str, CommitSpan]] = {}
        self._changes: dict[str, DefaultBranchChange] = {}
        self._reading = asyncio.Lock()

    async def of(
        self, files: Iterable[str], snapshot: Snapshot, policy: HostPolicy | None
    ) -> dict[str, DefaultBranchChange]:
        """Returns the changes to those of the files that have any. Files are spelled as in areas."""
        tips = snapshot.repository.refs_of(snapshot.default_branch)
        if snapshot.fork is None or set(tips.values()) <= {snapshot.fork.base, snapshot.fork.tip}:
            return {}
        async with self._reading:
            if self._commits != (commits := (snapshot.fork.tip, tips, policy)):
                self._files = await asyncio.to_thread(_changed_files, snapshot, snapshot.fork.tip, tips)
                self._commits, self._changes = commits, {}
            wanted = sorted(self._files.keys() & files)
            if unread := [file for file in wanted if file not in self._changes]:
                await asyncio.to_thread(self._read, unread, policy)
            return {file: self._changes[file] for file in wanted}

    def _read(self, files: list[str], policy: HostPolicy | None) -> None:
        for ref, span in {self._files[file][1:] for file in files}:
            names = [self._files[file][0] for file in files if self._files[file][1] == ref]
            areas = file_areas(names)
            with suppress(GitError):
                areas = self.reader.areas(names, span, policy) if policy else areas
            for area in areas:
                change = self._changes.setdefault(area.file, DefaultBranchChange(ref, []))
                change.areas.append(area.name_only)
        for file in files:  # A name with a `#` may not come back as it went in.
            self._changes.setdefault(file, DefaultBranchChange(self._files[file][1], [Area("path", file)]))


def _changed_files(
    snapshot: Snapshot, tip: str, tips: dict[str, str]
) -> dict[str, tuple[str, str, CommitSpan]]:
    """Returns each file's own name, with the ref and the commits that changed it.

    A file that both sides have alike is left out, as that is this branch's own work after a squash.
    """
    repository, found = snapshot.repository, {}
    for ref, commit in reversed(tips.items()):
        with suppress(GitError):
            base = repository.git("merge-base", tip, commit)
            if changed := set(repository.changed_files(base, commit)):
                for file in changed.intersection(repository.changed_files(tip, commit)):
                    found[spelled(file)] = file, ref, CommitSpan(base, commit)
    return found
