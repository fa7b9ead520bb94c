"""Acknowledgements, kept for as long as they carry over to later overlaps."""

from msgspec import Struct

from workreg_contracts import limits
from workreg_contracts.views import RISK_RANK, Risk
from workreg_rules.model import ItemBrief, ItemRow
from workreg_store.database import Connection, fetch

_OLDEST = f"now() - interval '{limits.ACKNOWLEDGEMENT_CARRY_DAYS} days'"

_RECORD = """
INSERT INTO acknowledgements (org, owner, repo, branch, other_owner, other_repo, other_branch, risk)
VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
"""

_INVOLVING = f"""
SELECT owner, repo, branch, other_owner, other_repo, other_branch, risk FROM acknowledgements
WHERE org = %(org)s AND acknowledged_at > {_OLDEST} AND (
    (owner = %(owner)s AND branch = %(branch)s) OR (other_owner = %(owner)s AND other_branch = %(branch)s))
"""


class Party(Struct, frozen=True):
    owner: str
    repo: str
    branch: str | None

    @classmethod
    def of(cls, item: ItemBrief) -> "Party":
        return cls(item.owner, item.repo, item.branch)


Carried = dict[tuple[Party, Party], Risk]


async def record(conn: Connection, mine: ItemRow, theirs: ItemRow, risk: Risk) -> None:
    """Nothing carries over for an item with no branch: there is no telling that later work is the same."""
    if mine.branch and theirs.branch:
        values = (mine.owner, mine.repo, mine.branch, theirs.owner, theirs.repo, theirs.branch)
        await conn.execute(_RECORD, (mine.org, *values, risk))


async def involving(conn: Connection, item: ItemRow) -> Carried:
    """The highest risk that each party has lately acknowledged of another, where one is this item's."""
    if not item.branch:
        return {}
    records = await fetch(conn, _INVOLVING, {"org": item.org, "owner": item.owner, "branch": item.branch})
    records.sort(key=lambda record: RISK_RANK[record[6]])
    return {(Party(*record[:3]), Party(*record[3:6])): record[6] for record in records}


async def forget_old(conn: Connection) -> None:
    await conn.execute(f"DELETE FROM acknowledgements WHERE acknowledged_at <= {_OLDEST}")
