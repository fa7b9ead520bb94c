"""Serves `GET /overlap-events/stream`, a stream of `overlap_events` that a reader can resume."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress

import msgspec

from workreg_contracts import operations
from workreg_contracts.errors import WorkError
from workreg_contracts.replies import OverlapEventsReply
from workreg_workers.roles.gateway.authentication import Caller
from workreg_workers.roles.gateway.forwarding import Forwarder
from workreg_workers.roles.gateway.streams import Streams


async def open_stream(
    caller: Caller, fields: dict[str, str], forwarder: Forwarder, streams: Streams
) -> AsyncIterator[bytes]:
    """Raises `WorkError` for a request that is refused, so that the refusal has its HTTP status."""

    async def read_page() -> OverlapEventsReply:
        reply = await forwarder.request(caller, operations.OVERLAP_EVENTS, msgspec.json.encode(fields))
        return msgspec.json.decode(reply, type=OverlapEventsReply)

    async def follow(live: AsyncGenerator[bytes, None]) -> AsyncIterator[bytes]:
        """Each live event or ping is the sign to read on. A failure ends the stream, which can be resumed."""
        async with aclosing(live):
            with suppress(WorkError):
                async for chunk in live:
                    is_behind = True
                    while is_behind:
                        page = await read_page()
                        fields["after"], is_behind = page.next_cursor, page.truncated
                        for event in page.events:
                            head = f"id: {event.cursor}\nevent: {event.type}\n".encode()
                            yield head + b"data: %s\n\n" % msgspec.json.encode(event)
                    if chunk.startswith((b"retry:", b"event: ping")):
                        yield f"id: {fields['after']}\n".encode() + chunk

    await read_page()
    return follow(await streams.open(caller, None))
