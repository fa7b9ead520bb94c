"""Programs that only tests need: on PATH, or from conda-forge."""

import fcntl
import shutil
from pathlib import Path

import pytest

from workreg_workers.dev import obtain


def program(name):
    prefix = obtain.cache_folder() / f"{name}-conda"
    if found := shutil.which(name) or shutil.which(prefix / "bin" / name):
        return Path(found)
    if not any(map(shutil.which, ("micromamba", "mamba", "conda"))):
        pytest.skip(f"{name} is not on PATH, nor micromamba, mamba or conda to get it from conda-forge")
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / ".lock").open("w") as lock:  # tests run in several processes
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not shutil.which(prefix / "bin" / name):
            obtain.from_conda_forge(name, prefix)
    return prefix / "bin" / name
