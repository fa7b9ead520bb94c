"""Asking the gate about a branch. For CI, the branch's item is first brought up to date from the clone."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import astuple

from workreg.branches import items
from workreg.branches.branch import Branch, from_git
from workreg.client import Client
from workreg.git.command import GitError
from workreg.git.repository import Repository
from workreg.work.predecessors import branch_label
from workreg_contracts.replies import GateReply
from workreg_contracts.views import HostPolicy, NotCompared, Risk


def exit_status(state: str) -> int:
    """Returns 2 for `unknown`, and also for any state that a later release adds."""
    return {"clear": 0, "unacknowledged": 1}.get(state, 2)


async def refresh(
    client: Client, repo: str, name: str, base: str | None, policy: HostPolicy, notify: Callable[[str], None]
) -> list[str]:
    """Updates the items of the branch and of those that it seems stacked on, and returns all their names.

    If the branch is not really stacked, the commits that it shares with the others merge with it.
    """
    names: list[str] = []
    following: str | None = name
    while following and following not in names:
        names.append(following)
        branch = await asyncio.to_thread(_branch_here, following, base, policy)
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


def _branch_here(name: str, base: str | None, policy: HostPolicy) -> Branch:
    """Reads the commit under test if it is the branch's, or else the remote's copy, or else the local one."""
    repository = Repository(Path())
    if base and not repository.refs_of(base):
        raise GitError(f"the branch {base} is not in this clone; check out with `fetch-depth: 0`")
    current = repository.git("symbolic-ref", "--quiet", "HEAD", may_fail=True)
    under_test = (
        current == f"refs/heads/{name}" or os.environ.get("GITHUB_HEAD_REF") == name.rpartition(":")[2]
    )
    tip = repository.commit("HEAD") if under_test else next(iter(repository.refs_of(name).values()), None)
    if tip is None:
        raise GitError(f"the branch {name} is not in this clone; fetch it")
    return from_git(repository, name, tip, policy, base)
