"""A server process that does not outlive us, even if we are killed."""

import asyncio
import ctypes
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from workreg_workers.dev.programs import Program
from workreg_workers.failure import Failure

_PR_SET_PDEATHSIG = 1
_STOP = signal.SIGINT  # nats-server's clean exit, and Postgres's fast shutdown


def choose_port(preferred: int | None) -> int:
    """The preferred port if it is free on loopback, otherwise any that is."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", preferred or 0))
        except OSError:
            probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Child:
    """Its log and the record of its process id are kept in `folder`, under its name."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.log = folder / f"{name}.log"
        self._record = folder / f"{name}.pid"
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    async def start(
        self,
        program: Program,
        arguments: Sequence[str],
        is_ready: Callable[[], Awaitable[bool]],
        *,
        cwd: Path,
        pass_fds: Sequence[int] = (),
    ) -> None:
        """Call it from the main thread: Linux ties the child's life to the thread that started it."""
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                [program.path, *arguments],
                stdout=log,
                stderr=log,
                cwd=cwd,
                pass_fds=pass_fds,
                start_new_session=True,  # Ctrl-C is for us, so that workers stop before their servers
                preexec_fn=stop_with_parent(),
                **program.popen_options(),
            )
        self._record.write_text(f"{self._process.pid} {_started_at(psutil.Process(self._process.pid))}")
        deadline = time.monotonic() + 120
        while not await is_ready():
            if not self.running or time.monotonic() > deadline:
                tail = "\n".join(self.log.read_text(errors="replace").splitlines()[-5:])
                raise Failure(f"{self.name} did not start. From {self.log}:\n{tail}")
            await asyncio.sleep(0.05)

    def stop(self) -> None:
        """Also ends a server that a crashed run left behind."""
        with suppress(OSError, ValueError, psutil.NoSuchProcess):
            pid, created = self._record.read_text().split()
            process = psutil.Process(int(pid))
            if self.running or abs(_started_at(process) - float(created)) < 2:  # or the id is in use again
                _end(process)
        if self._process:
            self._process.kill()
            self._process.wait()
        self._record.unlink(missing_ok=True)


def _started_at(process: psutil.Process) -> float:
    """Since the machine booted, as Linux counts it: the date that it gives moves when the clock is set."""
    return process.create_time() - (psutil.boot_time() if sys.platform == "linux" else 0)


def _end(process: psutil.Process) -> None:
    for how in (_STOP, signal.SIGKILL):
        process.send_signal(how)
        deadline = time.monotonic() + 20
        while time.monotonic() < deadline:
            if process.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.02)


def stop_with_parent() -> Callable[[], object] | None:
    """For `preexec_fn`."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(_STOP))
