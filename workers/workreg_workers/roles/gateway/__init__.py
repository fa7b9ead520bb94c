"""The `gateway` role serves the HTTP API, its event streams and the board."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from workreg_workers.role import Role
from workreg_workers.roles.gateway import api, board, sign_in
from workreg_workers.roles.gateway.authentication import Authenticator
from workreg_workers.roles.gateway.bodies import error_response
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


def role(services: Services) -> Role:
    return Role(server=_serving(services))


@asynccontextmanager
async def _serving(services: Services) -> AsyncIterator[None]:
    """Serves until the block ends, and then answers the open requests and ends the event streams."""
    authenticator, forwarder = Authenticator(services), Forwarder(services.bus)
    streams = Streams(services.bus, authenticator, forwarder)
    app = _application(
        [
            *api.handlers(authenticator, forwarder, streams),
            *board.handlers(services, authenticator),
            *sign_in.handlers(services, authenticator),
        ]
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


def _application(routes: list[Route]) -> ASGIApp:
    for route in routes:  # A program that previews a one-time link with HEAD must not spend it.
        route.methods = set(route.methods or ()) - {"HEAD"}
    app = Starlette(
        routes=routes,
        exception_handlers={HTTPException: error_response},
        # Among `exception_handlers`, this handler would answer, and the connection would then be cut.
        middleware=[Middleware(ExceptionMiddleware, handlers={Exception: error_response})],
    )

    async def without_extra_slashes(scope: Scope, receive: Receive, send: Send) -> None:
        """A proxy may double a slash. Starlette's redirect for a final one would lose the proxy's prefix."""
        scope["path"] = "/" + "/".join(filter(None, scope["path"].split("/")))
        await app(scope, receive, send)

    return without_extra_slashes
