"""Acknowledgements, kept for as long as they carry over to later overlaps."""

from msgspec.structs import asdict

from workreg_contracts import limits
from workreg_rules.model import ItemRow, Side
from workreg_rules.overlaps.acknowledging import EarlierAcknowledgement, OwnedBranch
from workreg_store.database import Connection, as_array, fetch

_RECORD = """
INSERT INTO acknowledgements (
    org, owner, repo, branch, outsider, other_owner, other_repo, other_branch, other_outsider, risk, places)
VALUES (%(org)s, %(owner)s, %(repo)s, %(branch)s, %(outsider)s,
        %(other_owner)s, %(other_repo)s, %(other_branch)s, %(other_outsider)s, %(risk)s, %(places)s::bigint[])
"""

_GIVEN = """
org = %(org)s AND owner = %(owner)s AND repo = %(repo)s AND branch = %(branch)s
AND other_owner = %(other_owner)s AND other_repo = %(other_repo)s AND other_branch = %(other_branch)s
AND (outsider, other_outsider) IS NOT DISTINCT FROM (%(outsider)s::text, %(other_outsider)s::text)
AND acknowledged_at > now() - make_interval(days => %(days)s)
"""

_READ = f"SELECT risk, places FROM acknowledgements WHERE {_GIVEN}"

_FORGET = f"DELETE FROM acknowledgements WHERE {_GIVEN} RETURNING id"

_FORGET_OLD = "DELETE FROM acknowledgements WHERE acknowledged_at <= now() - make_interval(days => %(days)s)"


async def record(conn: Connection, mine: ItemRow, theirs: ItemRow, side: Side) -> None:
    """Records nothing for an item with no branch, since later work could not be recognised as the same."""
    if mine.branch and theirs.branch:
        covered = {"risk": side.acked_risk, "places": as_array(side.acked_places or ())}
        await conn.execute(_RECORD, _naming(mine, theirs) | covered)


async def between(conn: Connection, one: ItemRow, other: ItemRow) -> list[EarlierAcknowledgement]:
    """Returns those of both sides that carry over to a new overlap between these items."""
    return [
        EarlierAcknowledgement(OwnedBranch.of(mine), OwnedBranch.of(theirs), risk, places)
        for mine, theirs in ((one, other), (other, one))
        for risk, places in await fetch(conn, _READ, _naming(mine, theirs))
    ]


async def forget_between(conn: Connection, one: ItemRow, other: ItemRow) -> bool:
    """Returns whether either side had any that would have carried over."""
    return any([await fetch(conn, _FORGET, _naming(*items)) for items in ((one, other), (other, one))])


def _naming(mine: ItemRow, theirs: ItemRow) -> dict[str, object]:
    other = {f"other_{name}": value for name, value in asdict(OwnedBranch.of(theirs)).items()}
    return dict(org=mine.org, days=limits.ACKNOWLEDGEMENT_CARRY_DAYS, **asdict(OwnedBranch.of(mine)), **other)


async def forget_old(conn: Connection) -> None:
    await conn.execute(_FORGET_OLD, {"days": limits.ACKNOWLEDGEMENT_CARRY_DAYS})
