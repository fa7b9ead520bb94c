"""`heartbeat`: renews items, in batches."""

import asyncio
from functools import partial

from workreg_contracts.errors import Code, WorkError
from workreg_contracts.replies import HeartbeatReply
from workreg_contracts.requests import Heartbeat
from workreg_rules.items.item_views import heartbeat_seconds
from workreg_rules.items.life import refuse_if_claim, refuse_if_ended
from workreg_store.database import as_uuid
from workreg_store.items import heartbeats, items
from workreg_store.items.heartbeats import Beat
from workreg_workers.runtime.batching import Batches
from workreg_workers.services import Call, Services

# A heartbeat whose item is locked is tried again after each pause, and holds no connection meanwhile.
_PAUSES = (0, 0.005, 0.02, 0.05, 0.1, *[0.25] * 40)


class Heartbeats:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._batches = Batches.of_statement(
            services.db, partial(heartbeats.renew, ttl=services.settings.ttl)
        )

    async def heartbeat(self, call: Call, request: Heartbeat) -> HeartbeatReply:
        ref = request.item_id
        beat = Beat(call.org.id, call.caller.id, call.caller.owner, as_uuid(ref), ref, request.seq)
        for pause in _PAUSES:
            if renewal := await self._batches.add(beat):
                seconds = heartbeat_seconds(renewal.kind, renewal.status, self._services.settings.ttl)
                return HeartbeatReply(renewal.applied, renewal.seq, renewal.expires_at, seconds)
            await self._refuse_with_the_cause(call, beat)
            await asyncio.sleep(pause)
        raise WorkError(Code.UNAVAILABLE, "the item is locked in the database")

    async def _refuse_with_the_cause(self, call: Call, beat: Beat) -> None:
        """Returns if the item was only locked, or if its declare committed just after the batch began."""
        found = await items.abandoning_expired(
            self._services.db, lambda conn: items.find(conn, beat.org, beat.principal, beat.ref)
        )
        item = call.own(found)
        refuse_if_ended(item)
        refuse_if_claim(item)
