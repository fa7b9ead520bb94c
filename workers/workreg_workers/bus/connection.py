"""The workers' NATS connection."""

import asyncio
import ssl
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import nats.errors
import structlog
from faststream.nats import NatsBroker
from nats.aio.client import Client

from workreg_adapters.credentials import CredsFile
from workreg_workers.failure import Failure
from workreg_workers.settings import Settings

log = structlog.get_logger()

Receiver = Callable[[bytes, bytes, bytes, bytes | None], None]


class Bus(Client):
    """Hands requests over raw, in the order of their arrival.

    nats-py queues each subscription apart, which reorders one host's declare and update. It also
    decodes the reply subject and headers in its read loop, which one malformed message ends for good.
    """

    def __init__(self) -> None:
        super().__init__()
        self._receivers: dict[int, Receiver] = {}

    async def receive(self, subject: str, queue: str, receiver: Receiver) -> int:
        """`receiver` gets the subject, reply subject, body and headers, and must not raise."""
        subscription = await self.subscribe(subject, queue=queue)
        self._receivers[subscription._id] = receiver
        return subscription._id

    async def stop_receiving(self, subscriptions: Collection[int]) -> None:
        """Returns once the server has heard, and all that it had sent has been handed over."""
        try:
            # nats-py would forget a subscription at once, but ours are looked up before its own.
            for sid in self._subs.keys() & set(subscriptions):
                await self._subs[sid].unsubscribe()
            await self.flush(timeout=3)
        finally:
            for sid in subscriptions:
                self._receivers.pop(sid, None)

    async def flush(self, timeout: int = 10) -> None:
        """nats-py writes its ping ahead of what it has buffered, so only a second one follows that."""
        await super().flush(timeout)
        await super().flush(timeout)

    async def close(self) -> None:
        """In a task of its own, as nats-py raises `CancelledError` if the connection has just been lost."""
        await asyncio.gather(super().close(), return_exceptions=True)

    async def _process_err(self, err_msg: str) -> None:
        """nats-py closes for good on most errors. A worker keeps trying, as credentials can be renewed."""
        if self.options["allow_reconnect"] and self.is_connected and "permissions violation" not in err_msg:
            await self._process_op_err(nats.errors.Error(err_msg))
        else:
            await super()._process_err(err_msg)

    async def _process_msg(self, sid: int, subject: bytes, reply: bytes, data: bytes, headers: bytes) -> None:
        if receiver := self._receivers.get(sid):
            receiver(subject, reply, data, headers)
        else:
            await super()._process_msg(sid, subject, reply, data, headers)


class Broker(NatsBroker):
    """FastStream on a connection that is already open."""

    def __init__(self, connection: Bus) -> None:
        super().__init__(logger=None, apply_types=False, graceful_timeout=5)
        self._open_connection = connection

    async def _connect(self) -> Client:
        self.config.connect(self._open_connection)
        return self._open_connection

    async def stop_consuming(self) -> None:
        await asyncio.gather(*(subscriber.stop() for subscriber in self.subscribers))


def options(settings: Settings) -> dict[str, Any]:
    """From the NATS_* settings, named as the `nats` command names them."""
    values = settings.values
    found: dict[str, Any] = {
        "servers": [url.strip() for url in settings.require("NATS_URL").split(",")],
        "nkeys_seed": values.get("NATS_NKEY"),
        "user": values.get("NATS_USER"),
        "password": values.get("NATS_PASSWORD"),
        "token": values.get("NATS_TOKEN"),
    }
    for name in ("NATS_CREDS", "NATS_NKEY", "NATS_CA", "NATS_CERT", "NATS_KEY"):
        if name in values and not Path(values[name]).is_file():
            raise Failure(f"{name} is invalid: {values[name]} is not a file")
    if "NATS_CREDS" in values:
        try:
            found["user_credentials"] = CredsFile(Path(values["NATS_CREDS"]))
        except (OSError, ValueError) as error:
            raise Failure(f"NATS_CREDS is invalid: {error}") from None
    if "NATS_CA" in values or "NATS_CERT" in values:
        try:
            found["tls"] = ssl.create_default_context(cafile=values.get("NATS_CA"))
            if "NATS_CERT" in values:
                found["tls"].load_cert_chain(values["NATS_CERT"], values.get("NATS_KEY"))
        except ssl.SSLError as error:
            raise Failure(f"NATS_CA, NATS_CERT or NATS_KEY is invalid: {error}") from None
    return found


async def connect_worker(connection: Bus, settings: Settings) -> None:
    """Waits for the server for as long as it takes, now and after any outage."""
    last_complaint = ""

    async def on_error(error: Exception) -> None:
        nonlocal last_complaint
        if repr(error) != last_complaint:
            last_complaint = repr(error)
            log.warning("nats.error", cause=str(error) or type(error).__name__)

    await connection.connect(
        **options(settings),
        name="workreg-worker",
        error_cb=on_error,
        max_reconnect_attempts=-1,
        reconnect_time_wait=1,
        ping_interval=5,
        drain_timeout=10,
    )


async def connect_once(settings: Settings, **overrides: Any) -> Bus:
    """For a command: says at once why the server cannot be reached."""
    causes: list[Exception] = []

    async def on_error(error: Exception) -> None:
        causes.append(error)

    connection = Bus()
    try:
        await connection.connect(
            **(options(settings) | overrides),
            name="workreg-server",
            error_cb=on_error,
            allow_reconnect=False,
            max_reconnect_attempts=1,
            reconnect_time_wait=0,
        )
    except (nats.errors.Error, OSError, TimeoutError) as error:
        await connection.close()
        cause = causes[0] if causes else error
        raise Failure(f"NATS cannot be reached at NATS_URL: {str(cause) or type(cause).__name__}") from None
    return connection
