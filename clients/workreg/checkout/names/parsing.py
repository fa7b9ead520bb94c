"""Getting a file's facts from the parsers' child process, once for each blob."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from typing import Literal

from workreg.checkout.git.diffs import LARGEST_FILE
from workreg.checkout.names.facts import Facts
from workreg.checkout.symbols import isolation

Language = Literal["go", "java", "python", "javascript"]

SCRIPT_EXTENSIONS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
_LANGUAGES: dict[str, Language] = {".go": "go", ".java": "java", ".py": "python"}
_LANGUAGES |= dict.fromkeys(SCRIPT_EXTENSIONS, "javascript")
# Facts are kept for this much source text, and take a few times as much memory.
_CACHED_BYTES = 16 * 2**20
_ENTRY_BYTES = 200
# Walking every node of a tree takes several times as long as parsing it.
_TIME_FACTOR = 4


def extension_of(file: str) -> str:
    return file[max(0, file.rfind(".")) :]


def language_of(file: str) -> Language | None:
    return None if file.endswith(".min.js") else _LANGUAGES.get(extension_of(file))


def blob_id(source: bytes) -> str:
    """Returns the id that git would give this content, in a repository that uses SHA-1."""
    return hashlib.sha1(b"blob %d\0%b" % (len(source), source), usedforsecurity=False).hexdigest()


class _Cache:
    """Keeps the facts that were used last. A file that cannot be parsed is kept as `None`."""

    def __init__(self) -> None:
        self._entries: OrderedDict[tuple[str, str, bool], tuple[Facts | None, int]] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def known(self, blobs: Mapping[str, str], *, bodies: bool) -> dict[str, Facts | None]:
        """Returns the facts of those of the files that have been parsed already."""
        found = {}
        with self._lock:
            for file, blob in blobs.items():
                for key in ((extension_of(file), blob, each) for each in (bodies, True)):
                    if key in self._entries:
                        self._entries.move_to_end(key)
                        found[file] = self._entries[key][0]
        return found

    def parsed(self, file: str, blob: str, source: bytes, *, bodies: bool) -> Facts | None:
        key, found, size = (extension_of(file), blob, bodies), None, _ENTRY_BYTES
        with suppress(isolation.Aborted):
            if len(source) <= LARGEST_FILE:
                found = isolation.isolated(_TIME_FACTOR * len(source), parse, key[0], source, bodies)
                size += len(source)
        with self._lock:
            self._bytes += size - self._entries.get(key, (None, 0))[1]
            self._entries[key] = found, size
            while self._bytes > _CACHED_BYTES:
                self._bytes -= self._entries.popitem(last=False)[1][1]
        return found


cache = _Cache()


def parse(extension: str, source: bytes, bodies: bool) -> Facts | None:
    """It may crash, so call it through `isolation`."""
    language = import_module(f"workreg.checkout.names.languages.{_LANGUAGES[extension]}")
    with suppress(RecursionError):
        found: Facts | None = language.read(source, extension, bodies)
        return found
    return None
