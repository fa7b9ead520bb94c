"""What a role asks of the worker that runs it."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field

from workreg_workers.bus import stream
from workreg_workers.services import Handlers


@dataclass(frozen=True, kw_only=True)
class Role:
    """A role has any of these parts.

    `handlers` answer operations, and `consumers` take notices from JetStream. `loop` runs from the moment
    that the database is usable until the worker stops, and `drain` lets it finish what it has taken on.
    `server` listens on a port for as long as the worker takes requests.
    """

    handlers: Handlers = field(default_factory=dict)
    consumers: Mapping[stream.Queue, stream.Handler] = field(default_factory=dict)
    loop: Callable[[], Awaitable[None]] | None = None
    drain: Callable[[], Awaitable[None]] | None = None
    server: AbstractAsyncContextManager[None] | None = None
    publishes_notices: bool = False
