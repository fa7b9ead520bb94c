"""`heartbeat`: renews items, in batches of whatever is waiting when the last batch commits."""

import asyncio

from workreg_contracts.replies import HeartbeatReply
from workreg_contracts.requests import Heartbeat
from workreg_store import heartbeats, items
from workreg_store.heartbeats import Beat, Renewal
from workreg_workers.rules.item_views import heartbeat_seconds
from workreg_workers.rules.life import refuse_if_claim, refuse_if_ended
from workreg_workers.services import Call, Services

_LARGEST_BATCH = 500


class Heartbeats:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._waiting: list[tuple[Beat, asyncio.Future[Renewal | None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def heartbeat(self, call: Call, request: Heartbeat) -> HeartbeatReply:
        beat = Beat(call.org.id, call.caller.id, call.caller.owner, request.item_id, request.seq)
        while (renewal := await self._renew(beat)) is None:
            await self._refuse_with_the_cause(call, beat)
        seconds = heartbeat_seconds(renewal.kind, renewal.status, self._services.settings.ttl)
        return HeartbeatReply(renewal.applied, renewal.seq, renewal.expires_at, seconds)

    def _renew(self, beat: Beat) -> asyncio.Future[Renewal | None]:
        outcome: asyncio.Future[Renewal | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((beat, outcome))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_batches())
        return outcome

    async def _write_batches(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            try:
                async with self._services.db.session() as session:
                    renewals = await heartbeats.renew(
                        session, [b for b, _ in batch], self._services.settings.ttl
                    )
            except Exception as error:
                for _, outcome in batch:
                    outcome.set_exception(error)
            else:
                for (_, outcome), renewal in zip(batch, renewals, strict=True):
                    outcome.set_result(renewal)

    async def _refuse_with_the_cause(self, call: Call, beat: Beat) -> None:
        """Returns only if the item's declare committed just after the batch began."""
        found = await items.settled(
            self._services.db, lambda session: items.find(session, beat.org, beat.principal, beat.ref)
        )
        item = call.own(found)
        refuse_if_ended(item)
        refuse_if_claim(item)
