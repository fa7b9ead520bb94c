"""The file that lists the work which is followed, so that the list outlives a crash or a reboot."""

import time
from contextlib import suppress
from pathlib import Path

import msgspec

from workreg.agents.resident import link
from workreg.agents.resident.inbox import StoredParty
from workreg.agents.resident.session import Session
from workreg.findings.worktrees import Place
from workreg.sdk.work.keeper import Work
from workreg.sdk.work.unmerged import LeftBranch
from workreg_adapters.private_files import write_private
from workreg_contracts.requests import AgentLabel
from workreg_contracts.views import ItemHead


class PausedItem(msgspec.Struct, frozen=True, rename={"paused_at": "parked_at"}):
    """An entry of the file. The time of the pause is stored under the key that existing files have.

    While an item that `is_followed` has a worktree, it takes that worktree's changes and does not expire.
    One that `was_held` by a session is still active, if that session's process has been killed. `parties`
    and `bases` are what the `session` had been warned of.
    """

    profile: str
    leftover: LeftBranch
    paused_at: float
    expires_at: float
    agent: AgentLabel | None = None
    has_plans: bool = False
    is_followed: bool = False
    was_held: bool = False
    session: str = ""
    parties: tuple[StoredParty, ...] = ()
    bases: frozenset[str] = frozenset()

    @classmethod
    def of(
        cls,
        session: Session,
        work: Work,
        leftover: LeftBranch,
        *,
        is_followed: bool = True,
        was_held: bool = False,
    ) -> "PausedItem":
        assert work.item is not None
        told = session.own_inbox.model[leftover.folder]
        return cls(
            session.profile,
            leftover,
            paused_at=session.started_at if was_held else time.time(),
            expires_at=0 if was_held else expiry(work.item),
            agent=session.agent,
            has_plans=bool(work.content.declared_areas),
            is_followed=is_followed,
            was_held=was_held,
            session=session.name,
            parties=told.stored_parties(),
            bases=frozenset(told.bases),
        )

    @property
    def place(self) -> Place:
        return Place(self.leftover.folder, self.leftover.git_folder, self.leftover.branch, self.has_plans)


def stored_items() -> dict[str, PausedItem]:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(Path(link.state_file("json")).read_bytes(), type=dict[str, PausedItem])
    return {}


def store(items: dict[str, PausedItem]) -> None:
    file = Path(link.state_file("json"))
    with suppress(OSError):
        if file.parent.exists():
            write_private(file, msgspec.json.encode(items).decode())


def expiry(item: ItemHead) -> float:
    """Returns when an item that has just been renewed will expire, by this machine's clock."""
    return time.time() + (item.expires_at - item.updated_at).total_seconds()
