"""Finding out whether a command tests the scratch checkout, by spoiling files and seeing it fail.

Source is spoiled apart from what runs it. Spoiled tests fail even if they import their source from elsewhere.
"""

import os
import re
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from workreg.checkout.git import diffs
from workreg.landing.runs import Run, Runs

_NONSENSE = ") <?php ) workreg has spoiled this file"
_CODE = re.compile(r"\.(pyx?|[cm]?[jt]sx?|vue|go|rs|rb|php|java|kt|scala|swift|cs|[ch](pp)?|cc|exs?|lua|pm)$")
_TEST = re.compile(r"(^|/)(tests?|specs?|__tests__|e2e)/|(^|[/_.-])((conf)?tests?|spec)[_.][^/]*$|Tests?\.")
_SETUP = re.compile(
    r"(^|/)(\.[^/]*|(GNUm|M|m)akefile|[Jj]ustfile|package\.json|(setup|noxfile|manage)\.py)$"
    r"|\.(toml|ini|cfg|lock|config\.\w+)$"
)
_SCRIPT = re.compile(r"(?:^|[;&|(] *|-c |\b(?:python[\d.]*|\w*sh|node|ruby|php) (?:-\w+ )*)(?=([\w./-]+))")


class Spoiler:
    """`changed` has the files in which the work that is judged differs from its target.

    `unnoticed` has those of them that the command ignores, although it tests other source of the checkout.
    """

    def __init__(self, runs: Runs, changed: Collection[str], say: Callable[[str], None]) -> None:
        self._runs, self._root, self._changed, self._say = runs, runs.scratch.root, set(changed), say
        scripts = _SCRIPT.findall(" ".join(runs.command))
        self._scripts = {os.path.normpath(f"{runs.prefix}/{each}") for each in scripts}
        self._was_read = False
        self.unnoticed: list[str] = []

    def trusts_pass(self, commit: str) -> bool:
        changed = self._source(self._changed)
        # Each package may be installed in a way of its own.
        key = ascii(["passes", *sorted({file.split("/")[0] if "/" in file else "" for file in changed})])
        if not (self._runs.kept(key) or self._tests_here(commit, changed)):
            return False
        self._runs.keep(key, Run())
        return True

    @property
    def doubts_failure(self) -> bool:
        """New tests fail for nothing if they import the source without the change that they belong to."""
        return bool(self._tests(self._changed) and self._source(self._changed))

    def trusts_failure(self, failing: str, passing: str) -> bool:
        if not self._runs.kept(key := f"fails {diffs.digest(ascii(sorted(self._changed)).encode())}"):
            files = self._runs.scratch.show(failing)
            if self._tests_of_source(files):
                output = self._spoiled(failing, self._source(files), "source file").output
                if _NONSENSE not in output and not self._notices(passing, self._source(files), "source file"):
                    return False
            self._runs.keep(key, Run())
        return True

    def _tests_here(self, commit: str, changed: set[str]) -> bool:
        files = set(self._runs.scratch.show(commit))
        source, changed, importers = self._source(files), changed & files, self._tests_of_source(files)
        if self._notices(commit, changed, "changed source file"):
            return True
        if source != changed and self._notices(commit, source, "source file"):
            self.unnoticed = sorted(changed)
            return True
        if self._notices(commit, importers, "test file"):
            return False
        # A check may look at data, pass when it finds nothing, or only ask which files there are.
        runners = {file for file in files if _SETUP.search(file) or file in self._scripts} - self._changed
        rest = (files | self._changed) - runners - self._tests(files if changed else ())
        rest = {file for file in rest if not Path(file).name.startswith(".git")}
        return (
            self._runs.kept("tells trees apart") is not None
            or self._notices(commit, rest & files, "file")
            or self._was_read
            or bool(rest and self._spoiled(commit, rest, "file", by_removing=True).status)
        )

    def _tests(self, files: Collection[str]) -> set[str]:
        return {file for file in filter(_CODE.search, files) if _TEST.search(file) or file in self._scripts}

    def _source(self, files: Collection[str]) -> set[str]:
        return {file for file in files if _CODE.search(file) and not _SETUP.search(file)} - self._tests(files)

    def _tests_of_source(self, files: Collection[str]) -> set[str]:
        """Returns the tests that name a module or a folder of the source."""
        names = {Path(part).stem for file in self._source(files) for part in file.split("/")}
        texts = ((file, (self._root / file).read_text(errors="replace")) for file in self._tests(files))
        return {file for file, text in texts if not names.isdisjoint(re.findall(r"\w+", text))}

    def _notices(self, commit: str, files: set[str], noun: str) -> bool:
        return bool(files and self._spoiled(commit, files, noun).status)

    def _spoiled(self, commit: str, files: set[str], noun: str, *, by_removing: bool = False) -> Run:
        """With `by_removing`, the files that the work has deleted come back."""
        what = f"{noun}s {'removed' if by_removing else 'spoiled'}"
        self._say(f"run {self._runs.count + 1}: with {what}, to see that the command tests this checkout")
        present = set(self._runs.scratch.show(commit))
        paths = [self._root / file for file in files if file in present]
        back = [self._root / file for file in files - present if by_removing]
        back = [path for path in back if path.resolve() == path and not path.exists()]
        try:
            for path in back if by_removing else paths:
                with suppress(OSError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_text(f"{_NONSENSE}\n")
                    os.utime(path, (0, time.time()))  # Reading the file will then set its time of access.
            for path in paths if by_removing else ():
                path.unlink()
            run = self._runs.run()
            self._was_read = any(path.exists() and path.stat().st_atime for path in paths)
        finally:
            for path in filter(Path.is_file, back):
                path.unlink()
        self._runs.scratch.show(commit)
        return run
