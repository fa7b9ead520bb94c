"""Runs workreg's commands as forks of a process that has already imported them.

A fork is a real process, with its own environment, folder, signals and exit status. It only saves the
time that Python takes to import the command, which is most of the time of a short one.
"""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from workreg_workers.dev.children import stop_with_parent

# The commands of a family share one warm process, which imports these packages whole.
_PACKAGES = {"workreg-server": "workreg_workers", "workreg": "workreg", "agent-comms": "workreg"}
_BIN = Path(sys.executable).parent
_sending = threading.Lock()


class Forked:
    """A running command. It has the part of `subprocess.Popen` that tests use on a worker."""

    def __init__(self, program, *arguments, env, cwd=None, stdin=None, stdout, stderr):
        self.args, self.returncode = [str(_BIN / program), *map(str, arguments)], None
        self._socket, theirs = socket.socketpair()
        with theirs, Path(os.devnull).open("rb") as nothing, _sending:
            files = [file.fileno() for file in (theirs, stdin or nothing, stdout, stderr)]
            socket.send_fds(_warm_process(_PACKAGES[program]), [b"."], files)
        request = {"args": self.args, "env": dict(env), "cwd": str(cwd or Path.cwd())}
        self._socket.sendall(json.dumps(request).encode() + b"\n")
        self.pid = self._read_number()

    def _read_number(self):
        number = self._socket.recv(4, socket.MSG_WAITALL)
        assert number, f"{self.args[0]} could not be forked; see the captured standard error"
        return int.from_bytes(number, "big", signed=True)

    def _has_ended(self, timeout):
        if self.returncode is None and select.select([self._socket], [], [], timeout)[0]:
            self.returncode = self._read_number()
            self._socket.close()
        return self.returncode is not None

    def poll(self):
        self._has_ended(0)
        return self.returncode

    def wait(self, timeout=None):
        if not self._has_ended(timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            try:
                os.kill(self.pid, number)
            except ProcessLookupError:
                self.wait()

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def run(program, *arguments, env, cwd=None, input=""):
    """Runs a command to its end, as `subprocess.run` does when it captures text."""
    with (
        tempfile.TemporaryFile("w+", errors="surrogateescape") as stdin,
        tempfile.TemporaryFile("w+", errors="surrogateescape") as stdout,
        tempfile.TemporaryFile("w+", errors="surrogateescape") as stderr,
    ):
        stdin.write(input)
        stdin.seek(0)
        process = Forked(program, *arguments, env=env, cwd=cwd, stdin=stdin, stdout=stdout, stderr=stderr)
        try:
            process.wait(60)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(process.args, process.returncode, stdout.read(), stderr.read())


@cache
def _warm_process(package):
    """The socket on which it takes requests. It ends when this process closes the socket by ending."""
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen([sys.executable, "-P", __file__, package], stdin=theirs)
    atexit.register(lambda: (ours.close(), process.wait()))
    return ours


def _serve(package):
    """Forks for each request, which brings a socket to the caller and the three standard files."""
    gc.disable()
    folders = importlib.import_module(package).__path__
    for module in pkgutil.walk_packages(folders, f"{package}."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    scripts = entry_points(group="console_scripts")
    commands = {name: scripts[name].load() for name, family in _PACKAGES.items() if family == package}
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    requests = socket.socket(fileno=os.dup(0))
    while files := socket.recv_fds(requests, 1, 4)[1]:
        if os.fork() == 0:
            requests.close()
            request = _fork_and_report(socket.socket(fileno=files[0]))
            _become(request, files[1:])
            _run_and_exit(commands[Path(sys.argv[0]).name])
        for file in files:
            os.close(file)


def _fork_and_report(caller):
    """Returns the request in a child. The parent tells the caller that child's id, and later its status."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if tie_to_parent := stop_with_parent():
        tie_to_parent()
    with caller.makefile() as lines:
        request = json.loads(lines.readline())
    if (pid := os.fork()) == 0:
        caller.close()
        if tie_to_parent:
            tie_to_parent()
        return request
    try:
        caller.sendall(pid.to_bytes(4, "big"))
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        caller.sendall(status.to_bytes(4, "big", signed=True))
    finally:
        os._exit(0)


def _become(request, files):
    for target, file in enumerate(files):
        os.dup2(file, target)
        os.close(file)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    sys.argv = request["args"]
    sys.stdout.reconfigure(line_buffering=False)
    gc.enable()


def _run_and_exit(command):
    """Ends as the interpreter would, but without freeing every module, which takes longer than a command."""
    try:
        status = command()
    except SystemExit as exit_:
        status = exit_.code
    if isinstance(status, str):
        print(status, file=sys.stderr)
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status or 0)


if __name__ == "__main__":
    _serve(sys.argv[1])
    os._exit(0)
