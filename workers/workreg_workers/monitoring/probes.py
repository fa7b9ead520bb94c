"""Serves `/livez`, `/readyz` and `/metrics` on the worker's event loop, so that a stuck loop fails them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from workreg_workers.runtime import http_server

Problems = Callable[[], list[str]]


@asynccontextmanager
async def serving(address: tuple[str, int], fatal: Problems, unready: Problems) -> AsyncIterator[int]:
    """Yields the port. A `fatal` problem fails both probes, and an `unready` one fails only `/readyz`."""

    def page(path: str) -> Response:
        if path == "/metrics":
            return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
        if path not in ("/livez", "/readyz"):
            return PlainTextResponse("there are /livez, /readyz and /metrics\n", 404)
        problems = fatal() + unready() if path == "/readyz" else fatal()
        return PlainTextResponse("\n".join(problems or ["ok"]) + "\n", 503 if problems else 200)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        await page(scope["path"])(scope, receive, send)

    listener = http_server.listen("WORKREG_METRICS_LISTEN", *address)
    async with http_server.serving(app, listener):
        yield listener.getsockname()[1]
