"""Patterns of repositories' names, in which `*` stands for any text, slashes included."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from workreg_contracts.paths.repos import canonical_repo

EVERY_REPO = "*"
ANY_HOST = "*/"
_STAND_IN = "any-text-whatever"


def canonical_pattern(spelling: str, default_host: str) -> str:
    """Takes every spelling that a name may have. Raises `WorkError`."""
    if set(spelling) == {"*"}:
        return EVERY_REPO
    return canonical_repo(spelling.replace("*", _STAND_IN), default_host).replace(_STAND_IN, "*")


def is_among(repo: str, patterns: Iterable[str]) -> bool:
    """A star in the place of the host stands for the host alone, so that what follows it is the owner."""
    on_any_host = ANY_HOST + repo.partition("/")[2]
    return any(
        fnmatchcase(on_any_host, "[*]" + pattern[1:])
        if pattern.startswith(ANY_HOST)
        else fnmatchcase(repo, pattern)
        for pattern in (each.replace("[", "[[]") for each in patterns)
    )
