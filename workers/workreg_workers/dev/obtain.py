"""Installs a program into a cache folder without root, from Debian's package or from conda-forge."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path


class NotObtained(Exception):
    pass


def cache_folder() -> Path:
    if chosen := os.environ.get("WORKREG_CACHE_DIR"):
        return Path(chosen).absolute()
    if os.geteuid() == 0:  # Postgres runs as another user, who cannot enter root's home.
        return Path("/var/cache/workreg")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "workreg"


def from_debian(package: str, prefix: Path) -> None:
    """Unpacks the package, and those of its dependencies that are not installed, under `prefix`."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        raise NotObtained("this system has no apt-get")
    with tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
        lists, cache, tree = (Path(scratch, name) for name in ("lists", "cache", "tree"))
        for folder in (lists / "partial", cache / "archives/partial", tree):
            folder.mkdir(parents=True)
        # apt gets its own lists and cache, as the system's may be empty or read-only.
        own = [f"-oDir::State::Lists={lists}", f"-oDir::Cache={cache}", "-oDebug::NoLocking=1"]
        _run(["apt-get", *own, "update"], check=False)  # One unreachable source must not fail the download.
        dependencies = _run(["apt-cache", *own, "depends", package])
        if server := re.search(r"Depends: (postgresql-\d+)$", dependencies, re.M):
            package = server[1]
        download = ["install", "-y", "--download-only", "--reinstall", "--no-install-recommends"]
        _run(["apt-get", *own, *download, package])
        for archive in (cache / "archives").glob("*.deb"):
            # The C library must match the system's loader.
            if not archive.name.startswith(("libc6", "libc-bin")):
                _run(["dpkg-deb", "-x", str(archive), str(tree)])
        tree.chmod(0o755)
        shutil.rmtree(prefix, ignore_errors=True)
        tree.rename(prefix)


def from_conda_forge(package: str, prefix: Path) -> None:
    tool = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if tool is None:
        raise NotObtained("micromamba, mamba and conda are not on PATH")
    shutil.rmtree(prefix, ignore_errors=True)
    try:
        _run([tool, "create", "-y", "-p", str(prefix), "--override-channels", "-c", "conda-forge", package])
    except BaseException:
        shutil.rmtree(prefix, ignore_errors=True)
        raise


def _run(command: list[str], *, check: bool = True) -> str:
    environment = os.environ | {"LC_ALL": "C"}
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            env=environment,
            timeout=900,
            umask=0o022,
        )
    except subprocess.TimeoutExpired:
        raise NotObtained(f"{command[0]} did not finish") from None
    if check and done.returncode:
        last_line = (done.stderr.strip() or done.stdout.strip() or "it failed").splitlines()[-1]
        raise NotObtained(f"{Path(command[0]).name}: {last_line.strip()}")
    return done.stdout
