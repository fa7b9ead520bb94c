"""`Client`, where a program that uses the SDK starts, and the `async with` block of `Client.work`."""

import asyncio
import math
import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, nullcontext, suppress
from typing import TypedDict, Unpack

from msgspec.structs import replace

from workreg.checkout.git.checkout import Checkout, Snapshot
from workreg.checkout.git.command import GitError
from workreg.checkout.git.file_areas import file_areas, spelled
from workreg.findings.merges import TrialMerges
from workreg.findings.sides import Side
from workreg.sdk.api import Api, Areas, as_areas
from workreg.sdk.work import predecessors
from workreg.sdk.work.keeper import Work
from workreg.sdk.work.unmerged import LeftBranch, outcome_of, still_unmerged
from workreg.sdk.work.watcher import CheckoutWatcher, observe
from workreg.sdk.work.writer import ItemFields, Origin
from workreg_contracts.requests import AgentLabel, Declare
from workreg_contracts.views import HostPolicy, Overlap

# The first write and the last one wait this long for the changed names.
_FIRST_NAMES_SECONDS, _LAST_NAMES_SECONDS = 0.5, 5


class WorkOptions(TypedDict, total=False):
    """`worktree` is a folder in a git checkout, which then gives the branch, stack and observed areas."""

    worktree: str | os.PathLike[str] | None
    branch: str | None
    base_commit: str | None
    target: str | None
    built_on: Sequence[str]
    intent: str | None
    agent: str | None
    app: str | None
    work_item_url: str | None
    parent_id: str | None
    declared_areas: Areas
    observed_areas: Areas
    on_overlap: Callable[[Overlap], object] | None


@asynccontextmanager
async def _block(client: Api, repo: str | None, options: WorkOptions) -> AsyncIterator[Work]:
    if unknown := options.keys() - WorkOptions.__annotations__.keys():
        raise TypeError(f"work() got an unexpected keyword argument {min(unknown)!r}")
    content = ItemFields(
        branch=options.get("branch"),
        base_commit=options.get("base_commit"),
        target=options.get("target"),
        built_on=tuple(options.get("built_on", ())),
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
    client: Api, checkout: Checkout, identity: Declare, content: ItemFields, options: WorkOptions
) -> AsyncIterator[Work]:
    watcher, merges = CheckoutWatcher(checkout.root), TrialMerges(HostPolicy())
    await watcher.refresh()
    if (first := watcher.snapshot) is None:
        raise GitError(str(watcher.problem))

    async def catch_up(
        policy: HostPolicy | None, *, names_seconds: float = 0, promptly: bool = True
    ) -> Snapshot:
        await watcher.refresh()
        snapshot = watcher.snapshot or first
        areas = await watcher.areas(snapshot, snapshot.files, policy, promptly=promptly)
        if names_seconds:
            await watcher.names.settled(names_seconds)
        observe(work, snapshot, areas, watcher.names.within(areas))
        if policy and (side := Side.of_worktree(snapshot, math.inf, watcher.names.found)):
            merges.policy = policy
            work.trials = await asyncio.to_thread(merges.of, side, ())
        return snapshot

    async def follow() -> None:
        while True:
            await watcher.wait()
            await catch_up(await client.policy.recent())

    async def origin() -> Origin:
        # This runs before the first write, which therefore has symbols unless very many files are changed.
        await catch_up(await client.policy.fetch(), names_seconds=_FIRST_NAMES_SECONDS)
        if identity.parent_id:
            return Origin()
        return await predecessors.origin(client, checkout, first, options.get("agent"), None)

    key = predecessors.key_prefix(checkout, client.profile.principal, resident=False)
    identity = replace(identity, repo=identity.repo or first.repo, idempotency_key=key)
    work = Work(client, identity, content, origin=origin, on_overlap=options.get("on_overlap"))
    work.local_names = watcher.local_name
    observe(work, first, file_areas(first.files))
    following = asyncio.create_task(follow())
    try:
        yield work
    finally:
        watcher.close()
        following.cancel()
        await asyncio.wait([following])
        watcher.request_read(at_once=True)
        with closing(watcher):
            policy = client.policy.last or await client.policy.recent()
            last = await catch_up(policy, names_seconds=_LAST_NAMES_SECONDS, promptly=False)
        with suppress(GitError):
            unmerged = await asyncio.to_thread(still_unmerged, LeftBranch.of(checkout, last))
            if unmerged.files:
                work.pause()
            elif work.outcome is None:
                files = list(map(spelled, last.files))
                work.outcome = await asyncio.to_thread(outcome_of, unmerged.leftover, files, 0)


class Client(Api):
    """A connection to the registry, for use with `async with`. It has every method of `Api`."""

    def work(
        self, repo: str | None = None, **options: Unpack[WorkOptions]
    ) -> AbstractAsyncContextManager[Work]:
        """Checks, declares, renews, updates and finishes an item for the length of an `async with` block.

        A failure of the registry never raises. With `worktree`, the item is paused rather than finished if
        the checkout has unmerged changes, and a later block resumes it.
        """
        return _block(self, repo, options)
