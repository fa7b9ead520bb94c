"""What opening, changing, acknowledging or ending an overlap stores, announces and audits."""

import hashlib
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from workreg_contracts.views import Risk
from workreg_rules import overlap_views
from workreg_rules.comparison import Shared
from workreg_rules.model import ItemBrief, NewAuditEntry, Side, Sides
from workreg_rules.organisation import Organisation, Principal
from workreg_rules.visibility import own_recipients


@dataclass
class Revisions:
    """Gathers the writes of one transaction."""

    org: Organisation
    items: Mapping[str, ItemBrief]
    sides: list[Side] = field(default_factory=list)
    events: list[tuple[str, Side]] = field(default_factory=list)
    audit: list[NewAuditEntry] = field(default_factory=list)

    def open(self, mine: str, theirs: str, shared: Shared, carried: tuple[Risk | None, Risk | None]) -> None:
        """`carried` is the risk that each side has acknowledged on an earlier overlap."""
        overlap_id = str(uuid.uuid4())
        sides = (
            Side(overlap_id, mine, theirs, **_columns(shared), acked_risk=carried[0]),
            Side(overlap_id, theirs, mine, **_columns(shared.mirrored()), acked_risk=carried[1]),
        )
        self._revise("opened", None, sides)

    def update(self, before: Sides, shared: Shared) -> None:
        """Writes only if something changed, be it only what one side is shown of the other."""
        after = replace(before[0], **_columns(shared)), replace(before[1], **_columns(shared.mirrored()))
        self._revise("updated", before, after)

    def end(self, before: Sides) -> None:
        reason = overlap_views.end_reason(*(self.items[side.item_id] for side in before)) or "areas_gone"
        after = replace(before[0], end_reason=reason), replace(before[1], end_reason=reason)
        self._revise("ended", before, after, endReason=reason)

    def acknowledge(self, before: Sides, person: Principal, item_ids: list[str]) -> Sides:
        first, second = (
            replace(side, acked_risk=side.risk) if side.item_id in item_ids else side for side in before
        )
        self._revise("acknowledged", before, (first, second), actor=person.id, person=person.id)
        return self.sides[-2], self.sides[-1]

    def _revise(
        self, event: str, before: Sides | None, after: Sides, actor: str | None = None, **detail: Any
    ) -> None:
        digests = [digest_of(self.org, sides, self.items) for sides in (after, (after[1], after[0]))]
        if after == before and digests == [side.digest for side in after]:
            return
        for side, digest in zip(after, digests, strict=True):
            if digest != side.digest:
                side = replace(side, digest=digest, version=side.version + 1)
                self.events.append((f"overlap.{event}", side))
            self.sides.append(side)

        side, items = after[0], [self.items[side.item_id] for side in after]
        detail |= {
            "itemIds": [item.id for item in items],
            "owners": [item.owner for item in items],
            "repos": [item.repo for item in items],
            "level": side.level,
            "risk": side.risk,
            "sharedAreaCount": side.shared_count,
            "acknowledged": [overlap_views.is_acknowledged(side) for side in after],
        }
        self.audit.append(
            NewAuditEntry(
                action=f"overlap.{event}",
                actor=actor,
                repo=items[0].repo,
                item_id=side.item_id,
                overlap_id=side.id,
                detail=detail,
            )
        )


def digest_of(org: Organisation, sides: Sides, items: Mapping[str, ItemBrief]) -> bytes:
    """Of all that the first side's recipients are shown."""
    mine, theirs = (items[side.item_id] for side in sides)
    unversioned = replace(sides[0], version=0), sides[1]
    views = [
        overlap_views.stored(org, viewer, unversioned, mine, theirs) for viewer in own_recipients(org, mine)
    ]
    return hashlib.blake2b(msgspec.json.encode([views, sides[0].end_reason]), digest_size=16).digest()


def _columns(shared: Shared) -> dict[str, Any]:
    return {
        "level": shared.level,
        "risk": shared.risk,
        "shared_count": shared.count,
        "shared_areas": shared.areas,
    }
