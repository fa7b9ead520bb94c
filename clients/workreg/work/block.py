"""The `async with` block of `Client.work`."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, TypedDict

from msgspec.structs import replace

from workreg.area_lists import Areas, as_areas
from workreg.git.checkout import Checkout
from workreg.git.command import GitError
from workreg.git.file_areas import file_areas
from workreg.work import predecessors, worktree
from workreg.work.keeper import Work
from workreg.work.writer import ItemFields, Origin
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
    content = ItemFields(
        branch=options.get("branch"),
        base_commit=options.get("base_commit"),
        intent=options.get("intent"),
        work_item_url=options.get("work_item_url"),
        declared_areas=tuple(as_areas(options.get("declared_areas", ()))),
        observed_areas=tuple(as_areas(options.get("observed_areas", ()))),
    )
    agent, parent_id = options.get("agent"), options.get("parent_id")
    identity = Declare(
        repo or "", "", agent=AgentLabel(agent, options.get("app")) if agent else None, parent_id=parent_id
    )
    keeping: AbstractAsyncContextManager[Work]
    if (folder := options.get("worktree")) is not None:
        keeping = _in_a_checkout(
            client, await asyncio.to_thread(Checkout.at, folder), identity, content, options
        )
    elif repo is None:
        raise TypeError("work() needs a repository or a worktree")
    else:
        keeping = nullcontext(Work(client, identity, content, on_overlap=options.get("on_overlap")))
    work = None
    try:
        async with keeping as work:
            yield work
    finally:
        if work:
            work.leave()
            await work.left()


@asynccontextmanager
async def _in_a_checkout(
    client: "Client", checkout: Checkout, identity: Declare, content: ItemFields, options: WorkOptions
) -> AsyncIterator[Work]:
    follower = worktree.Follower(checkout)
    snapshot, _ = await worktree.look(checkout)

    async def origin() -> Origin:
        """It comes before the first write, which so has symbols and not whole files."""
        with suppress(GitError):
            await follower.catch_up(work, await client.policy.fetch())
        if identity.parent_id:
            return Origin()
        return await predecessors.origin(client, checkout, snapshot, options.get("agent"), None)

    key = predecessors.key_prefix(checkout, client.profile.principal, resident=False)
    identity = replace(identity, repo=identity.repo or snapshot.repo, idempotency_key=key)
    work = Work(client, identity, content, origin=origin, on_overlap=options.get("on_overlap"))
    work.local_names = follower.reader.local_name
    worktree.observe(work, snapshot, file_areas(snapshot.files))
    following = asyncio.create_task(follower.follow(work, client.policy))
    try:
        yield work
    finally:
        following.cancel()
        await follower.pause_if_unmerged(work, client.policy.last or await client.policy.lately())
