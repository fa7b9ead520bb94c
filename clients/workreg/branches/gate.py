"""Asking the gate about a branch. For CI, the branch's item is first brought up to date from the clone."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from workreg.branches import items
from workreg.branches.branch import Branch, from_git
from workreg.client import Client
from workreg.git.command import GitError
from workreg.git.repository import Repository
from workreg.work.predecessors import branch_label
from workreg_contracts.replies import GateReply
from workreg_contracts.views import HostPolicy, Risk

EXIT_STATUS = {"clear": 0, "unacknowledged": 1, "unknown": 2}


async def refresh(
    client: Client, repo: str, name: str, base: str | None, policy: HostPolicy, tell: Callable[[str], None]
) -> list[str]:
    """Returns the branch, and those that it seems stacked on: if that guess is wrong, they merge with it."""
    names: list[str] = []
    following: str | None = name
    while following and following not in names:
        names.append(following)
        branch = await asyncio.to_thread(_branch_here, following, base, policy)
        known = await items.own(client, repo, following)
        for note in await items.keep(client, repo, branch, known.get(branch_label(following), [])):
            tell(note)
        following = branch.seems_stacked_on
    return names


async def ask(client: Client, repo: str, names: list[str], min_risk: Risk) -> GateReply:
    """The worst of the branches' states, with all their overlaps."""
    replies = [await client.gate(repo, branch_label(name) or name, min_risk=min_risk) for name in names]
    state = max((reply.state for reply in replies), key=EXIT_STATUS.__getitem__)
    found = [overlap for reply in replies for overlap in reply.overlaps]
    return GateReply(state, found, any(reply.truncated for reply in replies))


def _branch_here(name: str, base: str | None, policy: HostPolicy) -> Branch:
    """The commit under test if that is the branch's, otherwise the remote's copy, otherwise the local one."""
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
