"""Which `[[notify]]` entries an overlap concerns, and what each destination may be shown of it."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from workreg_contracts.views import RISK_RANK, Overlap, Risk
from workreg_rules.model import ItemRow, LoggedEvent, Sides
from workreg_rules.organisation.definition import Notify
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.overlaps import overlap_views
from workreg_rules.visibility import may_see


class NewDelivery(Struct, frozen=True):
    """`subject` is the event for a webhook, and the overlap for people. `person` is empty for a channel."""

    org: str
    entry: str
    person: str
    subject: str
    wait_seconds: float


def deliveries_of(org: Organisation, event: LoggedEvent, wait_seconds: float) -> Iterator[NewDelivery]:
    """A webhook gets each event at once. People hear of an overlap only if it lasts `wait_seconds`."""
    for entry in org.definition.notify:
        if not _concerns(org, entry, event.risk, event.items):
            continue
        if entry.webhook_env:
            yield NewDelivery(org.id, entry.name, "", event.id, 0)
        elif event.type in ("overlap.opened", "overlap.updated"):
            owners = {
                item.owner
                for item in event.items
                if _is_in_team(org, entry, item) and address_of(org, item.owner)
            }
            for person in owners if entry.to == "people" else ("",):
                yield NewDelivery(org.id, entry.name, person, event.sides[0].id, wait_seconds)


def address_of(org: Organisation, person: str) -> str | None:
    return org.people[person].address if person in org.people else None


def view_to_send(
    org: Organisation, entry: Notify, person: str, both_sides: Sequence[Sides], items: Mapping[str, ItemRow]
) -> Overlap | None:
    """Returns the overlap as this destination is to be told of it now, if there is anything to tell."""
    viewer = org.principal(person or entry.principal or "")
    for sides in sorted(both_sides, key=lambda sides: items[sides[0].item_id].created_at, reverse=True):
        mine, theirs = (items[side.item_id] for side in sides)
        if not (viewer.active and _concerns(org, entry, sides[0].risk, (mine, theirs))):
            return None
        if person and mine.owner != person:
            continue
        # An entry that names a principal shows people no more than that principal may see too.
        is_hidden = entry.principal is not None and not may_see(org, org.principal(entry.principal), theirs)
        view = overlap_views.stored(org, viewer, sides, mine, theirs, restrict=is_hidden)
        if view.state != "open" or (view.acknowledged if person else view.restricted):
            return None
        return replace(view, own=overlap_views.other_side(org, mine))
    return None


def _concerns(org: Organisation, entry: Notify, risk: Risk, items: Sequence[ItemRow]) -> bool:
    return RISK_RANK[risk] >= RISK_RANK[entry.min_risk] and any(
        _is_in_team(org, entry, item) for item in items
    )


def _is_in_team(org: Organisation, entry: Notify, item: ItemRow) -> bool:
    return entry.team in (None, org.principal(item.owner).team)
