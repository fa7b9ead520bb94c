"""The commands `areas` and `index`, which read symbols from the code."""

import asyncio
import re
import sys
import uuid
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from workreg.advice.text import counted
from workreg.checkout import code_index
from workreg.checkout.git import forks
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.file_areas import file_areas
from workreg.checkout.git.repository import Repository
from workreg.checkout.names.lists import ChangedNames, fit_names
from workreg.checkout.names.reader import NameReader
from workreg.checkout.symbols.reader import AreaReader, CommitSpan
from workreg.cli import output
from workreg.cli.base import (
    CommandError,
    connect,
    json_option,
    policy_for_ci,
    repo_option,
    workreg,
)
from workreg.connection.unanswered import with_retries
from workreg.sdk.work.rollup import fit
from workreg_contracts import operations, requests
from workreg_contracts.areas import Area
from workreg_contracts.matching.gaps import definition_of, is_gap_of_one
from workreg_contracts.names import NameChange
from workreg_contracts.views import HostPolicy


@workreg.command()
@click.option("--base", metavar="REV", help="What the changes merge into. Default: the branch's target.")
@click.option("--head", metavar="REV", help="A commit, in place of the worktree.")
@click.option("--lines", is_flag=True, help="Add the changed line numbers, and digests of the changes.")
@click.option("--fields", is_flag=True, help="Print one JSON object with the fields that `declare` takes.")
@json_option
def areas(base: str | None, head: str | None, lines: bool, fields: bool, as_json: bool) -> None:
    """List the areas that differ from the merge base.

    With --json they can be sent as observedAreas. It needs no registry.
    """
    reader, found, names, notes = read_areas(
        Path(), base, head, HostPolicy(line_ranges=lines), with_names=fields
    )
    for note in notes:
        output.note(note)
    if fields:
        output.as_json({"observedAreas": found, "names": names})
    elif as_json:
        output.as_json(found)
    elif found:
        rows = (
            (area.kind, area.value, _meaning(reader, area), _ranges(area), area.file_kind)
            for area in _with_gaps_joined(found)
        )
        output.render(output.table(("KIND", "AREA", "STANDS FOR", "LINES", "LOW RISK AS"), rows))
    else:
        output.line("Nothing has changed.")


def read_areas(
    folder: Path, base: str | None, head: str | None, policy: HostPolicy, *, with_names: bool = False
) -> tuple[AreaReader, list[Area], list[NameChange], list[str]]:
    """Returns the areas and names within the registry's limits, and notes on what could not be determined."""
    repository, notes = Repository(folder), []
    if head:
        fork = _fork(repository, base, head)
        files = set(repository.changed_files(fork.base, fork.tip))
        reader, span = AreaReader(folder), CommitSpan(fork.base, fork.tip, fork.newest)
    else:
        checkout = Checkout.at(folder)
        snapshot, reader, folder = checkout.snapshot(), AreaReader(checkout.root), checkout.root
        if base:
            fork = _fork(repository, base, "HEAD")
            committed = repository.changed_files(fork.base, fork.tip)
            files = {*committed, *snapshot.uncommitted, *snapshot.untracked}
        elif snapshot.fork:
            fork, files, notes = snapshot.fork, set(snapshot.files), list(snapshot.notes)
            if not files and fork.target not in (None, snapshot.default_branch):
                notes.append(f"the changes of {fork.target} are left out, as this branch is stacked on it")
        else:
            fitted, notes = fit(file_areas(snapshot.files), observed=True)
            return reader, fitted, [], notes
        span = CommitSpan(fork.base, None, fork.newest)
    found = reader.areas(files, span, policy)
    changed = NameReader(folder).read(files, span, policy) if with_names else ChangedNames()
    (fitted, area_notes), (names, name_notes) = fit(found, observed=True), fit_names(changed.within(found))
    return reader, fitted, names, [*notes, *area_notes, *changed.notes, *name_notes]


def _fork(repository: Repository, base: str | None, head: str) -> forks.Fork:
    tip = _commit(repository, head)
    if base is None:
        ref = repository.git("rev-parse", "--symbolic-full-name", "--end-of-options", head).split("\n")[-1]
        branch = ref.split("/", 3 if ref.startswith("refs/remotes/") else 2)[-1] if "/" in ref else None
        return forks.find(repository, branch, tip)
    target = _commit(repository, base)
    return forks.Fork(None, repository.git("merge-base", target, tip, may_fail=True) or target, tip, target)


def _commit(repository: Repository, revision: str) -> str:
    if commit := repository.commit(revision):
        return commit
    raise CommandError(f"{revision} is not a commit in this repository")


def _with_gaps_joined(found: list[Area]) -> list[Area]:
    """Counts a gap's lines as those of its definition, if that has changed too."""
    rows = {area.value: area for area in found}
    for gap in [area for area in found if is_gap_of_one(area.value, rows)]:
        definition = rows[definition_of(gap.value)]
        rows[definition.value] = replace(definition, lines=tuple(sorted({*definition.lines, *gap.lines})))
        rows.pop(gap.value, None)
    return list(rows.values())


def _meaning(reader: AreaReader, area: Area) -> str | None:
    name = reader.local_name(area.value) if area.kind == "symbol" else None
    return name if re.search(" [0-9a-f]{8}>$", area.value) else None


def _ranges(area: Area) -> str:
    return ", ".join(
        f"after {first}" if not count else f"{first}-{first + count - 1}" if count > 1 else str(first)
        for first, count in area.lines
    )


@workreg.command()
@click.option("--rev", metavar="REV", help="The commit to read. Default: the default branch.")
@repo_option
@json_option
async def index(rev: str | None, repo: str | None, as_json: bool) -> None:
    """Upload which symbols of the default branch use which, for Go.

    Run it in CI after each merge, with a key that has the role ci.
    """
    repository = Repository(Path())
    repo, rev = repo or repository.name, rev or forks.newest_on(repository, repository.default_branch)
    if rev is None:
        raise CommandError("the default branch is not in this clone; fetch it, or name a commit with --rev")
    async with connect() as client:
        policy = await policy_for_ci(client, "index")
        users, files = await asyncio.to_thread(
            code_index.read, Path(), _commit(repository, rev), policy, partial(_progress, "files read")
        )
        upload, chunks, uses = uuid.uuid4().hex, code_index.chunks(users), 0
        for number, chunk in enumerate(chunks):
            request = requests.IndexChunk(repo, upload, number, chunk)
            uses += (await with_retries(partial(client.request, operations.INDEX_CHUNK, request))).uses
            _progress("chunks sent", number + 1, len(chunks))
        await with_retries(
            partial(client.request, operations.INDEX_COMMIT, requests.IndexCommit(repo, upload, len(chunks)))
        )
    damped = len(users) - sum(map(len, chunks))
    if as_json:
        output.as_json({"repo": repo, "files": files, "uses": uses, "damped": damped})
    else:
        left_out = f", leaving out {counted(damped, 'symbol')} that too much uses" if damped else ""
        output.line(f"{repo}: indexed {counted(uses, 'use')} in {counted(files, 'Go file')}{left_out}.")


def _progress(what: str, done: int, total: int) -> None:
    """Rewrites one line on a terminal, and prints a new line each time to a log."""
    start = "\r" if sys.stderr.isatty() else ""
    click.echo(f"{start}{done} of {total} {what}", err=True, nl=done == total or not start)
