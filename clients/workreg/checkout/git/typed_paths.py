"""What a path, a glob or FILE#Symbol means when a person or an agent types it. Every command uses this.

A relative name may be meant from the working directory or from the checkout's root, and the reading
that fits the checkout better is taken. If they fit equally well both are, because to guess wrongly
would miss an overlap.
"""

import os
import posixpath
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.command import GitError, git, records
from workreg.checkout.git.file_areas import existing_file, has_a_number, spelled
from workreg.checkout.git.repository import Repository
from workreg.checkout.git.roots import common_folder, root_above
from workreg_contracts.areas import Area, parse, split_symbol, typed_path
from workreg_contracts.errors import WorkError
from workreg_contracts.paths.repos import UNNAMED_HOST, canonical_repo

_LINE_SUFFIX = re.compile(r"(?::\d+){1,2}(?:-\d+)?$|#L\d+(?:-L?\d+)?$")
_EXPLICITLY_RELATIVE = re.compile(r"\.\.?(?:/|$)")


@dataclass
class Resolved:
    """`hints` are sentences for whoever typed the names. `outside` has those that are not in the checkout."""

    areas: list[Area] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)


def checkout_of(repo: str) -> Checkout | None:
    """Returns the checkout around the working directory, if there is one and it is of this repository."""
    with suppress(GitError, WorkError):
        checkout = Checkout.at()
        host, _, name = canonical_repo(repo, UNNAMED_HOST).partition("/")
        own_host, _, own_name = canonical_repo(Repository(checkout.root).name, UNNAMED_HOST).partition("/")
        if name == own_name and (host == own_host or UNNAMED_HOST in (host, own_host)):
            return checkout
    return None


def resolve(
    checkout: Checkout | None, texts: Iterable[str], *, bare_globs_anywhere: bool = False
) -> Resolved:
    """Without a checkout, names are taken as relative to the repository's root.

    In a subfolder, a glob such as `*.py` stays in that folder if it matches a file there, as in a shell.
    With `bare_globs_anywhere`, it always matches at any depth.
    """
    result = Resolved()
    for text in texts:
        if not text.strip():  # It is refused as empty, and must not come to mean the working directory.
            result.areas.append(Area("path", text))
        elif checkout is None:
            file, symbol = split_symbol(text)
            result.areas.append(Area("symbol", spelled(text)) if symbol else typed_path(file))
        else:
            _resolve_one(checkout, text, bare_globs_anywhere, result)
    result.areas = list(dict.fromkeys(result.areas))
    return result


def _resolve_one(checkout: Checkout, text: str, bare_globs_anywhere: bool, result: Resolved) -> None:
    file, symbol = text, ""
    if not any(os.path.lexists(checkout.root / name) for name in _readings(checkout, text)):
        file, symbol = split_symbol(_tidied(text))
    names = _readings(checkout, file)
    if not names:
        result.outside.append(text)
        return
    fits = {}
    for name in names:
        area, matches = _area(checkout, name, is_folder=file.endswith("/"))
        if symbol and area.kind == "path":
            area = Area("symbol", f"{area.value}#{symbol}")
        elif area.kind == "path" and has_a_number(area.value) and _is_on_default_branch(checkout, name):
            area = existing_file(area.value)
        fits[area] = matches, _existing_folders(checkout, name, file)
    best = [area for area in fits if fits[area] == max(fits.values())]
    if "/" not in file and all(area.kind == "glob" for area in fits):
        best = list(fits)[-1:] if bare_globs_anywhere else best[:1]
    result.areas += best
    if not fits[best[0]][0]:
        result.hints.append(_no_match(checkout, text, best))
    elif len(best) > 1:
        result.hints.append(
            f"{text} is taken as both {best[0].value} and {best[1].value}; ./{text} is the first"
        )


def _tidied(text: str) -> str:
    """Undoes the ways in which editors, compilers and Windows write a file's name."""
    text = text.strip()
    text = unquote(text.removeprefix("file://")) if text.startswith("file:///") else text
    return os.path.expanduser(_LINE_SUFFIX.sub("", text).replace("\\", "/"))  # noqa: PTH111


