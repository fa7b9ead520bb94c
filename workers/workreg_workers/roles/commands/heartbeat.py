"""`heartbeat`: renews items, in batches."""

from functools import partial

from workreg_contracts.replies import HeartbeatReply
from workreg_contracts.requests import Heartbeat
from workreg_rules.item_views import heartbeat_seconds
from workreg_rules.life import refuse_if_claim, refuse_if_ended
from workreg_store import heartbeats, items
from workreg_store.heartbeats import Beat
from workreg_workers.batching import Batches
from workreg_workers.services import Call, Services


class Heartbeats:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._batches = Batches(services.db, partial(heartbeats.renew, ttl=services.settings.ttl))

    async def heartbeat(self, call: Call, request: Heartbeat) -> HeartbeatReply:
        beat = Beat(call.org.id, call.caller.id, call.caller.owner, request.item_id, request.seq)
        while (renewal := await self._batches.add(beat)) is None:
            await self._refuse_with_the_cause(call, beat)
        seconds = heartbeat_seconds(renewal.kind, renewal.status, self._services.settings.ttl)
        return HeartbeatReply(renewal.applied, renewal.seq, renewal.expires_at, seconds)

    async def _refuse_with_the_cause(self, call: Call, beat: Beat) -> None:
        """Returns only if the item's declare committed just after the batch began."""
        found = await items.abandoning_expired(
            self._services.db, lambda conn: items.find(conn, beat.org, beat.principal, beat.ref)
        )
        item = call.own(found)
        refuse_if_ended(item)
        refuse_if_claim(item)
