"""The command `check`, which asks what some paths, or this checkout's changes, would overlap."""

import click
from msgspec.structs import replace

from workreg.advice import wording
from workreg.advice.area_names import LocalNames, first_known, no_names
from workreg.advice.groups import grouped
from workreg.advice.text import counted, listed, quoted
from workreg.checkout.git import forks, typed_paths
from workreg.checkout.git.checkout import Checkout, Snapshot
from workreg.checkout.git.file_areas import file_areas
from workreg.checkout.git.repository import Repository
from workreg.checkout.names.lists import ChangedNames, fit_names
from workreg.checkout.names.reader import NameReader
from workreg.checkout.symbols.reader import AreaReader
from workreg.cli import base, cwd, output
from workreg.sdk.client import Client
from workreg.sdk.work import predecessors
from workreg.sdk.work.rollup import fit
from workreg_contracts.areas import Area
from workreg_contracts.matching import overlapping
from workreg_contracts.names import NameChange
from workreg_contracts.paths.branches import is_pushed_as, name_in_fork
from workreg_contracts.replies import CheckReply


@base.workreg.command()
@base.paths_argument
@click.option("--service", "services", metavar="NAME", multiple=True, help="A service, in any repository.")
@base.repo_option
@base.json_option
async def check(paths: tuple[str, ...], services: tuple[str, ...], repo: str | None, as_json: bool) -> None:
    """Ask who else is in these paths, or in what you have changed.

    A PATH is a file, a folder, a glob or FILE#Symbol. It exits with 0 whatever it finds.
    """
    checkout = None if repo and (paths or services) else Checkout.at()
    snapshot = checkout and checkout.snapshot()
    given = cwd.areas_of(checkout or typed_paths.checkout_of(repo or ""), paths, services)
    asked = given
    local_names: LocalNames = no_names
    changed, gone = ChangedNames(), []
    async with base.connect() as client:
        if checkout and snapshot and not given:
            reader, policy = AreaReader(checkout.root), (await client.whoami()).policy
            asked = reader.of_snapshot(snapshot, snapshot.files, policy)
            changed = NameReader(checkout.root).of_snapshot(snapshot, policy)
            gone = list(changed.broken)
            local_names = first_known(reader.local_name, changed.local_name)
        areas, notes = fit(asked, observed=False)
        names, name_notes = fit_names(changed.within(asked))
        if checkout and snapshot and not repo:
            reply = await _check_others(client, checkout, snapshot, areas, names)
        else:
            reply = await client.check(repo or "", areas, names=names or None)
    changed_upstream = _changed_on_default(checkout, snapshot, areas) if checkout and snapshot else []
    notes += [*changed.notes, *name_notes, *(snapshot.notes if snapshot else ())]
    if as_json:
        found: dict[str, object] = {"overlaps": reply.overlaps, "total": reply.total}
        if reply.not_compared:
            found["notCompared"] = reply.not_compared
        if gone:
            found["goneFromDefaultBranch"] = [
                {"name": each.name, "usedIn": each.file, "changedIn": each.their_file} for each in gone
            ]
        output.as_json(found | {"changedOnDefaultBranch": changed_upstream, "notes": notes})
        return
    for note in notes:
        output.note(note)
    groups = grouped(reply.overlaps)
    checked = counted(len(given), "area")
    if snapshot and not given:
        checked = counted(len(snapshot.files), "changed file")
    output.line(f"{checked}: {counted(len(groups), 'overlap') if groups else 'no overlaps'}.")
    output.warnings(groups, local_names)
    output.not_compared(reply.not_compared)
    if reply.total > len(reply.overlaps):
        output.line(f"{counted(reply.total - len(reply.overlaps), 'more item')} overlap no more strongly.")
    if changed_upstream and snapshot:
        files = listed(list(map(quoted, changed_upstream)), 20)
        output.line(f"Changed on {snapshot.default_branch} since this branch left it: {files}")
    for each in gone:
        output.line(f"The target has {wording.taken_away(each)}.")


async def _check_others(
    client: Client, checkout: Checkout, snapshot: Snapshot, areas: list[Area], names: list[NameChange]
) -> CheckReply:
    """Checks the areas, and leaves out the items that describe this checkout's own work."""
    own = [item.id for item in await predecessors.own_items(client, checkout, snapshot)]
    branch = predecessors.branch_label(snapshot.branch)
    reply = await client.check(
        snapshot.repo,
        areas,
        item_id=own[-1] if own else None,
        names=names or None,
        branch=branch,
        target=snapshot.stack.target,
        built_on=list(snapshot.stack.built_on),
    )
    sides = (found.other for found in reply.overlaps if found.other and found.other.kind == "branch")
    if namesakes := [side for side in sides if name_in_fork(side.branch) == branch]:
        me = (await client.whoami()).owner
        own += [
            side.item_id
            for side in namesakes
            if is_pushed_as(branch, side.branch, same_owner=side.owner == me)
        ]
    others = [found for found in reply.overlaps if not (found.other and found.other.item_id in own)]
    return replace(reply, overlaps=others, total=reply.total - len(reply.overlaps) + len(others))


def _changed_on_default(checkout: Checkout, snapshot: Snapshot, areas: list[Area]) -> list[str]:
    """Returns the files in the areas that the default branch had changed as of the last fetch."""
    if snapshot.fork is None:
        return []
    changed = file_areas(forks.changed_on_default(Repository(checkout.root), snapshot.fork.tip))
    return sorted({file.value for _, file in overlapping(areas, changed, theirs_observed=True)})
