"""Reading a commit's code index from git, and cutting it into chunks that the registry takes."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from workreg.checkout.git import diffs
from workreg.checkout.git.command import git, records
from workreg.checkout.git.file_areas import spelled
from workreg.checkout.index import go_packages, go_references
from workreg.checkout.symbols import isolation
from workreg_contracts import limits
from workreg_contracts.areas import Area
from workreg_contracts.privacy.sensitive import SensitivePaths
from workreg_contracts.requests import Use

_FILES_AT_ONCE = 200
_CHUNK_BYTES = 100_000


def read(
    folder: Path, commit: str, sensitive: SensitivePaths, progress: Callable[[int, int], None]
) -> tuple[dict[str, set[str]], int]:
    """Returns the users of each symbol and the number of files read. `progress` takes a count and a total."""
    sources = list(_sources(folder, commit, sensitive))
    files, go_mods = {}, {}
    for start in range(0, len(sources), _FILES_AT_ONCE):
        batch = sources[start : start + _FILES_AT_ONCE]
        contents = diffs.blobs(folder, (blob for _, blob in batch))
        for path, blob in batch:
            content = contents.get(blob, b"")
            if not path.endswith(".go"):
                go_mods[path] = content
                continue
            with suppress(isolation.Aborted):
                if file := isolation.isolated(len(content), go_references.read, content):
                    files[path] = file
        progress(start + len(batch), len(sources))
    return go_packages.users(files, go_mods), len(files)


def _sources(folder: Path, commit: str, sensitive: SensitivePaths) -> Iterator[tuple[str, str]]:
    for record in records(git(folder, "ls-tree", "-r", "-z", "--long", "--full-tree", commit)):
        facts, _, name = record.partition("\t")
        mode, _, blob, size = facts.split()
        path = spelled(name)
        if (
            go_packages.is_source(path)
            and mode.startswith("100")
            and size.isdigit()
            and int(size) <= diffs.LARGEST_FILE
            and len(path) <= limits.AREA_VALUE_CHARS // 2
            and sensitive.secret_in(Area("path", path), observed=True) is None
        ):
            yield path, blob


def chunks(users: Mapping[str, set[str]]) -> list[list[Use]]:
    """Returns at least one chunk. It omits symbols with so many users that the registry would drop them."""
    found: list[list[Use]] = [[]]
    size = 0
    for symbol, used_by in sorted(users.items()):
        if len(used_by) <= limits.USERS_OF_A_SYMBOL:
            use = Use(symbol, sorted(used_by))
            cost = len(msgspec.json.encode(use)) + 20 * len(used_by)
            if (size := size + cost) > _CHUNK_BYTES:
                found.append([])
                size = cost
            found[-1].append(use)
    return found
