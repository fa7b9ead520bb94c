"""Saving a batch of changes to overlaps, and then telling the sides."""

import uuid
from collections.abc import Mapping, Sequence

from workreg_rules.items.area_index import AreaIndex
from workreg_rules.overlaps import crowds
from workreg_rules.overlaps.overlap_changes import OverlapChanges
from workreg_store.overlaps import recomputes
from workreg_store.overlaps.recomputes import Request
from workreg_workers.engine.sending import DirectSender
from workreg_workers.services import Services


class Overtaken(Exception):
    """Someone else wrote the overlaps while a batch was being worked out, so it was not saved."""


async def save_and_send(
    services: Services,
    repo: str,
    index: AreaIndex,
    changes: OverlapChanges,
    done: Sequence[Request],
    versions: Mapping[str, int],
    sender: DirectSender | None,
) -> bool:
    """Returns whether the repository has more requests. Without a `sender`, events are left to a relay."""
    org = changes.org
    may_send = sender and org.enabled and services.bus.is_connected
    batch = str(uuid.uuid4()) if may_send and changes.events else None
    async with services.db.connection() as conn:
        saving = await recomputes.save(conn, repo, versions, done, changes, batch)
    if saving is None:
        raise Overtaken
    is_busy = crowds.is_busy(index)
    # If the policy has changed meanwhile, the notices go through a relay and are shown as it is then.
    if sender and batch and saving.org_revision == org.revision:
        await sender.send(batch, changes, saving.at, may_gather=is_busy)
    # In a busy repository, the events of items wait for a relay's next poll. Warnings never do.
    if not (is_busy and may_send) or (changes.logged and org.subscribers):
        services.nudge_relay()
    return saving.has_more
