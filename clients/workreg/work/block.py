"""The `async with` block of `Client.work`."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, TypedDict

from workreg.area_lists import Areas, as_areas
from workreg.git.checkout import Checkout
from workreg.work import succession, worktree
from workreg.work.keeper import Work
from workreg.work.writer import Content
from workreg_contracts.requests import AgentLabel, Declare
from workreg_contracts.views import Overlap

if TYPE_CHECKING:
    from workreg.client import Client


class WorkOptions(TypedDict, total=False):
    """`worktree` is a folder in a git checkout, which then gives the branch, base and observed areas."""

    worktree: str | os.PathLike[str] | None
    branch: str | None
    base_commit: str | None
    intent: str | None
    agent: str | None
    app: str | None
    work_item_url: str | None
    parent_id: str | None
    declared_areas: Areas
    observed_areas: Areas
    on_overlap: Callable[[Overlap], object] | None


@asynccontextmanager
async def block(client: "Client", repo: str | None, options: WorkOptions) -> AsyncIterator[Work]:
    if unknown := options.keys() - WorkOptions.__annotations__.keys():
        raise TypeError(f"work() got an unexpected keyword argument {min(unknown)!r}")
    content = Content(
        branch=options.get("branch"),
        base_commit=options.get("base_commit"),
        intent=options.get("intent"),
        work_item_url=options.get("work_item_url"),
        declared_areas=tuple(as_areas(options.get("declared_areas", ()))),
        observed_areas=tuple(as_areas(options.get("observed_areas", ()))),
    )
    agent, parent_id = options.get("agent"), options.get("parent_id")
    checkout, key, origin = None, "", None
    if (folder := options.get("worktree")) is not None:
        checkout = await asyncio.to_thread(Checkout.at, folder)
        snapshot, _ = await worktree.look(checkout)
        repo = repo or snapshot.repo
        key = succession.key_prefix(checkout, client.profile.principal, resident=False)
        origin = None if parent_id else partial(succession.origin, client, checkout, snapshot, agent, None)
    if repo is None:
        raise TypeError("work() needs a repository or a worktree")
    label = AgentLabel(agent, options.get("app")) if agent else None
    identity = Declare(repo, key, agent=label, parent_id=parent_id)
    work = Work(client, identity, content, origin=origin, on_overlap=options.get("on_overlap"))
    if checkout:
        worktree.observe(work, snapshot, snapshot.files)
        following = asyncio.create_task(worktree.follow(work, checkout))
    try:
        yield work
    finally:
        if checkout:
            following.cancel()
            await worktree.pause_if_unmerged(work, checkout)
        work.leave()
        await work.left()
