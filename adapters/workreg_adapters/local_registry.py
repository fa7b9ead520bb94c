"""The registry for this machine alone, which `workreg setup` makes and any client starts when it is needed.

It is `workreg-server dev` in its default folder. That process locks the file `LOCK` while it runs, and
writes `READY` once it serves. A crash or a reboot leaves `READY` behind, but it releases the lock.
"""

import asyncio
import fcntl
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from workreg_adapters import places
from workreg_adapters.private_files import write_private
from workreg_contracts.profile import Profile

LOCK, READY = ".lock", "ready.json"

_ON_DEMAND = "on-demand"
_IDLE_SECONDS = 30 * 60
_SERVER_SETTINGS = ("WORKREG_POSTGRES", "WORKREG_NATS_SERVER", "WORKREG_CACHE_DIR")


class NotStarted(Exception):
    """The message gives the cause."""


def folder() -> Path:
    return Path(places.data_folder()).absolute()


def log_file() -> Path:
    return folder() / "registry.log"


def server_program() -> Path | None:
    """Returns `None` if only `workreg-client` is installed."""
    program = Path(sys.executable).with_name("workreg-server")
    return program if program.exists() else None


def server_environment() -> dict[str, str]:
    """Returns the environment without the settings that are meant for some other registry."""
    return {
        name: value
        for name, value in os.environ.items()
        if name in _SERVER_SETTINGS or not name.startswith(("NATS_", "WORKREG_", "KEYSTONE_"))
    }


def issued(profile: Profile) -> bool:
    """Returns whether the profile is one of the local registry's."""
    return profile.creds_file is not None and Path(profile.creds_file).parent == folder()


def is_on_demand() -> bool:
    return os.access(folder() / _ON_DEMAND, os.F_OK)


def starts_for(profile: Profile) -> bool:
    return issued(profile) and is_on_demand()


def set_on_demand(wanted: bool) -> None:
    if wanted:
        (folder() / _ON_DEMAND).touch()
    else:
        (folder() / _ON_DEMAND).unlink(missing_ok=True)


def is_running() -> bool:
    try:
        with (folder() / LOCK).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


async def start(seconds: float = 60) -> dict[str, str]:
    """Returns the content of `READY` once the registry serves. Raises `NotStarted`.

    Several callers may each start a server. All but one of those find the lock taken, and exit.
    """
    deadline, server = time.monotonic() + seconds, None
    while time.monotonic() < deadline:
        if is_running():
            with suppress(FileNotFoundError):
                return dict(json.loads((folder() / READY).read_bytes()))
        elif server is None:
            server = _spawn()
        elif server.poll() is not None and not is_running():
            last_lines = " ".join(log_file().read_text(errors="replace").strip().splitlines()[-4:])
            raise NotStarted(f"this machine's registry did not start. From {log_file()}: {last_lines}")
        await asyncio.sleep(0.05)
    raise NotStarted(f"this machine's registry is still starting; see {log_file()}")


def _spawn() -> "subprocess.Popen[bytes]":
    if (program := server_program()) is None:
        raise NotStarted("this machine's registry cannot be started, as workreg-server is not installed")
    try:
        folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        with (folder() / LOCK).open("a") as lock, suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            (folder() / READY).unlink(missing_ok=True)  # No server runs, so it is left from a crash.
        with log_file().open("ab") as log:
            log.truncate(0)
            return subprocess.Popen(
                [program, "dev", "--port=0", f"--exit-when-idle={_IDLE_SECONDS}"],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                env=server_environment() | {"WORKREG_LOG_LEVEL": "warning"},
                start_new_session=True,
            )
    except OSError as error:
        raise NotStarted(
            f"this machine's registry cannot be started in {folder()}: {error.strerror}"
        ) from None


def stop() -> None:
    """Asks the registry to stop, and waits for its process, which outlasts the lock. `LOCK` holds its id."""
    from workreg_adapters import processes  # Every client imports this module, and psutil takes 10 ms.

    if is_running():
        with suppress(ValueError):
            processes.end(int((folder() / LOCK).read_text()), signal.SIGTERM, 60)


def log_in(home: Path) -> bool:
    """Makes the folder's profiles the default ones, unless the user has logged in to another registry."""
    default = Path(places.default_profile())
    if default.exists() and json.dumps(str(home / "profile.creds")).encode() not in default.read_bytes():
        return False
    for name, target in (("profile.json", default), ("key.json", Path(places.default_key_profile()))):
        if (home / name).exists():
            write_private(target, (home / name).read_text())
    return True
