"""`ls`, `overlaps` and `audit`."""

from collections import deque
from typing import get_args

import click

from workreg.advice.text import counted
from workreg.cli import frame, here, show
from workreg_contracts.requests import StatusFilter
from workreg_contracts.views import AuditEntry, ItemStatus, Risk

everywhere_option = click.option("-a", "--all", "everywhere", is_flag=True, help="Every repository.")


@frame.command()
@frame.repo_option
@everywhere_option
@click.option("--status", type=click.Choice(["live", *get_args(ItemStatus), "all"]), default="live")
@click.option("--mine", is_flag=True, help="Only your own items.")
@click.option("--owner", metavar="ID")
@click.option("--team", metavar="ID")
@click.option("--branch", metavar="NAME")
@frame.json_option
async def ls(
    repo: str | None,
    everywhere: bool,
    status: StatusFilter,
    mine: bool,
    owner: str | None,
    team: str | None,
    branch: str | None,
    as_json: bool,
) -> None:
    """List who is working on what in this repository."""
    repo = None if everywhere else here.repo(repo)
    async with frame.connect() as client:
        owner = (await client.whoami()).owner.id if mine else owner
        items = await client.items(repo=repo, status=status, owner=owner, team=team, branch=branch)
    if as_json:
        show.as_json(items)
    elif items:
        show.render(show.items_table(items, with_repo=repo is None))
    else:
        show.say(f"No {'' if status == 'all' else f'{status} '}items{f' in {repo}' if repo else ''}.")


@frame.command()
@click.option("--min-risk", type=frame.RISKS, default="low", show_default=True)
@frame.json_option
async def overlaps(min_risk: Risk, as_json: bool) -> None:
    """List the open overlaps of your work."""
    async with frame.connect() as client:
        found = [overlap for overlap in await client.overlaps() if overlap.reaches(min_risk)]
        if as_json:
            show.as_json(found)
        elif found:
            mine = {item_id: await client.get(item_id) for item_id in {overlap.item_id for overlap in found}}
            show.render(show.overlaps_table(found, mine, here.local_names((await client.whoami()).policy)))
        else:
            show.say("No open overlaps.")


@frame.command()
@click.option("--after", metavar="CURSOR", help="Start after this entry.")
@click.option("-n", "--last", type=click.IntRange(1), help="Only the newest entries.")
@frame.json_option
async def audit(after: str | None, last: int | None, as_json: bool) -> None:
    """Read the audit, oldest first. It needs the role auditor.

    With --json it prints one entry a line.
    """
    entries: deque[AuditEntry] = deque(maxlen=last)
    async with frame.connect() as client:
        async for entry in client.audit(after):
            if as_json and not last:
                show.as_json(entry, indent=None)
            else:
                entries.append(entry)
    if as_json:
        for entry in entries:
            show.as_json(entry, indent=None)
    elif entries:
        show.render(
            show.table(
                ("CURSOR", "TIME", "ACTION", "ACTOR", "REPOSITORY", "ID", "DETAIL"), map(_row, entries)
            )
        )
    else:
        show.say("No entries.")


def _row(entry: AuditEntry) -> tuple[object, ...]:
    facts = [entry.detail.get(name) for name in ("owner", "status", "level", "risk", "endReason")]
    facts += [" and ".join(entry.detail.get(name, ())) for name in ("owners", "principals")]
    facts += [counted(entry.detail["changeCount"], "change")] if "changeCount" in entry.detail else []
    subject = (entry.overlap_id or entry.item_id or "")[: show.SHORT_ID]
    time = entry.at.astimezone().strftime("%Y-%m-%d %H:%M:%S")
    return entry.cursor, time, entry.action, entry.actor, entry.repo, subject, ", ".join(filter(None, facts))
