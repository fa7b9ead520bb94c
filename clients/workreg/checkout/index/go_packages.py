"""Resolving the references of Go files, across the packages and modules of one repository."""

import posixpath
import re
from collections.abc import Mapping

from workreg.checkout.index.go_references import GoFile, Reference

Package = tuple[str, str]

_MODULE = re.compile(rb"^[^\w\n]*module[ \t]+\"?([^\s\"]+)", re.MULTILINE)
_IGNORED = re.compile(r"(^|/)(vendor/|testdata/|[._])")


def is_source(path: str) -> bool:
    """Says whether the go command would read this file."""
    return (path.endswith(".go") or posixpath.basename(path) == "go.mod") and not _IGNORED.search(path)


def users(files: Mapping[str, GoFile], go_mods: Mapping[str, bytes]) -> dict[str, set[str]]:
    """Returns, for each symbol that is used, the symbols that use it."""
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
                for source in _defining_files(path, reference, packages, defined):
                    if (source, reference.name) != (path, user):
                        found_users.setdefault(f"{source}#{reference.name}", set()).add(f"{path}#{user}")
    return found_users


def _defining_files(
    path: str,
    reference: Reference,
    packages: Mapping[str, Package],
    defined: Mapping[tuple[Package, str], list[str]],
) -> list[str]:
    """Resolves a reference. A name that several files define, say by platform, resolves only within each."""
    if reference.package not in packages:
        return []
    files = defined.get((packages[reference.package], reference.name), [])
    if path in files:
        return [path]
    sees_tests = path.endswith("_test.go")
    files = [source for source in files if sees_tests or not source.endswith("_test.go")]
    return files if len(files) == 1 else []


def _import_path(folder: str, modules: Mapping[str, str]) -> str:
    root = folder
    while root and root not in modules:
        root = posixpath.dirname(root)
    within = folder[len(root) :].lstrip("/")
    return posixpath.normpath(posixpath.join(modules[root], within)) if root in modules else ""
