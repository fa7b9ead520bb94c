"""Which areas name environment, secret, key or credential files, however they are disguised."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain

import re2

from workreg_contracts.areas import Area, kind_meant, split_symbol
from workreg_contracts.errors import WorkError
from workreg_contracts.paths.globs import ANY_DEPTH, expand_braces
from workreg_contracts.privacy.lookalikes import ambiguous_chars, merge_lookalikes, unmask_caseless

# The registry never records a file with one of these names.
FILE_NAMES = (
    ".env*",
    "*.env",
    ".netrc",
    "_netrc",
    ".npmrc",
    ".pypirc",
    ".pgpass",
    ".htpasswd",
    ".git-credentials",
    "kubeconfig",
    "*.creds",
    "*.tfvars",
    "*.tfvars.json",
    "*.tfstate",
    "*.tfstate.*",
    "*.pem",
    "*.key",
    "*.p12",
    "*.pfx",
    "*.jks",
    "*.keystore",
    "*.ppk",
    "id_rsa",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
    "service-account*.json",
)

# Ordinary source code has these names too. It is never named either, but it is compared by its hash.
BROAD_NAMES = ("secrets.*", "credentials*")

# Anything in or named one of these.
DIRECTORIES = (".git", ".azure", ".aws", ".ssh", ".gnupg", ".kube")

# Anything in one of these but source code.
CODE_DIRECTORIES = ("secrets", "credentials")

SOURCE_CODE = (
    *(".c", ".cc", ".cpp", ".cs", ".go", ".h", ".java", ".js", ".jsx"),
    *(".kt", ".php", ".py", ".rb", ".rs", ".scala", ".swift", ".ts", ".tsx"),
)

# These count as source code under a broad name, but not in one of `CODE_DIRECTORIES`.
MORE_SOURCE_CODE = (
    *(".cjs", ".clj", ".css", ".cts", ".cxx", ".dart", ".erl", ".ex", ".exs", ".fs", ".groovy", ".hh"),
    *(".hpp", ".hs", ".html", ".kts", ".lua", ".m", ".mjs", ".mm", ".mts", ".pl", ".proto", ".pyi"),
    *(".scss", ".sh", ".sql", ".svelte", ".tf", ".vb", ".vue", ".zig"),
)


_MOST_ENCODINGS = 16
_ESCAPE = re.compile("%([^%]{2})")
_ESCAPED = re.compile(r"\\([ #!\[\]])")
_CLASS_OR_CHARACTER = re.compile(r"\[(?P<negated>[!^])?(?P<members>[^]]+)\]|.", re.DOTALL)
_MOST_MEMBERS = 100
_SUFFIX = re.compile("[:#]")
# Most paths have nothing to fold but case.
_UNDISGUISED = re.compile(r"(?:[\w.+@-]*[\w+@-]/)*[\w.+@-]*[\w+@-]", re.ASCII)


class SensitivePaths:
    """The built-in patterns, and an organisation's own globs."""

    def __init__(self, own_patterns: Sequence[str] = ()) -> None:
        self.own_patterns = tuple(own_patterns)
        always = [
            *(f"**/{name}" for name in FILE_NAMES),
            *(f"**/{name}{beneath}" for name in DIRECTORIES for beneath in ("", "/**")),
            *(glob for pattern in own_patterns for glob in _with_all_beneath(pattern)),
        ]
        broad = [f"**/{name}" for name in BROAD_NAMES]
        self._certain = _compile(always)
        self._always = _compile([*always, *broad])
        self._suspect = _compile([*always, *broad, *(f"**/{name}/**" for name in CODE_DIRECTORIES)])
        self._code = _compile([f"**/*{extension}" for extension in SOURCE_CODE])

    def secret_in(self, area: Area, *, observed: bool = False) -> str | None:
        """If the area is sensitive, its path with every disguise removed."""
        for text in _paths_in(area, observed):
            readings = _readings(text)
            if readings is None:
                return text  # It is encoded more often than anyone has reason to.
            if any(map(self._matches, readings)):
                return readings[-1]
        return None

    def is_only_source_code(self, area: Area, *, observed: bool = False) -> bool:
        """Whether a sensitive area is in a file of source code that nothing but a broad name has caught."""
        file = area.file
        readings = _readings(file) if kind_meant(area, observed=observed) in ("path", "symbol") else None
        return bool(readings) and all(
            reading.endswith((*SOURCE_CODE, *MORE_SOURCE_CODE))
            and self._always.fullmatch(path := _as_matched(reading))
            and not self._certain.fullmatch(path)
            for reading in readings or ()
        )

    def _matches(self, reading: str) -> bool:
        path = _as_matched(reading)
        return bool(
            self._suspect.fullmatch(path) and (self._always.fullmatch(path) or not self._code.fullmatch(path))
        )


@lru_cache(maxsize=16)
def sensitive_paths(own_patterns: tuple[str, ...]) -> SensitivePaths:
    """Compiling takes milliseconds, so a host does it once for each policy."""
    return SensitivePaths(own_patterns)


