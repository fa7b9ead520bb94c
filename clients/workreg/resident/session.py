"""A session of an agent or a person, with who it is, whether it is still there, and what it has been told."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

import psutil

from workreg.advice.adviser import Adviser
from workreg.client import Client
from workreg.resident.messages import SessionEvent
from workreg_contracts.areas import Area
from workreg_contracts.requests import AgentLabel

_WRAPPERS = ("env", "timeout", "nice", "uv", "uvx", "pipx", "poetry", "workreg")
_SHELLS = ("sh", "ash", "bash", "dash", "zsh", "ksh", "fish")
# The process that was taken for the host may be only a wrapper. If so, more hooks come within this time.
_GRACE_SECONDS = 2


@dataclass(eq=False)
class Session:
    """A person's session has no `agent`. `pending` holds text that waits for a hook that takes context."""

    client: Client
    profile: str
    agent: AgentLabel | None
    adviser: Adviser
    idle_seconds: float
    parent: "Session | None" = None
    intent: str | None = None
    work_item_url: str | None = None
    declared_areas: list[Area] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    briefed: bool = False
    told_of_outage: bool = False
    active_at: float = field(default_factory=time.monotonic)
    _host: psutil.Process | None = None

    @property
    def root(self) -> "Session":
        return self.parent or self

    def note_activity(self) -> None:
        self.active_at = self.root.active_at = time.monotonic()

    def note_host(self, event: SessionEvent) -> None:
        if not self.root._host_is_running():
            with suppress(psutil.Error):
                if event.host_pid:
                    self.root._host = psutil.Process(event.host_pid)
                elif event.hook_pid:
                    self.root._host = _host_above(psutil.Process(event.hook_pid))

    @property
    def is_over(self) -> bool:
        """Whether the session's host has exited, or the session has been idle for too long."""
        quiet = time.monotonic() - self.active_at
        gone = self._host is not None and quiet > _GRACE_SECONDS and not self._host_is_running()
        return gone or quiet > self.idle_seconds

    def _host_is_running(self) -> bool:
        with suppress(psutil.Error):
            return (
                self._host is not None
                and self._host.is_running()
                and self._host.status() != psutil.STATUS_ZOMBIE
            )
        return False


def _host_above(hook: psutil.Process) -> psutil.Process | None:
    """Returns the nearest ancestor that is more than a wrapper around the hook's command."""
    process = hook.parent()
    while process and (
        process.name() in _WRAPPERS
        or (
            process.name() in _SHELLS
            and any(a.startswith("-") and a.endswith("c") for a in process.cmdline()[1:3])
        )
    ):
        process = process.parent()
    return process
