"""One principal's connection to NATS, for requests, publishes without a reply, and events."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
import nats.errors
from nats.aio.client import Client as NatsClient
from nats.aio.msg import Msg

from workreg.connection import profiles
from workreg.connection.renewal import RenewingCredentials
from workreg.connection.unanswered import Unanswered as Unanswered
from workreg_adapters import local_registry
from workreg_adapters.credentials import CredsFile
from workreg_contracts import limits, subjects
from workreg_contracts.errors import ERROR_HEADER, Code, WorkError
from workreg_contracts.events import EVENTS, Event
from workreg_contracts.formats import tracing
from workreg_contracts.operations import Operation, ReplyT, RequestT
from workreg_contracts.profile import Profile, Renewal

log = logging.getLogger("workreg")

# nats-py starts TLS without telling its stream protocol, so asyncio logs this whenever a connection ends.
logging.getLogger("asyncio").addFilter(lambda record: "true from eof_received()" not in str(record.msg))

# Timers stand still while a laptop sleeps, so the time until a renewal is not slept in one piece.
_LONGEST_SLEEP_SECONDS = 30


class Transport:
    def __init__(self, profile: Profile, timeout: float) -> None:
        self.profile = profile
        self.listeners: list[Callable[[Event], None]] = []
        self.on_reconnect: list[Callable[[], None]] = []
        self._timeout = timeout
        self._nats = NatsClient()
        self._connecting = asyncio.Lock()
        self._subscribed = False
        self._renewing = RenewingCredentials(profile) if profile.renewal else None
        self._opened_with: Renewal | None = None
        self._renewals: asyncio.Task[None] | None = None
        self._retiring: dict[NatsClient, asyncio.Task[None]] = {}
        self._delivered_in_handover: set[bytes] | None = None

    @property
    def connected(self) -> bool:
        return self._nats.is_connected

    async def connect(self) -> None:
        """Fails at once if the server is down. Once connected, it reconnects for as long as it takes.

        This machine's own registry is started if need be. Its connection is not kept up in the
        background, so that the next request comes here and starts it again.
        """
        async with self._connecting:
            if self._renewing:
                await self._renewing.ensure_valid()
            if (self._nats.is_connected or self._nats.is_reconnecting) and not self._has_expired():
                return
            old, was_listening = self._nats, self._subscribed
            self._nats, self._subscribed = await self._open_or_renew(), False
            if old.is_connected or old.is_reconnecting:
                await _close(old)
            if self._renewing and (self._renewals is None or self._renewals.done()):
                self._renewals = asyncio.create_task(self._keep_renewed(self._renewing))
        if self.listeners:
            await self.listen()
        if was_listening:
            self._announce_reconnect()

    def _has_expired(self) -> bool:
        return self._opened_with is not None and time.time() >= self._opened_with.expires_at

    async def _open_or_renew(self) -> NatsClient:
        """If the broker refuses a sign-in's credentials, the signer either says why or gives new ones."""
        try:
            return await self._open()
        except WorkError as error:
            if not self._renewing or error.code != Code.FORBIDDEN:
                raise
        await self._renewing.renew()
        return await self._open()

    async def _open(self) -> NatsClient:
        profile = self._renewing.profile if self._renewing else self.profile
        on_demand = local_registry.starts_for(profile)
        urls = await _start_local_registry() if on_demand else profile.nats_url
        servers = [url.strip() for url in urls.split(",")]
        fresh, is_open, causes = NatsClient(), False, list[Exception]()

        async def on_error(error: Exception) -> None:
            """nats-py would go on trying for ever, so this ends the first attempt once each server fails."""
            log.debug("NATS: %s", error)
            # A server that is only slow is tried again, for as long as the timeout below allows.
            if not (is_open or isinstance(error, TimeoutError)):
                causes.append(error)
                if len(causes) >= len(servers):
                    raise _refusal(causes[0]) from None

        try:
            async with asyncio.timeout(self._timeout):
                options = self._options(fresh, profile)
                with _cancellable():
                    await fresh.connect(servers, error_cb=on_error, allow_reconnect=not on_demand, **options)
        except BaseException as error:
            await _close(fresh)
            if not isinstance(error, nats.errors.Error | OSError):
                raise
            raise _refusal(causes[0] if causes else error) from None
        is_open, self._opened_with = True, profile.renewal
        return fresh

    async def _keep_renewed(self, credentials: RenewingCredentials) -> None:
        """Renews well ahead of the expiry. Past it, each request tries for itself and reports the cause."""
        while True:
            due, expires_at = credentials.times.renew_at, credentials.times.expires_at
            wait = due - time.time()
            try:
                if wait <= 0:
                    await credentials.renew()
                if self._opened_with is not credentials.times:
                    await self._hand_over()
            except (WorkError, profiles.ProfileError) as error:
                log.info("workreg: %s", error)
                wait = (expires_at - due) / 10
            await asyncio.sleep(min(max(wait, 0.25), _LONGEST_SLEEP_SECONDS))

    async def _hand_over(self) -> None:
        """Moves to a connection with the new credentials while the old one works, so nothing is missed."""
        async with self._connecting:
            old, old_times, fresh = self._nats, self._opened_with, await self._open()
            self._retiring[old] = asyncio.create_task(self._retire(old))
            self._delivered_in_handover = self._delivered_in_handover or set()
            self._nats, self._subscribed = fresh, False
        if self.listeners:
            await self.listen()
            if not old.is_connected or (old_times and time.time() >= old_times.expires_at):
                self._announce_reconnect()

    async def _retire(self, old: NatsClient) -> None:
        """Closes a connection once the requests that were sent on it have had their time."""
        try:
            await asyncio.sleep(self._timeout)
        finally:
            await _close(old)
            del self._retiring[old]
            if not self._retiring:
                self._delivered_in_handover = None

    def _announce_reconnect(self) -> None:
        for callback in list(self.on_reconnect):
            callback()

    def _options(self, connection: NatsClient, profile: Profile) -> dict[str, Any]:
        async def on_reconnect() -> None:
            if connection is self._nats:  # One that is retiring has a successor, which missed nothing.
                self._announce_reconnect()

        async def on_closed() -> None:
            """Refused credentials end a connection for good. The next request makes another."""
            if self._nats.is_closed and self._subscribed:
                self._subscribed = False
                self._announce_reconnect()

        creds = self._renewing.creds if self._renewing else None
        if creds is None and profile.creds_file and profiles.credentials(profile):
            creds = CredsFile(Path(profile.creds_file))
        return {
            "user_credentials": creds,
            "tls": profiles.tls_context(profile),
            "inbox_prefix": subjects.inbox_prefix(self.profile.org, self.profile.principal),
            "name": f"workreg {self.profile.principal}",
            "reconnected_cb": on_reconnect,
            "closed_cb": on_closed,
            "max_reconnect_attempts": -1,
            "reconnect_time_wait": 1,
            "ping_interval": 10,
        }

    async def close(self) -> None:
        tasks, retiring = [*filter(None, [self._renewals]), *self._retiring.values()], list(self._retiring)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for connection in (*retiring, self._nats):
            await _close(connection)

    async def request(self, op: Operation[RequestT, ReplyT], request: RequestT) -> ReplyT:
        body = await self._prepare(request)
        with _translated():
            reply = await self._nats.request(self._subject(op), body, timeout=self._timeout, headers=_trace())
        if reply.headers and ERROR_HEADER in reply.headers:
            raise WorkError.from_reply(reply.data)
        return msgspec.json.decode(reply.data, type=op.reply)

    async def publish(self, op: Operation[RequestT, Any], request: RequestT) -> None:
        body = await self._prepare(request)
        with _translated():
            await self._nats.publish(self._subject(op), body, headers=_trace())

    async def listen(self) -> None:
        """Returns once the server is sending this principal's events to `listeners`."""
        with _translated():
            if not self._subscribed:
                self._subscribed = True
                org, principal = self.profile.org, self.profile.principal
                for subject in subjects.feeds(org, principal):
                    await self._nats.subscribe(subject, cb=self._deliver)
                await self._nats.subscribe(subjects.resync(org, principal), cb=self._resync)
            await self.flush()

    async def flush(self) -> None:
        """Returns once the server has received everything that was sent."""
        with _translated():
            for old in [each for each in self._retiring if each.is_connected]:
                with suppress(nats.errors.Error):
                    await _flush(old, 1)
            await _flush(self._nats, max(1, round(self._timeout)))

    async def _deliver(self, message: Msg) -> None:
        if self._delivered_in_handover is not None:  # Two connections bring the same events.
            if message.data in self._delivered_in_handover:
                return
            self._delivered_in_handover.add(message.data)
        if event_type := EVENTS.get(message.subject.rsplit(".", 2)[0]):  # A later release may add others.
            event = msgspec.json.decode(message.data, type=event_type)
            for listener in list(self.listeners):
                listener(event)

    async def _resync(self, _: Msg) -> None:
        """Writes that the registry may have lost call for the same as a gap in the connection."""
        self._announce_reconnect()

    def _subject(self, op: Operation[Any, Any]) -> str:
        return subjects.command(self.profile.org, self.profile.principal, op.name)

    async def _prepare(self, request: object) -> bytes:
        try:
            body = msgspec.json.encode(request)
        except UnicodeError:
            raise WorkError(Code.INVALID, "the request holds text that is not valid Unicode") from None
        if len(body) > limits.MESSAGE_BYTES:
            raise WorkError.oversized()
        if self._has_expired():
            await self.connect()
        if self._nats.is_reconnecting:  # It would be buffered, and arrive long after the caller gave up.
            raise Unanswered("the connection to the registry is down")
        if not self._nats.is_connected:
            await self.connect()
        return body


async def _flush(connection: NatsClient, seconds: int) -> None:
    """Pings twice, because nats-py writes the first ping ahead of the messages that it has buffered."""
    await connection.flush(seconds)
    await connection.flush(seconds)


async def _close(connection: NatsClient) -> None:
    """Uses another task, because nats-py raises `CancelledError` if the connection was just lost."""
    await asyncio.gather(connection.close(), return_exceptions=True)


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
def _cancellable() -> Iterator[None]:
    """nats-py uses `wait_for`, which in Python 3.11 swallows a cancellation that comes with its result."""
    task = asyncio.current_task()
    assert task is not None
    before = task.cancelling()
    try:
        yield
    finally:
        if task.cancelling() > before:
            raise asyncio.CancelledError


@contextmanager
def _translated() -> Iterator[None]:
    try:
        with _cancellable():
            yield
    except nats.errors.NoRespondersError:
        raise Unanswered("no worker is serving this operation") from None
    except nats.errors.TimeoutError:
        raise Unanswered("the registry did not answer in time") from None
    except (nats.errors.Error, OSError) as error:
        raise _refusal(error) from None
