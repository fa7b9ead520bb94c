"""The messages between the resident process and hooks or commands. Each is one line of JSON."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from workreg.resident import link
from workreg_contracts.areas import Area

Kind = Literal["start", "activity", "before_edit", "after_tool", "turn_end", "end", "release", "status"]


class SessionEvent(Struct, frozen=True, kw_only=True):
    """Something that a session did. `release` and `status` come from commands, and name no session.

    The session ends with the process `host_pid`, or with the one that ran the hook `hook_pid`. With
    `confirm`, the answer waits until the registry has the change.
    """

    kind: Kind
    sent_at: float
    patience: float
    session: str = ""
    subagent: str | None = None
    agent: str | None = None
    app: str | None = None
    profile: str = ""
    folders: list[str] = []
    paths: list[str] = []
    advise: bool = False
    confirm: bool = False
    pause: bool = False
    item_id: str | None = None
    hook_pid: int | None = None
    host_pid: int | None = None
    intent: str | None = None
    work_item_url: str | None = None
    declared_areas: list[Area] = []


class Answer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`problem` says why the session is not in the registry."""

    advice: str | None = None
    item_ids: list[str] = []
    problem: str | None = None
    notes: list[str] = []
    pid: int | None = None
    line: str | None = None  # This is the status line of the checkout that `status` named.


def ask_resident(event: dict[str, Any], *, start: bool, seconds: float = 10) -> Answer | None:
    """Sends a command's event, and waits until the registry has the change. Raises `OSError`."""
    answer = link.ask({"confirm": True} | event, seconds, start=start)
    return None if answer is None else msgspec.convert(answer, Answer)
