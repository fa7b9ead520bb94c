"""The command `run`, which keeps an item while another command runs, and passes on its signals and status."""

import os
import resource
import signal
import subprocess
import threading
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import click

from workreg.agents.resident.messages import ask_resident
from workreg.checkout.git.roots import root_above
from workreg.cli import base, output
from workreg.connection import profiles
from workreg.connection.profiles import ProfileError
from workreg_adapters import places

_FROM_THE_TERMINAL = (signal.SIGINT, signal.SIGQUIT)
_PASSED_ON = (
    *_FROM_THE_TERMINAL,
    signal.SIGTERM,
    signal.SIGHUP,
    signal.SIGUSR1,
    signal.SIGUSR2,
    signal.SIGALRM,
)
_POLL_SECONDS = 0.5
_LEAVING_SECONDS = 3


@base.workreg.command(context_settings={"allow_interspersed_args": False})
@base.intent_option
@base.url_option
@click.option("--agent", metavar="NAME", help="What others see it as. Default: the command's name.")
@click.option("-q", "--quiet", is_flag=True, help="Print no warnings, as under a full-screen program.")
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
def run(
    command: tuple[str, ...], intent: str | None, url: str | None, agent: str | None, quiet: bool
) -> None:
    """Run an agent or a script, with its changes in the registry.

    The command runs whether or not the registry answers. Warnings go to standard error.
    """
    profile = base.profile_path(for_agent=True)
    try:
        profiles.load(profile)
        obstacle = None if root_above(".") else "this folder is not in a git repository"
    except ProfileError as error:
        obstacle = str(error)
    child = _start(command)
    if obstacle:
        output.note(f"the work is not being checked: {obstacle}")
        _exit_as(child.wait())
    session = {
        "session": f"run {uuid.uuid4()}",
        "agent": agent or Path(command[0]).name,
        "app": "workreg run",
        "profile": profile,
        "folders": [str(Path.cwd())],
        "host_pid": os.getpid(),
        "advise": not quiet,
        "in_agent": places.in_agents_shell(),
        "intent": intent,
        "work_item_url": url,
    }
    finished = threading.Event()
    reporter = threading.Thread(target=_report, args=(session, finished), daemon=True)
    reporter.start()
    status = child.wait()
    finished.set()
    reporter.join(_LEAVING_SECONDS)
    _exit_as(status)


def _start(command: tuple[str, ...]) -> subprocess.Popen[bytes]:
    early: list[int] = []
    child = None

    def pass_on(number: int, _: object) -> None:
        if child is None:
            early.append(number)
        # In the foreground, the terminal has already sent its signal to the child too.
        elif not (number in _FROM_THE_TERMINAL and _is_in_the_foreground()):
            child.send_signal(number)

    for number in _PASSED_ON:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, pass_on)
    try:
        child = subprocess.Popen(command, close_fds=False, env=os.environ | {places.AGENT_VARIABLE: "1"})
    except OSError as error:
        output.note(f"{command[0]}: {error.strerror}")
        raise SystemExit(127 if isinstance(error, FileNotFoundError) else 126) from None
    for early_number in early:
        child.send_signal(early_number)
    return child


def _is_in_the_foreground() -> bool:
    for descriptor in (0, 1, 2):
        with suppress(OSError):
            return os.tcgetpgrp(descriptor) == os.getpgrp()
    return False


def _report(session: dict[str, Any], finished: threading.Event) -> None:
    said: set[str] = set()

    def send(kind: str) -> None:
        with suppress(OSError, ValueError):
            answer = ask_resident(session | {"kind": kind}, start=kind != "end", seconds=1.5)
            if answer and session["advise"]:
                for note in {*answer.notes, answer.problem or ""} - {*said, ""}:
                    said.add(note)
                    output.note(note)
                if answer.advice:
                    click.echo(answer.advice, err=True)

    send("start")
    while not finished.wait(_POLL_SECONDS):
        send("activity")
    send("end")


def _exit_as(status: int) -> NoReturn:
    """Exits as the child did, even by the same signal, because a shell treats a killed command specially."""
    if status < 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(OSError):
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    raise SystemExit(status if status >= 0 else 128 - status)
