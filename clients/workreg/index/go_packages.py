"""Resolving the references of Go files, across the packages and modules of one repository."""

import posixpath
import re
from collections.abc import Mapping

from workreg.index.go_references import GoFile, Reference

Package = tuple[str, str]

_MODULE = re.compile(rb"^\W*module\s+\"?([^\s\"]+)", re.MULTILINE)
_IGNORED = re.compile(r"(^|/)(vendor/|testdata/|[._])")


def is_source(path: str) -> bool:
    """As the go command sees it."""
    return (path.endswith(".go") or posixpath.basename(path) == "go.mod") and not _IGNORED.search(path)


def users(files: Mapping[str, GoFile], go_mods: Mapping[str, bytes]) -> dict[str, set[str]]:
    """For each symbol that is used, those that use it."""
    modules = {
        posixpath.dirname(path): found[1].decode(errors="replace")
        for path, content in go_mods.items()
        if (found := _MODULE.search(content))
    }
    defined: dict[tuple[Package, str], list[str]] = {}
    importable: dict[str, set[Package]] = {}
    for path, file in files.items():
        folder = posixpath.dirname(path)
        for name in file.references:
            defined.setdefault(((folder, file.package), name), []).append(path)
        if file.package != "main" and not path.endswith("_test.go"):
            importable.setdefault(_import_path(folder, modules), set()).add((folder, file.package))

    found_users: dict[str, set[str]] = {}
    for path, file in files.items():
        packages = {"": (posixpath.dirname(path), file.package)}
        for import_path, alias in file.imports.items():
            if len(candidates := list(importable.get(import_path, ()))) == 1:
                packages[alias or candidates[0][1]] = candidates[0]
        for user, references in file.references.items():
            for reference in references:
                for home in _homes(path, reference, packages, defined):
                    if (home, reference.name) != (path, user):
                        found_users.setdefault(f"{home}#{reference.name}", set()).add(f"{path}#{user}")
    return found_users


def _homes(
    path: str,
    reference: Reference,
    packages: Mapping[str, Package],
    defined: Mapping[tuple[Package, str], list[str]],
) -> list[str]:
    """A name that several files define, each for another platform or program, is known only in those."""
    if reference.package not in packages:
        return []
    homes = defined.get((packages[reference.package], reference.name), [])
    if path in homes:
        return [path]
    sees_tests = path.endswith("_test.go")
    homes = [home for home in homes if sees_tests or not home.endswith("_test.go")]
    return homes if len(homes) == 1 else []


def _import_path(folder: str, modules: Mapping[str, str]) -> str:
    root = folder
    while root and root not in modules:
        root = posixpath.dirname(root)
    return (
        posixpath.normpath(posixpath.join(modules[root], folder[len(root) :].lstrip("/")))
        if root in modules
        else ""
    )
