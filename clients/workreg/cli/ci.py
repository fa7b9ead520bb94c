"""The commands `sync` and `gate`, which CI runs."""

import asyncio
import traceback
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

import click

from workreg.advice.groups import grouped
from workreg.advice.text import counted, quoted
from workreg.branches import items, job, pulls, remote
from workreg.branches.branch import Branch
from workreg.branches.comments import Commenter
from workreg.branches.forges.choice import default_source, forge_of
from workreg.branches.forges.forge import Pull
from workreg.branches.gate import ask, exit_status, name_of, name_of_number, refresh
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
from workreg.client import Client
from workreg.git.checkout import Checkout
from workreg.git.command import GitError
from workreg.git.repository import Repository
from workreg_contracts.replies import GateReply, WhoamiReply
from workreg_contracts.views import HostPolicy, Risk


@workreg.command()
@click.option(
    "--source",
    type=click.Choice(["github", "gitlab", "gitea", "git"]),
    help="A forge's open pull requests, or recent unmerged branches. Default: github where `gh` can be used.",
)
@click.option(
    "--days", type=click.FloatRange(0), default=14, show_default=True, help="What counts as recent."
)
@click.option("--exclude", metavar="GLOB", multiple=True, help="Branches to leave out, such as 'release/*'.")
@click.option("--no-fetch", is_flag=True, help="Use the remote's branches as this clone has them.")
@click.option("--comment", is_flag=True, help="Keep a comment and a commit status on each pull request.")
@click.option("--min-risk", type=RISKS, default="medium", show_default=True, help="What --comment reports.")
@click.option(
    "--server", metavar="URL", help="GitLab's or Gitea's address. Default: the job's or the remote's."
)
@repo_option
@json_option
async def sync(
    source: str | None,
    days: float,
    exclude: tuple[str, ...],
    no_fetch: bool,
    comment: bool,
    min_risk: Risk,
    server: str | None,
    repo: str | None,
    as_json: bool,
) -> None:
    """Keep an item for each open pull request or unmerged branch.

    Run it on a schedule, at least daily, with a key that has the role ci.
    """
    repository = Repository(Path())
    repo = repo or repository.name
    source = source or default_source(repo, comment=comment)
    if comment and source == "git":
        raise Failure("--comment needs pull requests; give --source github, gitlab or gitea")
    async with connect() as client:
        policy = await policy_for_ci(client, "sync")
        forge = None if source == "git" else forge_of(source, repository, repo, server)
        if forge:
            named = pulls.by_branch(await asyncio.to_thread(forge.pulls), repository.default_branch)
            wanted = {name: each for name, each in named.items() if not _is_among(name, exclude)}
            if wanted and not no_fetch:
                repository = await asyncio.to_thread(_with_heads, repository, wanted)
            branches, unread = await asyncio.to_thread(pulls.read, repository, forge, wanted, policy)
        else:
            branches, unread = await asyncio.to_thread(
                _remote_branches, repository, days, policy, not no_fetch
            )
            branches = [branch for branch in branches if not _is_among(branch.name, exclude)]
        for name, cause in unread.items():
            output.note(f"{quoted(name)} is left out: {cause}")
        done: dict[str, list[str]] = {"declared": [], "kept": [], "finished": []}
        async for outcome, name, notes in items.sync(client, repo, branches, list(unread), forge):
            done[outcome].append(name)
            for note in notes:
                output.note(f"{quoted(name)}: {note}")
            if outcome != "kept" and not as_json:
                output.line(f"{outcome} {quoted(name)}")
        refused = 0
        if forge and comment:
            done["commented"] = []
            commenter = Commenter(client, forge, repository, repo, min_risk)
            async for result in commenter.update(named, named.keys() - wanted.keys(), unread):
                if result.error:
                    refused += 1
                    output.note(f"{result.pull.reference} is not up to date: {result.error}")
                elif result.commented:
                    done["commented"].append(result.pull.reference)
    if as_json:
        output.as_json(done)
    else:
        output.line(f"{repo}: " + ", ".join(f"{len(names)} {outcome}" for outcome, names in done.items()))
    if refused:
        raise Failure(f"the comment or status of {counted(refused, 'pull request')} could not be written")


def _with_heads(repository: Repository, named: dict[str, list[Pull]]) -> Repository:
    try:
        repository = remote.fetch(repository)
        remote.fetch_heads(repository, (pull for each in named.values() for pull in each))
    except GitError as error:
        output.note(
            f"pull requests that this clone lacks are read as whole files, since a fetch failed: {error}"
        )
    return repository


def _remote_branches(
    repository: Repository, days: float, policy: HostPolicy, fetch: bool
) -> tuple[list[Branch], dict[str, Exception]]:
    """Returns the unmerged branches, and the error of each one that cannot be read."""
    fetched = False
    if fetch:
        try:
            repository, fetched = remote.fetch(repository), True
        except GitError as error:
            output.note(f"the branches are as of the last fetch, since this one failed: {error}")
    if not (fetched or remote.has_every_branch(repository)):
        raise Failure("this clone is shallow or has only some branches; fetch them all first")
    branches, unread = remote.unmerged(repository, days, policy)
    return branches, dict(unread)


@workreg.command()
@click.option(
    "--branch", metavar="NAME", help="Default: the one that CI is testing, else the current branch."
)
@click.option("--base", metavar="NAME", help="The branch that it will merge into, if git cannot tell.")
@click.option("--min-risk", type=RISKS, default="medium", show_default=True)
@repo_option
@json_option
async def gate(branch: str | None, base: str | None, min_risk: Risk, repo: str | None, as_json: bool) -> None:
    """Fail while a branch has an unacknowledged overlap.

    It exits with 1 if it has, 0 if it has none, and 2 if it could not tell.
    """
    try:
        tested = _tested(branch, base)
        async with connect() as client:
            me = await client.whoami()
            repo = repo or Repository(Path()).name
            branch, reply = await _answer(client, me, repo, tested, min_risk, is_named=bool(branch))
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


def _is_among(name: str, globs: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, glob) for glob in globs)


def _tested(branch: str | None, base: str | None) -> job.Job | job.Queued:
    if not branch and (queued := job.queued()):
        return queued
    tested = job.current()
    if branch and branch.rpartition(":")[2] != tested.branch:
        tested = job.Job()
    branch = branch or tested.branch or Checkout.at().branch()
    if branch is None:
        raise Failure("HEAD is detached; name the branch with --branch")
    return replace(tested, branch=branch, target=base or tested.target)


async def _answer(
    client: Client,
    me: WhoamiReply,
    repo: str,
    tested: job.Job | job.Queued,
    min_risk: Risk,
    *,
    is_named: bool,
) -> tuple[str, GateReply]:
    """Returns the branch's name and the gate's reply."""
    if isinstance(tested, job.Queued):  # The queue's commit also holds the pull requests that are ahead.
        if (queued := await name_of_number(client, repo, tested.number)) is None:
            raise Failure(f"the queued pull request #{tested.number} has no item; run `workreg sync` first")
        return queued, await ask(client, repo, [queued], min_risk)
    name = tested.branch or ""
    if "ci" not in me.roles:
        return name, await ask(client, repo, [name], min_risk)
    if tested.pull and not is_named:
        name = await name_of(client, repo, tested.pull)
    names = await refresh(client, repo, replace(tested, branch=name), me.policy, output.note)
    return name, await ask(client, repo, names, min_risk)
