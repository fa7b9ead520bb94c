"""`check`: what these paths, or this checkout's changes, would overlap."""

import click

from workreg.advice.area_names import LocalNames, no_names
from workreg.advice.groups import grouped
from workreg.advice.text import counted, listed, quoted
from workreg.cli import frame, here, show
from workreg.client import Client
from workreg.git import forks
from workreg.git.checkout import Checkout, Snapshot
from workreg.git.file_areas import file_areas
from workreg.git.repository import Repository
from workreg.symbols.reader import AreaReader
from workreg.work import predecessors
from workreg.work.rollup import fit
from workreg_contracts.areas import Area
from workreg_contracts.matching import overlapping
from workreg_contracts.replies import CheckReply


@frame.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(readable=False))
@click.option("--service", "services", metavar="NAME", multiple=True, help="A service, in any repository.")
@frame.repo_option
@frame.json_option
async def check(paths: tuple[str, ...], services: tuple[str, ...], repo: str | None, as_json: bool) -> None:
    """Ask who else is in these paths, or in what you have changed.

    A PATH is a file, a folder, a glob or FILE#Symbol. It exits with 0 whatever it finds.
    """
    checkout = None if repo and (paths or services) else Checkout.at()
    snapshot = checkout and checkout.snapshot()
    given = here.areas_of(checkout, paths, services)
    asked = given
    local_names: LocalNames = no_names
    async with frame.connect() as client:
        if checkout and snapshot and not given:
            reader, policy = AreaReader(checkout.root), (await client.whoami()).policy
            asked, local_names = reader.of_snapshot(snapshot, snapshot.files, policy), reader.local_name
        areas, notes = fit(asked, observed=False)
        if checkout and snapshot and not repo:
            reply = await _check_others(client, checkout, snapshot, areas)
        else:
            reply = await client.check(repo or "", areas)
    overtaken = _changed_on_default(checkout, snapshot, areas) if checkout and snapshot else []
    notes += snapshot.notes if snapshot else ()
    if as_json:
        show.as_json(
            {
                "overlaps": reply.overlaps,
                "total": reply.total,
                "changedOnDefaultBranch": overtaken,
                "notes": notes,
            }
        )
        return
    for note in notes:
        show.note(note)
    groups = grouped(reply.overlaps)
    checked = (
        counted(len(snapshot.files), "changed file")
        if snapshot and not given
        else counted(len(given), "area")
    )
    show.say(f"{checked}: {counted(len(groups), 'overlap') if groups else 'no overlaps'}.")
    show.warnings(groups, local_names)
    if reply.total > len(reply.overlaps):
        show.say(f"{counted(reply.total - len(reply.overlaps), 'more item')} overlap no more strongly.")
    if overtaken and snapshot:
        names = listed(list(map(quoted, overtaken)), 20)
        show.say(f"Changed on {snapshot.default_branch} since this branch left it: {names}")


async def _check_others(
    client: Client, checkout: Checkout, snapshot: Snapshot, areas: list[Area]
) -> CheckReply:
    """Leaves out the items that stand for this very work."""
    own = [item.id for item in await predecessors.own_items(client, checkout, snapshot)]
    reply = await client.check(snapshot.repo, areas, item_id=own[-1] if own else None)
    branch = predecessors.branch_label(snapshot.branch)
    if branch and any(found.other and found.other.branch == branch for found in reply.overlaps):
        own += [
            item.id for item in await client.items(repo=snapshot.repo, branch=branch) if item.kind == "branch"
        ]
    others = [found for found in reply.overlaps if not (found.other and found.other.item_id in own)]
    return CheckReply(others, reply.total - len(reply.overlaps) + len(others))


def _changed_on_default(checkout: Checkout, snapshot: Snapshot, areas: list[Area]) -> list[str]:
    """Those among the areas, as of the last fetch."""
    if snapshot.fork is None:
        return []
    changed = file_areas(forks.changed_on_default(Repository(checkout.root), snapshot.fork.tip))
    return sorted({file.value for _, file in overlapping(areas, changed, theirs_observed=True)})
