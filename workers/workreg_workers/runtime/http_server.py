"""Serves an ASGI application on the worker's own event loop, for the gateway and for the probes."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from typing import Any

import uvicorn

from workreg_workers.failure import Failure

_STALLED_MILLISECONDS = 30_000


class _UvicornServer(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Leaves signals to the worker, which stops its parts in order."""
        return nullcontext()


def listen(setting: str, host: str, port: int, *, reuse_port: bool = False) -> socket.socket:
    """`setting` names the variable that gave the address, for the error message."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, reuse_port=reuse_port, backlog=1_024)
    except OSError as error:
        raise Failure(f"{setting}: {host}:{port} cannot be used: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # This disconnects a client that has stopped reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_MILLISECONDS)
    return listener


@asynccontextmanager
async def serving(app: Any, listener: socket.socket, **options: Any) -> AsyncIterator[uvicorn.Server]:
    """Serves until the block ends, and then finishes the open requests. `options` are uvicorn's."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,  # A URL can hold a file's path or the code of a sign-in link.
        server_header=False,
        timeout_graceful_shutdown=10,
        **options,
    )
    server = _UvicornServer(config)
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield server
    finally:
        server.should_exit = True
        await running
