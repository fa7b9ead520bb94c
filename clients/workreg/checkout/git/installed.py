"""Telling what tools have installed or cached in a checkout from work, even if git does not ignore it."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_NAMES = ("node_modules", "bower_components", ".pnpm-store", ".venv", ".tox", "__pycache__", ".terraform")
# Python's and conda's environments and many caches have one of these, whatever the folder is called.
_MARKS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")


def is_installed(folder: str) -> bool:
    return folder.rpartition("/")[2] in _NAMES or any(os.path.lexists(f"{folder}/{mark}") for mark in _MARKS)


def without(root: Path, untracked: Iterable[str]) -> list[str]:
    """Leaves out the files in such folders, and links that share one or lead out of the checkout."""

    @cache
    def is_inside(folder: str) -> bool:
        return bool(folder) and (is_inside(folder.rpartition("/")[0]) or is_installed(f"{root}/{folder}"))

    def is_shared(path: str) -> bool:
        is_link = os.path.islink(path)  # noqa: PTH114
        return is_link and (Path(path).name in _NAMES or root not in Path(os.path.realpath(path)).parents)

    outside = (file for file in untracked if not is_inside(file.rpartition("/")[0]))
    return [file for file in outside if not is_shared(f"{root}/{file}")]
