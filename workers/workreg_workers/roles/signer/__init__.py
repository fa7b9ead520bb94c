"""The `signer` role signs people and CI jobs in, and renews their credentials. It holds the signing key."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import msgspec
import nats.errors
import structlog

from workreg_adapters.http_client import RequestFailed
from workreg_contracts import sign_in
from workreg_contracts.errors import ERROR_HEADER, Code, ErrorReply, WorkError
from workreg_contracts.formats.decoding import decode_request
from workreg_contracts.operations import Operation
from workreg_workers.bus import signing
from workreg_workers.failure import Failure
from workreg_workers.role import Role
from workreg_workers.services import Services

log = structlog.get_logger()

Step = Operation[Any, Any]

_QUEUE_GROUP = "signer"
# Anyone can ask without credentials. Each step has its own bound, so a flood of one leaves the others room.
_AT_ONCE = 64
_DRAIN_SECONDS = 15


def role(services: Services) -> Role:
    return Role(server=_serving(services))


@asynccontextmanager
async def _serving(services: Services) -> AsyncIterator[None]:
    """Serves until the block ends, and then answers the requests that have arrived."""
    server = _StepServer(services)
    subscriptions = [
        await services.bus.receive(signing.subject(step.name), _QUEUE_GROUP, partial(server.receive, step))
        for step in sign_in.STEPS
    ]
    try:
        yield
    finally:
        with suppress(nats.errors.Error):
            await services.bus.stop_receiving(subscriptions)
        if server.tasks:
            await asyncio.wait(server.tasks, timeout=_DRAIN_SECONDS)


class _StepServer:
    def __init__(self, services: Services) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self._services = services
        self._places = {step: asyncio.Semaphore(_AT_ONCE) for step in sign_in.STEPS}
        self._handlers: dict[Step, Callable[[Any], Awaitable[object]]] = {}

    def receive(self, step: Step, _subject: bytes, reply: bytes, body: bytes, _headers: object) -> None:
        if reply:
            task = asyncio.create_task(self._answer(step, reply.decode(), body))
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)

    async def _answer(self, step: Step, reply: str, body: bytes) -> None:
        try:
            answer, headers = await self._handle(step, body), None
        except Exception as error:
            refusal = _refusal(step, error)
            answer, headers = ErrorReply(refusal.body), {ERROR_HEADER: refusal.code}
        with suppress(nats.errors.Error):
            await self._services.bus.publish(reply, msgspec.json.encode(answer), headers=headers)

    async def _handle(self, step: Step, body: bytes) -> object:
        if cause := self._services.outage:
            raise WorkError(Code.UNAVAILABLE, cause)
        if self._places[step].locked():
            raise WorkError(Code.BUSY, "the signer has too many requests in hand; try again")
        async with self._places[step]:
            self._handlers = self._handlers or _handlers(self._services)
            return await self._handlers[step](decode_request(body, step.request))


def _handlers(services: Services) -> dict[Step, Callable[[Any], Awaitable[object]]]:
    """Runs at the first request, so a worker that signs nobody in never loads the key or Authlib."""
    from workreg_workers.roles.signer import ci, people, renewals
    from workreg_workers.roles.signer.issuing import Signer

    signer = Signer(services)
    return {
        sign_in.START: partial(people.start, signer),
        sign_in.FINISH: partial(people.finish, signer),
        sign_in.RENEW: partial(renewals.renew, signer),
        sign_in.END: partial(renewals.end, signer),
        sign_in.EXCHANGE: partial(ci.exchange, signer),
    }


def _refusal(step: Step, error: Exception) -> WorkError:
    if isinstance(error, WorkError):
        level = log.warning if error.retryable else log.info
        level("sign_in.refused", step=step.name, code=error.code)
        return error
    if isinstance(error, Failure | RequestFailed):
        log.error("settings.invalid", problem=str(error))
    else:
        log.error("sign_in.failed", step=step.name, exc_info=error)
    return WorkError(Code.UNAVAILABLE, "the signer failed; see its log")
