"""The SDK for programs that have no event loop. It runs one in a thread of its own."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec, Self, TypeVar, Unpack

from workreg.connection.profiles import ProfileSource
from workreg.sdk.client import Client, WorkOptions
from workreg.sdk.work.keeper import Work
from workreg_contracts.replies import CheckReply
from workreg_contracts.views import ItemHead, Outcome, Overlap

P = ParamSpec("P")
T = TypeVar("T")


class BlockingClient:
    """The counterpart of `Client` for use with a plain `with`."""

    def __init__(self, profile: ProfileSource = None, *, timeout: float = 5.0) -> None:
        self._client = Client(profile, timeout=timeout)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="workreg", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._loop.is_closed():
            self.call(Client.close)
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def call(self, operation: Callable[[Client], Awaitable[T]]) -> T:
        """Runs any method of `Client` and returns its result, as in `call(lambda client: client.items())`."""

        async def run() -> T:
            return await operation(self._client)

        if threading.current_thread() is self._thread:
            raise RuntimeError("this would wait for the thread that it runs on")
        return asyncio.run_coroutine_threadsafe(run(), self._loop).result()

    def _on_its_thread(self, function: Callable[[], T]) -> T:
        async def run(_: Client) -> T:
            return function()

        return function() if threading.current_thread() is self._thread else self.call(run)

    @contextmanager
    def work(self, repo: str | None = None, **options: Unpack[WorkOptions]) -> Iterator["BlockingWork"]:
        """Does what `Client.work` does. `on_overlap` is called on the client's thread."""
        block = self._client.work(repo, **options)
        work = self.call(lambda _: block.__aenter__())
        try:
            yield BlockingWork(self, work)
        finally:
            self.call(lambda _: block.__aexit__(None, None, None))


def _forwarded(method: Callable[Concatenate[Work, P], T]) -> Callable[Concatenate["BlockingWork", P], T]:
    def forward(self: "BlockingWork", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._client._on_its_thread(lambda: method(self._work, *args, **kwargs))

    forward.__doc__ = method.__doc__
    return forward


class BlockingWork:
    """The counterpart of `Work`, whose methods block instead of being awaited."""

    def __init__(self, client: BlockingClient, work: Work) -> None:
        self._client = client
        self._work = work

    touch = _forwarded(Work.touch)
    update = _forwarded(Work.update)
    pause = _forwarded(Work.pause)
    resume = _forwarded(Work.resume)
    advice = _forwarded(Work.advice)

    def checked(self, timeout: float = 2.0) -> CheckReply | None:
        return self._client.call(lambda _: self._work.checked(timeout))

    def synced(self, timeout: float = 2.0) -> bool:
        return self._client.call(lambda _: self._work.synced(timeout))

    @property
    def item(self) -> ItemHead | None:
        return self._work.item

    @property
    def overlaps(self) -> list[Overlap] | None:
        return self._client._on_its_thread(lambda: self._work.overlaps)

    @property
    def notes(self) -> list[str]:
        return self._work.notes

    @property
    def outcome(self) -> Outcome | None:
        return self._work.outcome

    @outcome.setter
    def outcome(self, outcome: Outcome | None) -> None:
        self._work.outcome = outcome

    @property
    def problem(self) -> Exception | None:
        return self._work.problem
