"""Items, overlaps and audit entries, as a caller sees them. Clients ignore unknown fields."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from workreg_contracts.areas import AreaKind, Lines

ItemKind = Literal["work", "claim", "branch"]
ItemStatus = Literal["active", "paused", "finished", "abandoned"]
Level = Literal["symbol", "dependency", "path", "directory", "service"]
Risk = Literal["low", "medium", "high"]
Suggestion = Literal["coordinate", "sequence", "handoff", "pair_session"]
EndReason = Literal["areas_gone", "finished", "abandoned"]

LIVE: tuple[ItemStatus, ...] = ("active", "paused")
RISK_RANK: dict[Risk, int] = {"low": 1, "medium": 2, "high": 3}
LEVEL_RANK: dict[Level, int] = {"service": 1, "directory": 2, "path": 3, "dependency": 4, "symbol": 5}


def assumed_risk(level: Level) -> Risk:
    """What to take a restricted overlap for."""
    return "high" if level == "symbol" else "low" if level == "directory" else "medium"


class View(Struct, frozen=True, rename="camel", omit_defaults=True):
    """The base of all that the registry sends. A field with a default is left out when it has it."""


class ShownArea(View, frozen=True, order=True):
    """An area, spelled as it was sent. Only an item's own lists have `base` and `lines`."""

    kind: AreaKind
    value: str
    base: str = ""
    lines: Lines = ()


class HostPolicy(View, frozen=True):
    """What a host needs of the policy: whether to send lines, and which more files never to open."""

    line_ranges: bool = False
    sensitive_paths: tuple[str, ...] = ()


class Owner(View, frozen=True):
    id: str
    name: str


class Agent(View, frozen=True):
    id: str
    app: str | None = None


class ItemHead(View, frozen=True, kw_only=True):
    """All of an item but its areas."""

    id: str
    version: int
    kind: ItemKind
    idempotency_key: str | None = None
    owner: Owner
    agent: Agent | None = None
    team: str | None
    repo: str
    branch: str | None
    base_commit: str | None
    intent: str | None
    status: ItemStatus
    seq: int
    heartbeat_seconds: int
    created_at: datetime
    updated_at: datetime
    expires_at: datetime
    ended_at: datetime | None
    work_item_url: str | None
    parent_id: str | None
    sensitive_areas_dropped: int
    crowded_areas: int


class Item(ItemHead, frozen=True, kw_only=True):
    """One unit of work by an agent or a person."""

    declared_areas: list[ShownArea]
    observed_areas: list[ShownArea]


class ListedItem(ItemHead, frozen=True, kw_only=True):
    """An item with counts in place of its areas. `areas`, if asked for, has both lists as one."""

    declared_area_count: int
    observed_area_count: int
    areas: list[ShownArea] | None = None


class SharedArea(View, frozen=True):
    mine: ShownArea
    theirs: ShownArea
    level: Level
    risk: Risk


class OtherSide(View, frozen=True, kw_only=True):
    item_id: str
    kind: ItemKind
    owner: Owner
    agent: Agent | None
    team: str | None
    repo: str
    branch: str | None
    intent: str | None
    status: ItemStatus
    work_item_url: str | None
    acknowledged: bool | None = None


class Advisory(View, frozen=True, kw_only=True):
    """What `check` found. A restricted one has only the level and the count."""

    restricted: bool
    level: Level
    shared_area_count: int
    risk: Risk | None = None
    other: OtherSide | None = None
    shared_areas: list[SharedArea] | None = None
    suggestions: list[Suggestion] | None = None

    def reaches(self, risk: Risk) -> bool:
        """Whether this is at least as risky as `risk`."""
        return RISK_RANK[self.assumed_risk] >= RISK_RANK[risk]

    @property
    def assumed_risk(self) -> Risk:
        """The risk, or for a restricted view what its level suggests."""
        return self.risk or assumed_risk(self.level)


class Overlap(Advisory, frozen=True, kw_only=True):
    """A stored overlap, seen from the side of the item `itemId`."""

    id: str
    version: int
    item_id: str
    state: Literal["open", "ended"]
    acknowledged: bool
    end_reason: EndReason | None = None


class AuditEntry(View, frozen=True, kw_only=True):
    """Ids, a repository, levels and counts; never a path or an intent."""

    cursor: str
    at: datetime
    action: str
    actor: str | None
    repo: str | None
    item_id: str | None
    overlap_id: str | None
    detail: dict[str, Any]