def _readings(checkout: Checkout, file: str) -> list[str]:
    """Returns the names, from the root, that the file could mean. The working directory's comes first."""
    if "\0" in file:
        return []
    names = [_name(checkout, file)]
    if not posixpath.isabs(file):
        if not _EXPLICITLY_RELATIVE.match(file):
            names.append(_name(checkout, checkout.root / file))
    elif names == [None] and not root_above(file):  # CODEOWNERS and .gitignore write /src for the root's src.
        top = PurePosixPath(file).parts[1:2]
        if top and os.path.lexists(checkout.root / top[0]) and not os.path.lexists(file):
            names.append(checkout.relative(checkout.root / file.lstrip("/")))
    return [name for name in dict.fromkeys(names) if name and name != ".."]


def _name(checkout: Checkout, path: str | Path) -> str | None:
    """A path in another worktree of the clone, even a nested one, means the same file in this one."""
    root = root_above(str(path))
    if root and common_folder(root) == str(checkout.common_dir):
        return os.path.relpath(os.path.realpath(path), root)
    return checkout.relative(path)


def _area(checkout: Checkout, name: str, *, is_folder: bool) -> tuple[Area, bool]:
    """Returns the area, and whether it matches anything in the checkout."""
    if os.path.lexists(checkout.root / name):
        return Area("directory" if (checkout.root / name).is_dir() else "path", spelled(name)), True
    area = typed_path(spelled(name))
    if area.kind == "path":  # Git still lists a file that was deleted, or that is spelled in another case.
        listed = _files(checkout, f":(top,icase,literal){name}")
        return Area("directory" if is_folder else "path", area.value), bool(listed)
    with suppress(WorkError):
        anchor = "/".join(parse(area).place) if "/" in name else ""
        files = [tuple(file.lower().split("/")) for file in _files(checkout, f":(top,icase,literal){anchor}")]
        # A glob that matches only folders covers what is beneath them.
        for value in [f"{area.value}/"] if is_folder else [area.value, f"{area.value}/"]:
            if any(
                pattern.matches(file) for pattern in parse(Area("glob", value)).patterns for file in files
            ):
                return Area("glob", value), True
    return Area("glob", f"{area.value}/" if is_folder else area.value), False


def _is_on_default_branch(checkout: Checkout, name: str) -> bool:
    repository = Repository(checkout.root)
    return any(
        repository.git("rev-parse", "--verify", f"{tip}:{name}", may_fail=True)
        for tip in repository.refs_of(repository.default_branch).values()
    )


def _files(checkout: Checkout, pathspec: str) -> list[str]:
    options = ("-z", "--cached", "--others", "--exclude-standard")
    return records(git(checkout.root, "ls-files", *options, "--", pathspec, may_fail=True))


def _existing_folders(checkout: Checkout, name: str, typed: str) -> int:
    """Counts the folders in the typed name that exist, which says where a new file is meant to be."""
    typed_folders = PurePosixPath(name).parents[: len(PurePosixPath(typed).parts) - 1]
    return len(list(takewhile(lambda each: os.path.lexists(checkout.root / each), reversed(typed_folders))))


def _no_match(checkout: Checkout, text: str, areas: list[Area]) -> str:
    hint = f"{text} matches nothing in this checkout, and is taken as {' and '.join(a.value for a in areas)}"
    pieces = re.split(r"[\s,;]+", text.strip())
    if len(pieces) > 1 and any(
        os.path.lexists(each) or os.path.lexists(checkout.root / each) for each in pieces if each
    ):
        return f"{hint}; if it is several paths, give each by itself"
    name = Path(split_symbol(text)[0]).name
    alike = _files(checkout, f":(top,icase,glob)**/{name}") if name and areas[0].kind != "glob" else []
    return f"{hint}; did you mean {' or '.join(alike)}?" if 0 < len(alike) <= 3 else hint
