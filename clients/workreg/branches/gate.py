"""Asking the gate about a branch. For CI, the branch's item is first brought up to date from the clone."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec.structs import astuple

from workreg.branches import items, remote
from workreg.branches.branch import Branch, from_git
from workreg.branches.forges.forge import Pull
from workreg.branches.job import Job
from workreg.client import Client
from workreg.git.command import GitError
from workreg.git.repository import Repository
from workreg.work.predecessors import branch_label
from workreg_contracts.replies import GateReply
from workreg_contracts.views import HostPolicy, NotCompared, Risk


def exit_status(state: str) -> int:
    """Returns 2 for `unknown`, and also for any state that a later release adds."""
    return {"clear": 0, "unacknowledged": 1}.get(state, 2)


async def name_of(client: Client, repo: str, pull: Pull) -> str:
    """Returns the name that `sync` has given to the pull request's item, or would give."""
    if not pull.fork:
        return pull.branch
    namesakes = await client.items(repo=repo, branch=branch_label(pull.branch))
    is_taken = any(item.kind == "branch" and item.work_item_url != pull.url for item in namesakes)
    is_long = await client.items(repo=repo, branch=branch_label(pull.name(ambiguous=True)))
    is_a_target = pull.branch in (pull.target, Repository(Path()).default_branch)
    return pull.name(ambiguous=is_taken or bool(is_long) or is_a_target)


async def name_of_number(client: Client, repo: str, number: int) -> str | None:
    found = (item for item in await client.items(repo=repo) if item.kind == "branch")
    return next((item.branch for item in found if items.pull_number(item) == number), None)


async def refresh(
    client: Client,
    repo: str,
    job: Job,
    policy: HostPolicy,
    notify: Callable[[str], None],
) -> list[str]:
    """Updates the items of the branch and of those that it seems stacked on, and returns all their names.

    If the branch is not really stacked, the commits that it shares with the others merge with it.
    """
    names: list[str] = []
    following = job.branch
    while following and following not in names:
        names.append(following)
        branch = await asyncio.to_thread(_branch_here, following, job, policy)
        known = await items.own(client, repo, following)
        for note in await items.keep(client, repo, branch, known.get(branch_label(following), [])):
            notify(note)
        following = branch.seems_stacked_on
    return names


async def ask(client: Client, repo: str, names: list[str], min_risk: Risk) -> GateReply:
    """Returns the worst of the branches' states, with all of their overlaps."""
    replies = [await client.gate(repo, branch_label(name) or name, min_risk=min_risk) for name in names]
    state = max((reply.state for reply in replies), key=exit_status)
    found = [overlap for reply in replies for overlap in reply.overlaps]
    counts = [astuple(reply.not_compared) for reply in replies if reply.not_compared]
    not_compared = NotCompared(*map(sum, zip(*counts, strict=True))) or None
    return GateReply(state, found, any(reply.truncated for reply in replies), not_compared)


def _branch_here(name: str, job: Job, policy: HostPolicy) -> Branch:
    """Reads the commit under test if it is the branch's, or else the remote's copy, or else the local one."""
    repository, base = Repository(Path()), job.target
    is_tested = name == job.branch and job.in_ci
    pull = job.pull if is_tested else None
    with suppress(GitError):  # What is still missing afterwards is reported below.
        if is_tested and (repository.is_shallow or not repository.refs_of(base or repository.default_branch)):
            repository = remote.fetch(repository)
        if pull:
            remote.fetch_heads(repository, [pull])
    if base and not repository.refs_of(base):
        raise GitError(f"the branch {base} is not in this clone; check out with `fetch-depth: 0`")
    if pull:  # Under `pull_request_target`, what is checked out is the target.
        tip = repository.commit(pull.head)
    elif (
        is_tested or repository.git("symbolic-ref", "--quiet", "HEAD", may_fail=True) == f"refs/heads/{name}"
    ):
        tip = repository.commit("HEAD")
    else:
        tip = next(iter(repository.refs_of(name).values()), None)
    if tip is None:
        raise GitError(f"the branch {name} is not in this clone; fetch it")
    branch = from_git(repository, name, tip, policy, base)
    return (
        replace(branch, author=pull.author or branch.author, title=pull.title, url=pull.url)
        if pull
        else branch
    )
