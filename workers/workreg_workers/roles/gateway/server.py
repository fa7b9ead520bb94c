"""Builds the gateway's application and serves it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar

from workreg_contracts import limits
from workreg_workers.roles.gateway import api, board, sign_in
from workreg_workers.roles.gateway.authentication import Authenticator
from workreg_workers.roles.gateway.forwarding import Forwarder
from workreg_workers.roles.gateway.streams import Streams
from workreg_workers.runtime import http_server
from workreg_workers.services import Services

_CONNECTIONS = 4_000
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


@asynccontextmanager
async def serving(services: Services) -> AsyncIterator[None]:
    """Serves until the block ends, and then answers the open requests and ends the event streams."""
    authenticator, forwarder = Authenticator(services), Forwarder(services.bus)
    streams = Streams(services.bus, authenticator, forwarder)
    app = Litestar(
        [
            *api.handlers(authenticator, forwarder, streams),
            *board.handlers(services, authenticator),
            *sign_in.handlers(services, authenticator),
        ],
        exception_handlers={Exception: api.error_response},
        request_max_body_size=limits.MESSAGE_BYTES,
        openapi_config=None,
        logging_config=None,
    )
    await forwarder.start()
    # Several gateways on one machine share the port.
    listener = http_server.listen("WORKREG_HTTP_LISTEN", *services.settings.http_listen, reuse_port=True)
    async with http_server.serving(
        app, listener, headers=_HEADERS, limit_concurrency=_CONNECTIONS, timeout_keep_alive=75
    ) as server:
        try:
            yield
        finally:
            server.should_exit = True  # Stop accepting first, or the streams' readers would connect again.
            await streams.close()
