"""Having repositories take turns, so that a huge one does not starve a small one."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextvars import Context

import structlog

log = structlog.get_logger()

Repo = tuple[str, str]
"""An organisation and one of its repositories."""

_AT_ONCE = 4
_AT_ONCE_FOR_AN_ORG = 2


class RepoQueue:
    """`serve` returns whether the repository needs another turn. A repository has one turn at a time."""

    def __init__(self, serve: Callable[[Repo], Awaitable[bool]]) -> None:
        self.running: dict[Repo, asyncio.Task[None]] = {}
        self._serve = serve
        self._waiting: dict[Repo, None] = {}

    def add(self, repos: list[Repo]) -> None:
        self._waiting |= dict.fromkeys(repos)
        busy = Counter(org for org, _ in self.running)
        for repo in list(self._waiting):
            if len(self.running) == _AT_ONCE:
                break
            if repo not in self.running and busy[repo[0]] < _AT_ONCE_FOR_AN_ORG:
                del self._waiting[repo]
                busy[repo[0]] += 1
                self.running[repo] = asyncio.create_task(self._take_turn(repo), context=Context())

    async def _take_turn(self, repo: Repo) -> None:
        has_more = False
        try:
            has_more = await self._serve(repo)
        except Exception as error:
            log.warning("overlap.retrying", org=repo[0], exc_info=error)
        del self.running[repo]
        self.add([repo] if has_more else [])
