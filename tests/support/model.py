"""Overlaps by brute force: every area against every other, with globs tried on a small universe.

It shares no code with the product. Its areas are lower-case and normalised, and no path is a
directory of another.
"""

import itertools
import re
from functools import cache

from workreg import Area

DIRECTORIES = ["src", "src/auth", "src/web", "docs"]
FILES = [
    "a.py",
    "go.mod",
    "src/a.py",
    "src/b.ts",
    "src/auth/a.py",
    "src/auth/b.go",
    "src/web/b.ts",
    "docs/a.md",
]
GLOBS = ["**", "*.py", "src/**", "src/*.ts", "src/**/*.{go,ts}", "src/*/a.*", "docs/?.md", "{src,docs}/*.md"]
AREAS = [
    *(Area("path", file) for file in FILES),
    *(Area("symbol", f"{file}#{name}") for file in FILES[2:6] for name in ("F", "G")),
    *(Area("directory", directory) for directory in DIRECTORIES),
    *(Area("glob", glob) for glob in GLOBS),
    *(Area("service", name) for name in ("mail", "pay")),
]
_UNIVERSE = [
    "/".join([*folders, f"{stem}.{extension}"])
    for depth in range(4)
    for folders in itertools.product(["src", "auth", "web", "docs"], repeat=depth)
    for stem in "ab"
    for extension in ("py", "ts", "go", "md")
] + ["go.mod"]
STRENGTH = [
    ("directory", "low"),
    ("path", "low"),
    ("service", "medium"),
    ("directory", "medium"),
    ("path", "medium"),
    ("symbol", "high"),
]


def glob_regex(glob):
    pieces = {"**/": "(?:[^/]+/)*", "**": ".+", "*": "[^/]*", "?": "[^/]", "{": "(?:", ",": "|", "}": ")"}
    anchored = glob if "/" in glob else f"**/{glob}"
    return re.compile(re.sub(r"\*\*/?|.", lambda m: pieces.get(m[0], re.escape(m[0])), anchored))


@cache
def _regex_of(region):
    return glob_regex(region.value if region.kind == "glob" else f"{region.value}/**")


@cache
def _files_in(region):
    return frozenset(filter(_regex_of(region).fullmatch, _UNIVERSE))


def _file(area):
    return area.value.partition("#")[0] if area.kind in ("path", "symbol") else None


def meet(a, b, same_repo=True):
    """The level and risk of two areas, or None."""
    if "service" in (a.kind, b.kind):
        return ("service", "medium") if a == b else None
    if not same_repo:
        return None
    if _file(a) and _file(b):
        if _file(a) != _file(b):
            parents = {_file(area).rpartition("/")[0] for area in (a, b)}
            return ("directory", "low") if len(parents) == 1 and parents != {""} else None
        if a.kind == b.kind == "symbol":
            return ("symbol", "high") if a == b else ("path", "low")
        return "path", "medium"
    if _file(a) or _file(b):
        file, region = (_file(a), b) if _file(a) else (_file(b), a)
        return ("path", "medium") if _regex_of(region).fullmatch(file) else None
    return ("directory", "medium") if _files_in(a) & _files_in(b) else None


def overlap(mine, theirs, same_repo=True):
    meetings = filter(None, (meet(a, b, same_repo) for a in mine for b in theirs))
    return max(meetings, key=STRENGTH.index, default=None)
