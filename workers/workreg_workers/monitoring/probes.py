"""`/livez`, `/readyz` and `/metrics`. They are served on the event loop, so a stuck loop fails them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from workreg_workers.failure import Failure

Problems = Callable[[], list[str]]


@asynccontextmanager
async def serving(address: tuple[str, int], fatal: Problems, unready: Problems) -> AsyncIterator[int]:
    """Gives the port. Only a restart mends a `fatal` problem."""

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, asyncio.LimitOverrunError):
            async with asyncio.timeout(5):
                words = (await reader.readuntil(b"\r\n\r\n")).split(b" ", 2)
                status, kind, body = _page(words[1].partition(b"?")[0] if words[2:] else b"", fatal, unready)
                head = f"HTTP/1.0 {status}\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
                writer.write(head.encode() + body)
                await writer.drain()
        writer.close()

    try:
        server = await asyncio.start_server(answer, *address)
    except OSError as error:
        raise Failure(f"WORKREG_METRICS_LISTEN cannot be used: {error.strerror}") from None
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()


def _page(path: bytes, fatal: Problems, unready: Problems) -> tuple[str, str, bytes]:
    if path == b"/metrics":
        return "200 OK", CONTENT_TYPE_LATEST, generate_latest()
    if path not in (b"/livez", b"/readyz"):
        return "404 Not Found", "text/plain", b"there are /livez, /readyz and /metrics\n"
    problems = fatal() + (unready() if path == b"/readyz" else [])
    return (
        "503 Service Unavailable" if problems else "200 OK",
        "text/plain",
        "\n".join([*(problems or ["ok"]), ""]).encode(),
    )
