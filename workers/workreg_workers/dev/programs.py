"""Finds Postgres and nats-server in the settings, on PATH, in their usual places or in the cache."""

import fcntl
import os
import pwd
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from workreg_workers.dev import obtain
from workreg_workers.failure import Failure

Version = tuple[int, ...]


@dataclass(frozen=True)
class Requirement:
    """A program to find. `places` are globs from the root of the file system or of an unpacked package."""

    name: str
    package: str
    setting: str
    oldest: Version
    places: tuple[str, ...]
    formula: str
    refuses_root: bool = False


POSTGRES = Requirement(
    name="postgres",
    package="postgresql",
    setting="WORKREG_POSTGRES",
    oldest=(15,),
    places=(
        "usr/lib/postgresql/*/bin",
        "usr/pgsql-*/bin",
        "opt/homebrew/opt/postgresql*/bin",
        "usr/local/opt/postgresql*/bin",
        "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    ),
    formula="postgresql@17",
    refuses_root=True,
)
NATS = Requirement(
    name="nats-server",
    package="nats-server",
    setting="WORKREG_NATS_SERVER",
    oldest=(2, 9, 10),
    places=("usr/sbin", "usr/bin", "opt/homebrew/bin", "usr/local/bin", "home/linuxbrew/.linuxbrew/bin"),
    formula="nats-server",
)

_SOURCES: dict[str, tuple[str, Callable[[str, Path], None]]] = {
    "debian": ("Debian's package", obtain.from_debian),
    "conda": ("conda-forge", obtain.from_conda_forge),
}


@dataclass(frozen=True)
class Program:
    path: Path
    environment: Mapping[str, str]
    account: pwd.struct_passwd | None

    def popen_options(self) -> dict[str, Any]:
        options: dict[str, Any] = {"env": dict(self.environment), "stdin": subprocess.DEVNULL}
        if self.account:
            options |= {"user": self.account.pw_uid, "group": self.account.pw_gid, "extra_groups": []}
        return options

    def version(self) -> Version:
        """Returns an empty tuple if the program does not run."""
        try:
            output = subprocess.check_output(
                [self.path, "--version"],
                stderr=subprocess.DEVNULL,
                cwd="/",
                timeout=20,
                **self.popen_options(),
            )
        except (OSError, subprocess.SubprocessError):
            return ()
        number = re.search(rb"\d+(\.\d+)*", output)
        return tuple(map(int, number[0].split(b"."))) if number else ()


def find(required: Requirement, settings: Mapping[str, str], major: int | None = None) -> Program:
    """Returns a suitable program, fetching it if need be. `major` is the version that existing data needs."""
    oldest = ".".join(map(str, required.oldest))
    need = f"{required.name} {major}" if major else f"{required.name} {oldest} or later"

    def suits(program: Program) -> bool:
        version = program.version()
        return version >= required.oldest and major in (None, version[0])

    if chosen := settings.get(required.setting):
        path = Path(chosen).absolute()
        program = _program(required, path / required.name if path.is_dir() else path)
        if not suits(program):
            user = f" as the user {program.account.pw_name}" if program.account else ""
            raise Failure(f"{required.setting}: {program.path} is not {need} that runs{user}")
        return program

    def cached() -> Program | None:
        return next(filter(suits, _cached(required)), None)

    return next(filter(suits, _installed(required)), None) or cached() or _obtain(required, need, cached)


def _obtain(required: Requirement, need: str, cached: Callable[[], Program | None]) -> Program:
    cache, causes = obtain.cache_folder(), []
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            for source, (title, fetch) in _SOURCES.items():
                if program := cached():  # Another process fetched it while we waited for the lock.
                    return program
                print(f"{need} is not installed; getting it from {title} into {cache}", file=sys.stderr)
                try:
                    fetch(required.package, cache / f"{required.package}-{source}")
                except obtain.NotObtained as error:
                    causes.append(f"{title}: {error}")
                    continue
                if program := cached():
                    return program
                causes.append(f"{title}: what it has is not {need} that runs here")
    except OSError as error:
        causes.append(f"{cache}: {error.strerror}")
    command = f"brew install {required.formula}"
    if sys.platform != "darwin":
        command = f"sudo apt-get install {required.package}"
    raise Failure(
        "\n  ".join([f"{need} was not found, and could not be obtained:", *causes])
        + f"\nInstall it with `{command}`, or set {required.setting} to its path."
    )


def _installed(required: Requirement) -> Iterator[Program]:
    if on_path := shutil.which(required.name):
        yield _program(required, Path(on_path))
    yield from (_program(required, path) for path in _under(Path("/"), required.places, required.name))


def _cached(required: Requirement) -> Iterator[Program]:
    for source in _SOURCES:
        prefix = obtain.cache_folder() / f"{required.package}-{source}"
        libraries = [*prefix.glob("usr/lib/*-linux-*"), *prefix.glob("lib/*-linux-*")]
        for path in _under(prefix, (*required.places, "bin"), required.name):
            yield _program(required, path, ":".join(map(str, libraries)))


def _under(root: Path, places: tuple[str, ...], name: str) -> Iterator[Path]:
    for place in places:
        yield from sorted(root.glob(f"{place}/{name}"), reverse=True)


def _program(required: Requirement, path: Path, library_path: str = "") -> Program:
    account = None
    if required.refuses_root and os.geteuid() == 0:
        accounts = {entry.pw_name: entry for entry in pwd.getpwall()}
        account = accounts.get("postgres") or accounts.get("nobody")
    # The environment is not inherited, as a PGPORT or PGDATA in it is meant for another server.
    environment = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
    if library_path:
        environment["LD_LIBRARY_PATH"] = library_path
    return Program(path.resolve(), environment | {"LC_ALL": "C"}, account)
