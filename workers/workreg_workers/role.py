"""What a role asks of the worker that runs it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field

from workreg_workers.bus.waking import Waker
from workreg_workers.runtime.background import Chore, Jobs
from workreg_workers.services import Handlers


@dataclass(frozen=True, kw_only=True)
class Role:
    """A role has any of these parts.

    `handlers` answer operations. `chores` and `jobs` run from the moment that the database is usable, and
    other workers can add those jobs that come with a waker. `drain` finishes whatever else the role has taken
    on. `server` listens on a port for as long as the worker takes requests.
    """

    handlers: Handlers = field(default_factory=dict)
    chores: Sequence[Chore] = ()
    jobs: Mapping[Jobs, Waker | None] = field(default_factory=dict)
    drain: Callable[[], Awaitable[None]] | None = None
    server: AbstractAsyncContextManager[None] | None = None
