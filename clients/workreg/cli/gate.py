"""The command `gate`, which fails while a branch has an overlap that nobody has acknowledged."""

import asyncio
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import click

from workreg.checkout.git import forks
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.command import GitError
from workreg.checkout.git.repository import Repository
from workreg.ci import items, job, remote
from workreg.ci.answer import GateAnswer, Question
from workreg.ci.audience import Readership
from workreg.ci.branch_globs import BranchGlobs
from workreg.ci.gate import exit_status, refresh, tip_here, with_history
from workreg.ci.merges import MergeSide
from workreg.cli import cwd, gate_output, output
from workreg.cli.base import EXPECTED, RISKS, CommandError, connect, json_option, repo_option, workreg
from workreg.cli.sync import conflicts_only_option, exclude_option, long_lived_option
from workreg.sdk.client import Client
from workreg_contracts.paths.branches import name_in_fork
from workreg_contracts.replies import WhoamiReply
from workreg_contracts.views import ListedItem, Risk


@workreg.command()
@click.option(
    "--branch", metavar="NAME", help="Default: the one that CI is testing, else the current branch."
)
@click.option("--base", metavar="NAME", help="The branch that it will merge into, if git cannot tell.")
@click.option("--min-risk", type=RISKS, default="medium", show_default=True)
@conflicts_only_option
@click.option("--private-log", is_flag=True, help="Name unpushed work, as only colleagues read this log.")
@exclude_option
@long_lived_option
@repo_option
@json_option
async def gate(
    branch: str | None,
    base: str | None,
    min_risk: Risk,
    conflicts_only: bool,
    private_log: bool,
    exclude: tuple[str, ...],
    long_lived: tuple[str, ...],
    repo: str | None,
    as_json: bool,
) -> None:
    """Fail while a branch has an unacknowledged overlap.

    It exits with 1 if it has, 0 if it has none, and 2 if it could not tell.
    """
    try:
        tested = _tested(branch, base)
        async with connect() as client:
            me = await client.whoami()
            repo = repo or Repository(Path()).name
            globs = BranchGlobs(exclude, long_lived)
            if "ci" in me.roles:
                globs = await globs.with_stored(client, repo)
            run = _Run(client, me, repo, globs, min_risk, conflicts_only, private_log)
            known = await items.of_branches(client, repo)
            name = _name(tested, known, globs)
            if glob := globs.excluding(name):
                gate_output.excluded(name, glob, is_from_sync=glob not in exclude, as_json=as_json)
                return
            answer = await run.answer(name, tested, known)
    except (*EXPECTED, CommandError):
        raise
    except Exception as error:  # A crash would exit with 1, which means "unacknowledged".
        traceback.print_exc()
        raise CommandError(f"the gate could not tell: {type(error).__name__}") from None
    if as_json:
        gate_output.as_json(answer)
    else:
        gate_output.as_text(name, answer, None if conflicts_only else min_risk, cwd.local_names(me.policy))
    click.get_current_context().exit(exit_status(answer.state))


def _tested(branch: str | None, base: str | None) -> job.Job | job.Queued:
    if not branch and (queued := job.queued()):
        return queued
    tested = job.current()
    if branch and name_in_fork(branch) != tested.branch:
        tested = job.Job()
    branch = branch or tested.branch or Checkout.at().branch()
    if branch is None:
        raise CommandError("HEAD is detached; name the branch with --branch")
    return replace(tested, branch=branch, target=base or tested.target)


def _name(tested: job.Job | job.Queued, known: Sequence[ListedItem], globs: BranchGlobs) -> str:
    if isinstance(tested, job.Queued):
        if name := next((item.branch for item in known if items.pull_number(item) == tested.number), None):
            return name
        with suppress(GitError):
            branches = remote.branches_of_pull(Repository(Path()), tested.number) if globs.exclude else []
            if branches and all(map(globs.excluding, branches)):
                return branches[0]
        raise CommandError(f"the queued pull request #{tested.number} has no item; run `workreg sync` first")
    return tested.pull.name if tested.pull else tested.branch or ""


@dataclass(frozen=True)
class _Run:
    client: Client
    me: WhoamiReply
    repo: str
    globs: BranchGlobs
    min_risk: Risk
    conflicts_only: bool
    private_log: bool

    async def answer(
        self, name: str, tested: job.Job | job.Queued, known: Sequence[ListedItem]
    ) -> GateAnswer:
        is_ci, uncommitted = "ci" in self.me.roles, frozenset[str]()
        # A queue's commit also holds the pull requests that are ahead, so the item is taken as it stands.
        here = job.Job(in_ci=True) if isinstance(tested, job.Queued) else replace(tested, branch=name)
        repository = await asyncio.to_thread(self._clone, here)
        sides: dict[str, MergeSide | None] = {name: None}
        if here.branch and is_ci:
            branches = await refresh(
                self.client,
                self.repo,
                repository or Repository(Path()),
                here,
                known,
                self.globs,
                self.me.policy,
                output.note,
            )
            sides = {each.name: MergeSide(each.head, each.base, each.stack.target) for each in branches}
            known = await items.of_branches(self.client, self.repo)
        elif here.branch and repository:
            sides[name], uncommitted = await asyncio.to_thread(_own_work, repository, name, here)
        question = Question(
            self.client,
            self.repo,
            repository,
            self.me.policy,
            known,
            self.min_risk,
            self.conflicts_only,
            is_ci,
            uncommitted,
        )
        answer = await question.ask(sides)
        if job.may_be_public() and not self.private_log:
            pushed = {item.id for item in known}
            return answer.as_shown_to(Readership(self.repo, pushed, private=False, everyone_sees=False))
        return answer

    def _clone(self, here: job.Job) -> Repository | None:
        """A person may ask from outside a clone, and then gets no verdicts."""
        try:
            return with_history(Repository(Path(), self.globs.long_lived), here)
        except GitError:
            return None


def _own_work(repository: Repository, name: str, here: job.Job) -> tuple[MergeSide | None, frozenset[str]]:
    """Returns a person's branch as this clone has it, and its uncommitted files if it is checked out."""
    with suppress(GitError):
        if tip := tip_here(repository, name, here):
            fork = forks.find(repository, name, tip, target=here.target)
            snapshot = Checkout.at().snapshot()
            uncommitted = (
                snapshot.uncommitted | snapshot.untracked if snapshot.branch == name else frozenset()
            )
            return MergeSide(tip, fork.base, fork.final_target), uncommitted
    return None, frozenset()
