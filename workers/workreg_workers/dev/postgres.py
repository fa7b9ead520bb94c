"""Runs a Postgres server on loopback, with its data in the folder of `dev`."""

import asyncio
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from workreg_store.database import connection_problem, ensure_database
from workreg_workers.dev import programs
from workreg_workers.dev.children import Child
from workreg_workers.failure import Failure

_USER = "workreg"
_OPTIONS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "max_connections": "200",
    "log_error_verbosity": "terse",  # The details of an error would quote values.
}


class Postgres:
    def __init__(self, folder: Path, port: int, password: str, settings: Mapping[str, str]) -> None:
        self.child = Child("postgres", folder)
        self._data = folder / "postgres"
        self._port = port
        self._password = password
        version = self._data / "PG_VERSION"
        major = int(version.read_text()) if version.exists() else None
        self._program = programs.find(programs.POSTGRES, settings, major)

    def url(self, database: str = "workreg") -> str:
        return f"postgresql://{_USER}:{self._password}@127.0.0.1:{self._port}/{database}"

    async def start(self) -> None:
        if not self._data.exists():
            self._initialise()
        await self._clear_stale_lock()

        async def is_ready() -> bool:
            return await connection_problem(self.url("postgres")) is None

        options = [f"--{name}={value}" for name, value in _OPTIONS.items()]
        with self._reachable(self._data) as (data, descriptors):
            arguments = ["-D", data, "-p", str(self._port), *options]
            await self.child.start(self._program, arguments, is_ready, cwd=Path("/"), pass_fds=descriptors)
        await ensure_database(self.url("postgres"), "workreg")

    def _initialise(self) -> None:
        """Runs initdb in a temporary folder, so that a crash leaves no half-made database."""
        fresh = self._data.with_suffix(".new")
        shutil.rmtree(fresh, ignore_errors=True)
        (fresh / "data").mkdir(parents=True)
        (fresh / "password").write_text(self._password)
        with self._reachable(fresh) as (base, descriptors):
            arguments = ["-D", f"{base}/data", "-U", _USER, f"--pwfile={base}/password"]
            arguments += ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
            done = subprocess.run(
                [self._program.path.with_name("initdb"), *arguments],
                capture_output=True,
                text=True,
                cwd="/",
                pass_fds=descriptors,
                **self._program.popen_options(),
            )
        if done.returncode:
            raise Failure(f"initdb failed:\n{done.stderr.strip()}")
        (fresh / "data").rename(self._data)
        shutil.rmtree(fresh)

    @contextmanager
    def _reachable(self, folder: Path) -> Iterator[tuple[str, list[int]]]:
        """Yields a path by which Postgres's user can reach the folder, and the descriptors to pass to it.

        Under root, that user may be barred from a parent folder such as /root. An open descriptor leads
        straight to the folder, so no parent's permissions need to change.
        """
        account = self._program.account
        if account and folder.stat().st_uid != account.pw_uid:
            for path in (*folder.rglob("*"), folder):
                os.lchown(path, account.pw_uid, account.pw_gid)
        folder.chmod(0o700)
        if account is None or sys.platform != "linux":
            yield str(folder), []
            return
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            yield f"/proc/self/fd/{descriptor}", [descriptor]
        finally:
            os.close(descriptor)

    async def _clear_stale_lock(self) -> None:
        """Removes a crashed server's lock, which Postgres respects while any process has its old id."""
        lock = self._data / "postmaster.pid"
        for _ in range(200):
            if not lock.exists() or not self._in_use():
                lock.unlink(missing_ok=True)
                return
            await asyncio.sleep(0.05)
        raise Failure(f"another Postgres is still using {self._data}")

    def _in_use(self) -> bool:
        for process in psutil.process_iter(["name"]):
            with suppress(psutil.Error, OSError):
                if process.info["name"] == "postgres" and self._data.samefile(process.cwd()):
                    return True
        return False
