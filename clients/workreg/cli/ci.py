"""The commands `sync` and `gate`, which CI runs."""

import asyncio
import os
import traceback
from fnmatch import fnmatchcase
from pathlib import Path

import click

from workreg.advice.groups import grouped
from workreg.advice.text import counted, quoted
from workreg.branches import github, items, remote
from workreg.branches.branch import Branch
from workreg.branches.gate import ask, exit_status, refresh
from workreg.cli import cwd, output
from workreg.cli.base import (
    EXPECTED,
    RISKS,
    Failure,
    connect,
    json_option,
    policy_for_ci,
    repo_option,
    workreg,
)
from workreg.git.checkout import Checkout
from workreg.git.command import GitError
from workreg.git.repository import Repository
from workreg_contracts.views import HostPolicy, Risk


@workreg.command()
@click.option(
    "--source",
    type=click.Choice(["github", "git"]),
    help="Open pull requests, or recent unmerged branches. Default: github where `gh` can be used.",
)
@click.option(
    "--days", type=click.FloatRange(0), default=14, show_default=True, help="What counts as recent."
)
@click.option("--exclude", metavar="GLOB", multiple=True, help="Branches to leave out, such as 'release/*'.")
@click.option("--no-fetch", is_flag=True, help="Use the remote's branches as this clone has them.")
@repo_option
@json_option
async def sync(
    source: str | None, days: float, exclude: tuple[str, ...], no_fetch: bool, repo: str | None, as_json: bool
) -> None:
    """Keep an item for each open pull request or unmerged branch.

    Run it on a schedule, at least daily, with a key that has the role ci.
    """
    repository = Repository(Path())
    repo = repo or repository.name
    async with connect() as client:
        policy = await policy_for_ci(client, "sync")
        unread: list[str] = []
        if from_github := source == "github" or (source is None and github.is_usable(repo)):
            branches = await asyncio.to_thread(github.open_pulls, repository, repo, policy)
        else:
            branches, unread = await asyncio.to_thread(
                _remote_branches, repository, days, policy, not no_fetch
            )
        branches = [b for b in branches if not any(fnmatchcase(b.name, pattern) for pattern in exclude)]
        done: dict[str, list[str]] = {"declared": [], "kept": [], "finished": []}
        async for outcome, name, notes in items.sync(client, repo, branches, unread, from_github=from_github):
            done[outcome].append(name)
            for note in notes:
                output.note(f"{quoted(name)}: {note}")
            if outcome != "kept" and not as_json:
                output.line(f"{outcome} {quoted(name)}")
    if as_json:
        output.as_json(done)
    else:
        output.line(f"{repo}: " + ", ".join(f"{len(names)} {outcome}" for outcome, names in done.items()))


def _remote_branches(
    repository: Repository, days: float, policy: HostPolicy, fetch: bool
) -> tuple[list[Branch], list[str]]:
    """Returns the unmerged branches, and the names of those that cannot be read."""
    fetched = False
    if fetch:
        try:
            repository, fetched = remote.fetch(repository), True
        except GitError as error:
            output.note(f"the branches are as of the last fetch, since this one failed: {error}")
    if not (fetched or remote.has_every_branch(repository)):
        raise Failure("this clone is shallow or has only some branches; fetch them all first")
    branches, unread = remote.unmerged(repository, days, policy)
    for name, cause in unread.items():
        output.note(f"{quoted(name)} is left out: {cause}")
    return branches, list(unread)


@workreg.command()
@click.option("--branch", metavar="NAME", help="Default: GITHUB_HEAD_REF, else the current branch.")
@click.option("--base", metavar="NAME", help="The branch that it will merge into, if git cannot tell.")
@click.option("--min-risk", type=RISKS, default="medium", show_default=True)
@repo_option
@json_option
async def gate(branch: str | None, base: str | None, min_risk: Risk, repo: str | None, as_json: bool) -> None:
    """Fail while a branch has an unacknowledged overlap.

    It exits with 1 if it has, 0 if it has none, and 2 if it could not tell.
    """
    try:
        in_actions = os.environ.get("GITHUB_HEAD_REF")
        branch = branch or in_actions or Checkout.at().branch()
        if branch is None:
            raise Failure("HEAD is detached; name the branch with --branch")
        base = base or (os.environ.get("GITHUB_BASE_REF") if branch == in_actions else None)
        async with connect() as client:
            me = await client.whoami()
            repo, names = repo or Repository(Path()).name, [branch]
            if "ci" in me.roles:
                names = await refresh(client, repo, branch, base, me.policy, output.note)
            reply = await ask(client, repo, names, min_risk)
    except (*EXPECTED, Failure):
        raise
    except Exception as error:  # A crash would exit with 1, which means "unacknowledged".
        traceback.print_exc()
        raise Failure(f"the gate could not tell: {type(error).__name__}") from None
    if as_json:
        output.as_json(reply)
    else:
        waiting = [overlap for overlap in reply.overlaps if not overlap.acknowledged]
        verdicts = {
            "clear": f"has no unacknowledged overlap of {min_risk} risk or more",
            "unacknowledged": f"has {counted(len({each.id for each in waiting}), 'unacknowledged overlap')}",
            "unknown": "has no live item to tell by; `workreg start` or a ci key makes one",
        }
        unfamiliar = f"has the state {quoted(reply.state)}, which this client does not know; upgrade it"
        output.line(f"The branch {quoted(branch)} {verdicts.get(reply.state, unfamiliar)}.")
        output.warnings(grouped(waiting), cwd.local_names(me.policy), with_ack=True)
        output.not_compared(reply.not_compared)
    click.get_current_context().exit(exit_status(reply.state))
