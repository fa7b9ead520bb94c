"""Sends a request on the bus as a principal, and takes the reply from that principal's inbox."""

import asyncio
import secrets
from itertools import count
from typing import Any

import nats.errors

from workreg_contracts import limits, subjects
from workreg_contracts.errors import ERROR_HEADER, Code, WorkError
from workreg_contracts.formats import tracing
from workreg_contracts.operations import Operation
from workreg_workers.bus.connection import Bus
from workreg_workers.roles.gateway.authentication import Caller

_REPLY_SECONDS = 15


class Forwarder:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._name = f"gateway-{secrets.token_hex(8)}"
        self._numbers = count()
        self._waiting: dict[bytes, asyncio.Future[tuple[bytes, bytes | None]]] = {}

    async def start(self) -> None:
        await self._bus.receive(f"{subjects.inbox_prefix('*', '*')}.{self._name}.*", "", self._receive)

    async def request(
        self, caller: Caller, op: Operation[Any, Any], body: bytes, trace: str | None = None
    ) -> bytes:
        """Returns the body of the reply, or raises `WorkError` if the request is refused."""
        if len(body) > limits.MESSAGE_BYTES:
            raise WorkError.oversized()
        if not self._bus.is_connected:
            raise WorkError(Code.UNAVAILABLE, "the gateway's connection to the bus is down")
        who = caller.org, caller.principal.id
        inbox = f"{subjects.inbox_prefix(*who)}.{self._name}.{next(self._numbers)}"
        self._waiting[inbox.encode()] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(_REPLY_SECONDS):
                await self._bus.publish(
                    subjects.command(*who, op.name), body, reply=inbox, headers=tracing.headers_for(trace)
                )
                answer, headers = await self._waiting[inbox.encode()]
        except (TimeoutError, nats.errors.Error):
            raise WorkError(Code.UNAVAILABLE, "no worker answered in time") from None
        finally:
            del self._waiting[inbox.encode()]
        if not answer:
            raise WorkError(Code.UNAVAILABLE, "no worker is serving this operation")
        if headers and ERROR_HEADER.encode() in headers:
            raise WorkError.from_reply(answer)
        return answer

    def _receive(self, subject: bytes, _reply: bytes, body: bytes, headers: bytes | None) -> None:
        if (reply := self._waiting.get(subject)) and not reply.done():
            reply.set_result((body, headers))
