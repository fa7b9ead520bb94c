"""Acknowledgements, kept for as long as they carry over to later overlaps."""

from msgspec.structs import asdict

from workreg_contracts import limits
from workreg_rules.model import ItemRow, Side
from workreg_rules.overlaps.acknowledging import OwnedBranch
from workreg_store.database import Connection, as_array

_RECORD = """
INSERT INTO acknowledgements (
    org, owner, repo, branch, outsider, other_owner, other_repo, other_branch, other_outsider, risk, places)
VALUES (%(org)s, %(owner)s, %(repo)s, %(branch)s, %(outsider)s,
        %(other_owner)s, %(other_repo)s, %(other_branch)s, %(other_outsider)s, %(risk)s, %(places)s::bigint[])
"""

_FORGET_OLD = "DELETE FROM acknowledgements WHERE acknowledged_at <= now() - make_interval(days => %(days)s)"


async def record(conn: Connection, mine: ItemRow, theirs: ItemRow, side: Side) -> None:
    """Records nothing for an item with no branch, since later work could not be recognised as the same."""
    if mine.branch and theirs.branch:
        other = {f"other_{name}": value for name, value in asdict(OwnedBranch.of(theirs)).items()}
        covered = {"risk": side.acked_risk, "places": as_array(side.acked_places or ())}
        await conn.execute(_RECORD, dict(org=mine.org, **asdict(OwnedBranch.of(mine)), **other, **covered))


async def forget_old(conn: Connection) -> None:
    await conn.execute(_FORGET_OLD, {"days": limits.ACKNOWLEDGEMENT_CARRY_DAYS})
