"""Serves `/livez`, `/readyz` and `/metrics` on the worker's event loop, so that a stuck loop fails them."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from workreg_workers.runtime import http_server

Problems = Callable[[], list[str]]


@asynccontextmanager
async def serving(address: tuple[str, int], fatal: Problems, unready: Problems) -> AsyncIterator[int]:
    """Yields the port. A `fatal` problem fails both probes, and an `unready` one fails only `/readyz`."""

    def page(path: str) -> tuple[int, str, bytes]:
        if path == "/metrics":
            return 200, CONTENT_TYPE_LATEST, generate_latest()
        if path not in ("/livez", "/readyz"):
            return 404, "text/plain", b"there are /livez, /readyz and /metrics\n"
        problems = fatal() + unready() if path == "/readyz" else fatal()
        return 503 if problems else 200, "text/plain", ("\n".join(problems or ["ok"]) + "\n").encode()

    async def app(scope: dict[str, Any], _receive: Any, send: Any) -> None:
        status, media_type, body = page(scope["path"])
        headers = [(b"content-type", media_type.encode()), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    listener = http_server.listen("WORKREG_METRICS_LISTEN", *address)
    async with http_server.serving(app, listener):
        yield listener.getsockname()[1]
