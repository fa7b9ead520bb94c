"""`sync` and `gate`, for CI."""

import asyncio
import os
import traceback
from fnmatch import fnmatchcase
from pathlib import Path

import click

from workreg.advice.groups import grouped
from workreg.advice.text import counted, quoted
from workreg.branches import github, items, remote
from workreg.branches.branch import Branch, from_git
from workreg.cli import frame, show
from workreg.cli.frame import Failure
from workreg.client import Client
from workreg.git.checkout import Checkout
from workreg.git.command import GitError
from workreg.git.repository import Repository
from workreg.work.succession import branch_label
from workreg_contracts.replies import GateReply, WhoamiReply
from workreg_contracts.views import HostPolicy, Risk

_STATUS = {"clear": 0, "unacknowledged": 1, "unknown": 2}


@frame.command()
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
@frame.repo_option
@frame.json_option
async def sync(
    source: str | None, days: float, exclude: tuple[str, ...], no_fetch: bool, repo: str | None, as_json: bool
) -> None:
    """Keep an item for each open pull request or unmerged branch.

    Run it on a schedule, at least daily, with a key that has the role ci.
    """
    repository = Repository(Path())
    repo = repo or repository.name
    async with frame.connect() as client:
        me = await client.whoami()
        if "ci" not in me.roles:
            raise Failure("sync needs a profile with the role ci")
        if source == "github" or (source is None and github.is_usable(repo)):
            branches = await asyncio.to_thread(github.open_pulls, repository, repo, me.policy)
        else:
            branches = await asyncio.to_thread(
                _remote_branches, repository, days, me.policy, fetch=not no_fetch
            )
        branches = [b for b in branches if not any(fnmatchcase(b.name, pattern) for pattern in exclude)]
        done: dict[str, list[str]] = {"declared": [], "kept": [], "finished": []}
        async for outcome, name, notes in items.sync(client, repo, branches):
            done[outcome].append(name)
            for note in notes:
                show.note(f"{quoted(name)}: {note}")
            if outcome != "kept" and not as_json:
                show.say(f"{outcome} {quoted(name)}")
    if as_json:
        show.as_json(done)
    else:
        show.say(f"{repo}: " + ", ".join(f"{len(names)} {outcome}" for outcome, names in done.items()))


def _remote_branches(repository: Repository, days: float, policy: HostPolicy, *, fetch: bool) -> list[Branch]:
    fetched = False
    if fetch:
        try:
            repository, fetched = remote.fetch(repository), True
        except GitError as error:
            show.note(f"the branches are as of the last fetch, since this one failed: {error}")
    if not (fetched or remote.has_every_branch(repository)):
        raise Failure("this clone is shallow or has only some branches; fetch them all first")
    return remote.unmerged(
        repository, days, policy, lambda name, error: show.note(f"{quoted(name)} is left out: {error}")
    )


@frame.command()
@click.option("--branch", metavar="NAME", help="Default: GITHUB_HEAD_REF, else the current branch.")
@click.option("--base", metavar="NAME", help="The branch that it will merge into, if git cannot tell.")
@click.option("--min-risk", type=frame.RISKS, default="medium", show_default=True)
@frame.repo_option
@frame.json_option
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
        async with frame.connect() as client:
            me = await client.whoami()
            reply = await _ask_gate(client, me, repo, branch, base, min_risk)
    except (*frame.EXPECTED, Failure):
        raise
    except Exception as error:  # a crash would exit with 1, which is an answer
        traceback.print_exc()
        raise Failure(f"the gate could not tell: {type(error).__name__}") from None
    if as_json:
        show.as_json(reply)
    else:
        waiting = [overlap for overlap in reply.overlaps if not overlap.acknowledged]
        verdicts = {
            "clear": f"has no unacknowledged overlap of {min_risk} risk or more",
            "unacknowledged": f"has {counted(len({each.id for each in waiting}), 'unacknowledged overlap')}",
            "unknown": "has no live item to tell by; `workreg start` or a ci key makes one",
        }
        show.say(f"The branch {quoted(branch)} {verdicts[reply.state]}.")
        show.warnings(grouped(waiting), frame.local_names(me.policy), with_ack=True)
    click.get_current_context().exit(_STATUS[reply.state])


async def _ask_gate(
    client: Client, me: WhoamiReply, repo: str | None, name: str, base: str | None, min_risk: Risk
) -> GateReply:
    repo = repo or Repository(Path()).name
    names = [name]
    if "ci" in me.roles:
        for each in names:
            branch = await asyncio.to_thread(_branch_here, each, base, me.policy)
            known = await items.own(client, repo, each)
            for note in await items.keep(client, repo, branch, known.get(branch_label(each), [])):
                show.note(note)
            # A guess must not let commits through: if it is wrong, they merge with this branch.
            if branch.seems_stacked_on and branch.seems_stacked_on not in names:
                names.append(branch.seems_stacked_on)
    replies = [await client.gate(repo, branch_label(each) or each, min_risk=min_risk) for each in names]
    state = max((reply.state for reply in replies), key=_STATUS.__getitem__)
    found = [overlap for reply in replies for overlap in reply.overlaps]
    return GateReply(state, found, any(reply.truncated for reply in replies))


def _branch_here(name: str, base: str | None, policy: HostPolicy) -> Branch:
    """The commit under test if that is the branch's, otherwise the remote's copy, otherwise the local one."""
    repository = Repository(Path())
    if base and not repository.refs_of(base):
        raise Failure(f"the branch {base} is not in this clone; check out with `fetch-depth: 0`")
    current = repository.git("symbolic-ref", "--quiet", "HEAD", may_fail=True)
    under_test = (
        current == f"refs/heads/{name}" or os.environ.get("GITHUB_HEAD_REF") == name.rpartition(":")[2]
    )
    tip = repository.commit("HEAD") if under_test else next(iter(repository.refs_of(name).values()), None)
    if tip is None:
        raise Failure(f"the branch {name} is not in this clone; fetch it")
    return from_git(repository, name, tip, policy, base)
