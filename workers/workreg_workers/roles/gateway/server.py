"""The gateway's application and its listening socket."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext

import uvicorn
from litestar import Litestar

from workreg_contracts import limits
from workreg_workers.failure import Failure
from workreg_workers.roles.gateway import api, board, openapi
from workreg_workers.roles.gateway.callers import Callers
from workreg_workers.roles.gateway.forwarding import Forwarder
from workreg_workers.roles.gateway.streams import Streams
from workreg_workers.services import Services

_CONNECTIONS = 4_000
_STALLED_MILLISECONDS = 30_000
_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),
    ("Cache-Control", "no-store"),
]


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """They are the worker's."""
        return nullcontext()


@asynccontextmanager
async def serving(services: Services) -> AsyncIterator[None]:
    """On leaving, it answers the requests that it has, and ends its event streams."""
    callers, forwarder = Callers(services), Forwarder(services.bus)
    streams = Streams(services.bus, callers, forwarder)
    app = Litestar(
        [*api.handlers(callers, forwarder, streams), *board.handlers(services, callers)],
        exception_handlers={Exception: api.failure},
        request_max_body_size=limits.MESSAGE_BYTES,
        openapi_config=openapi.CONFIG,
        logging_config=None,
    )
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,  # a URL can hold a path, or a link's code
        server_header=False,
        headers=_HEADERS,
        limit_concurrency=_CONNECTIONS,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=10,
    )
    await forwarder.start()
    server = _Server(config)
    running = asyncio.create_task(server.serve([_listen(*services.settings.http_listen)]))
    try:
        yield
    finally:
        server.should_exit = True
        await streams.close()
        await running


def _listen(host: str, port: int) -> socket.socket:
    """Several gateways on one machine share the port."""
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            reuse_port=True,
            backlog=1_024,
        )
    except OSError as error:
        raise Failure(f"WORKREG_HTTP_LISTEN: {host}:{port} cannot be used: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(
        socket, "TCP_USER_TIMEOUT"
    ):  # so that a reader who takes nothing more loses the connection too
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_MILLISECONDS)
    return listener
