"""One principal's connection to NATS, for requests, publishes without a reply, and events."""

import asyncio
import logging
import os
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import nats.errors
from nats.aio.msg import Msg

from workreg import later_fields, profiles
from workreg_adapters import local_registry
from workreg_adapters.credentials import CredsFile
from workreg_adapters.nats_client import NatsClient
from workreg_contracts import limits, operations, requests, subjects, tracing
from workreg_contracts.errors import ERROR_HEADER, Code, WorkError
from workreg_contracts.events import EVENTS, Event
from workreg_contracts.operations import Operation, ReplyT, RequestT
from workreg_contracts.profile import Profile
from workreg_contracts.replies import WhoamiReply

log = logging.getLogger("workreg")

# The registry may be upgraded while a connection lasts, so its features are asked for again after this long.
_FEATURES_SECONDS = 60


class Unanswered(WorkError):
    """The registry could not be reached, or did not answer in time. A write may still have been applied."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.UNAVAILABLE, message)


class Transport:
    def __init__(self, profile: Profile, timeout: float) -> None:
        self.profile = profile
        self.listeners: list[Callable[[Event], None]] = []
        self.on_reconnect: list[Callable[[], None]] = []
        self._timeout = timeout
        self._features: set[str] = set()
        self._features_expire_at = 0.0
        self._nats = NatsClient()
        self._connecting = asyncio.Lock()
        self._subscribed = False

    @property
    def connected(self) -> bool:
        return self._nats.is_connected

    async def connect(self) -> None:
        """Fails at once if the server is down. Once connected, it reconnects for as long as it takes.

        This machine's own registry is started if need be. Its connection is not kept up in the
        background, so that the next request comes here and starts it again.
        """
        async with self._connecting:
            if self._nats.is_connected or self._nats.is_reconnecting:
                return
            on_demand = local_registry.starts_for(self.profile)
            urls = await _start_local_registry() if on_demand else self.profile.nats_url
            causes: list[Exception] = []
            fresh = NatsClient()
            try:
                async with asyncio.timeout(self._timeout):
                    await fresh.connect(**self._options(urls, causes))
            except BaseException as error:
                await fresh.close()
                if not isinstance(error, nats.errors.Error | OSError):
                    raise
                raise _refusal(causes[0] if causes else error) from None
            fresh.options.update(
                allow_reconnect=not on_demand, max_reconnect_attempts=-1, reconnect_time_wait=1
            )
            self._nats, self._subscribed = fresh, False
        if self.listeners:
            await self.listen()

    def _options(self, urls: str, causes: list[Exception]) -> dict[str, Any]:
        async def on_error(error: Exception) -> None:
            log.debug("NATS: %s", error)
            causes[1:] = [error]

        async def on_reconnect() -> None:
            for callback in list(self.on_reconnect):
                callback()

        async def on_closed() -> None:
            """Refused credentials end a connection for good. The next request makes another."""
            if self._nats.is_closed and self._subscribed:
                self._subscribed = False
                await on_reconnect()

        creds, authority = profiles.credentials(self.profile), os.environ.get("NATS_CA")
        return {
            "servers": [url.strip() for url in urls.split(",")],
            "user_credentials": CredsFile(Path(self.profile.creds_file))
            if creds and self.profile.creds_file
            else None,
            "tls": ssl.create_default_context(cafile=authority) if authority else None,
            "inbox_prefix": subjects.inbox_prefix(self.profile.org, self.profile.principal),
            "name": f"workreg {self.profile.principal}",
            "error_cb": on_error,
            "reconnected_cb": on_reconnect,
            "closed_cb": on_closed,
            "allow_reconnect": False,
            "max_reconnect_attempts": 1,
            "reconnect_time_wait": 0,
            "ping_interval": 10,
        }

    async def close(self) -> None:
        await self._nats.close()

    async def supports(self, feature: str) -> bool:
        """Returns whether the registry lists this feature in its reply to `whoami`."""
        if time.monotonic() > self._features_expire_at:
            await self.request(operations.WHOAMI, requests.Whoami())
        return feature in self._features

    async def request(self, op: Operation[RequestT, ReplyT], request: RequestT) -> ReplyT:
        """Leaves out the optional fields that the registry is too old to take."""
        missing = await self._unsupported(op, request)
        while True:
            try:
                reply = await self._send(op, later_fields.without(missing, op, request))
            except WorkError as error:
                # During an upgrade, a new worker may have answered `whoami` and an old one this request.
                if not (refused := later_fields.refused(op, error) - missing):
                    raise
                self._features -= refused
                missing |= refused
                continue
            if isinstance(reply, WhoamiReply):
                self._features = set(reply.features)
                self._features_expire_at = time.monotonic() + _FEATURES_SECONDS
            return reply

    async def _unsupported(self, op: Operation[RequestT, Any], request: RequestT) -> set[str]:
        return {feature for feature in later_fields.used(op, request) if not await self.supports(feature)}

    async def _send(self, op: Operation[RequestT, ReplyT], request: RequestT) -> ReplyT:
        body = await self._prepare(request)
        with _translated():
            reply = await self._nats.request(self._subject(op), body, timeout=self._timeout, headers=_trace())
        if reply.headers and ERROR_HEADER in reply.headers:
            raise WorkError.from_reply(reply.data)
        return msgspec.json.decode(reply.data, type=op.reply)

    async def publish(self, op: Operation[RequestT, Any], request: RequestT) -> None:
        body = await self._prepare(later_fields.without(await self._unsupported(op, request), op, request))
        with _translated():
            await self._nats.publish(self._subject(op), body, headers=_trace())

    async def listen(self) -> None:
        """Returns once the server is sending this principal's events to `listeners`."""
        with _translated():
            if not self._subscribed:
                self._subscribed = True
                for subject in subjects.feeds(self.profile.org, self.profile.principal):
                    await self._nats.subscribe(subject, cb=self._deliver)
            await self.flush()

    async def flush(self) -> None:
        """Returns once the server has received everything that was sent."""
        with _translated():
            await self._nats.flush(timeout=max(1, round(self._timeout)))

    async def _deliver(self, message: Msg) -> None:
        if event_type := EVENTS.get(message.subject.rsplit(".", 2)[0]):  # A later release may add others.
            event = msgspec.json.decode(message.data, type=event_type)
            for listener in list(self.listeners):
                listener(event)

    def _subject(self, op: Operation[Any, Any]) -> str:
        return subjects.command(self.profile.org, self.profile.principal, op.name)

    async def _prepare(self, request: object) -> bytes:
        try:
            body = msgspec.json.encode(request)
        except UnicodeError:
            raise WorkError(Code.INVALID, "the request holds text that is not valid Unicode") from None
        if len(body) > limits.MESSAGE_BYTES:
            raise WorkError.oversized()
        if self._nats.is_reconnecting:  # It would be buffered, and arrive long after the caller gave up.
            raise Unanswered("the connection to the registry is down")
        if not self._nats.is_connected:
            await self.connect()
        return body


async def _start_local_registry() -> str:
    try:
        return (await local_registry.start())["natsUrl"]
    except local_registry.NotStarted as error:
        raise Unanswered(str(error)) from None


def _trace() -> dict[str, str] | None:
    return tracing.headers_for(tracing.traceparent.get())


def _refusal(error: BaseException) -> WorkError:
    if "authorization" in str(error).lower():
        return WorkError(
            Code.FORBIDDEN, "the broker refused the credentials; they may have expired or been revoked"
        )
    return Unanswered(f"the registry cannot be reached: {str(error) or 'it did not answer in time'}")


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except nats.errors.NoRespondersError:
        raise Unanswered("no worker is serving this operation") from None
    except nats.errors.TimeoutError:
        raise Unanswered("the registry did not answer in time") from None
    except (nats.errors.Error, OSError) as error:
        raise _refusal(error) from None