def _as_matched(reading: str) -> bytes:
    return merge_lookalikes(reading).encode(errors="replace")


def _paths_in(area: Area, observed: bool) -> Iterator[str]:
    kind = kind_meant(area, observed=observed)
    if kind == "symbol":
        file, name = split_symbol(area.value)
        yield file
        if "/" in name or "\\" in name:  # Otherwise `Server.key` would be taken for a key file.
            yield area.value
    elif kind == "glob":
        expansions = [area.value]
        with suppress(WorkError):
            expansions = expand_braces(area.value)
        for expansion in expansions:
            yield expansion
            if expansion.endswith("*") and not expansion.rstrip("*").endswith("/"):
                yield expansion.rstrip("*")
    else:
        yield area.value


def _readings(text: str) -> list[str] | None:
    """The paths that the text names at each depth of percent-decoding, the plainest last.

    Each counts, since decoding can also make a sensitive name look like a directory.
    """
    if _UNDISGUISED.fullmatch(text):
        return [text.lower()]
    readings = [_resolve(text.lower(), as_windows=False)]
    for _ in range(_MOST_ENCODINGS):
        text = unmask_caseless(text)
        readings += [_resolve(text, as_windows=False), _resolve(text, as_windows=True)]
        # Bytes that are not yet UTF-8 are kept: the rest of the character may be one level deeper.
        raw = _ESCAPE.sub(_unescape, text).encode(errors="surrogateescape")
        decoded = raw.decode(errors="surrogateescape")
        if decoded == text:
            return readings
        text = decoded
    return None


def _unescape(escape: re.Match[str]) -> str:
    high, low = map(_hex_digits().get, escape[1])
    if high is None or low is None:
        return escape[0]
    return bytes([high * 16 + low]).decode(errors="surrogateescape")


@cache
def _hex_digits() -> dict[str, int]:
    """The value of each hexadecimal digit, and of each character that may be read as one."""
    digits = {"o": 0, "l": 1, "i": 1} | {f"{value:x}": value for value in range(16)}
    return {char: value for digit, value in digits.items() for char in (*ambiguous_chars(digit), digit)}


def _resolve(text: str, *, as_windows: bool) -> str:
    """Folds separators and dot segments. Windows also ignores streams, and final dots and spaces."""
    segments: list[str] = []
    for part in text.replace("\\", "/").split("/"):
        if as_windows:
            part = _SUFFIX.split(part, maxsplit=1)[0].strip()
            part = part if part == ".." else part.rstrip(". ")
        if part == "..":
            del segments[-1:]
        elif part not in ("", "."):
            segments.append(part)
    return "/".join(segments)


def _with_all_beneath(pattern: str) -> Iterator[str]:
    """A backslash parts folders on Windows and is an escape in a .gitignore, so both readings count."""
    spellings = {each.replace("\\", "/") for each in (pattern, _ESCAPED.sub(r"\1", pattern))}
    for glob in chain.from_iterable(map(expand_braces, sorted(spellings))):
        anywhere = "" if "/" in glob.rstrip("/") else "**/"
        stem = anywhere + _resolve(glob, as_windows=False)
        yield from (stem.removesuffix("/**"), f"{stem}/**")


def _compile(globs: Sequence[str]) -> "re2._Regexp":
    options = re2.Options()
    options.dot_nl, options.log_errors, options.max_mem = True, False, 64 << 20
    return re2.compile("|".join(map(_glob_regex, globs)).encode(), options)


def _glob_regex(glob: str) -> str:
    *directories, name = unmask_caseless(glob).split("/")
    parts = ["(?:.*/)?" if part == ANY_DEPTH else f"{_segment_regex(part)}/" for part in directories]
    return "".join([*parts, ".*" if name == ANY_DEPTH else _segment_regex(name)])


def _segment_regex(segment: str) -> str:
    return "".join(map(_token_regex, _CLASS_OR_CHARACTER.finditer(segment)))


def _token_regex(token: re.Match[str]) -> str:
    """Brackets may be part of a name, as in `[id]`, or a class, as in a .gitignore. Both readings count."""
    as_written = "".join(map(_character_regex, token[0]))
    if not token["members"]:
        return as_written
    ranges = re.findall("(.)(?:-(.))?", token["members"])
    members = [chr(code) for first, last in ranges for code in range(ord(first), ord(last or first) + 1)]
    if token["negated"] or len(members) > _MOST_MEMBERS:
        members = ["?"]
    return f"(?:{'|'.join([as_written, *map(_character_regex, members)])})"


def _character_regex(char: str) -> str:
    if char in "*?":
        return "[^/]*" if char == "*" else "(?:rn|[^/])"
    letters = merge_lookalikes(char)
    return f"(?:{'|'.join(map(re2.escape, [letters, *ambiguous_chars(letters)]))})"
