"""The log of changes to items, from which workers keep their copies of the live items current."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from workreg_rules.model import SERVICES, WholeItem
from workreg_store.database import Connection, as_json, fetch, fetch_json
from workreg_store.items.items import StoredItem

_SINCE = "SELECT changes_since(%(wanted)s::json)"

# `changes_since` trusts a position for half of this time.
_FORGET_OLD = """
WITH deleted AS (
    DELETE FROM item_changes WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM item_changes WHERE at < now() - interval '1 hour' LIMIT %(limit)s))
    RETURNING 1
)
SELECT count(*) FROM deleted
"""


class Position(Struct, frozen=True):
    """A place in the log: a snapshot, the epoch of the database in which it was taken, and when."""

    snapshot: str
    epoch: str
    read_at: str


class Reader(NamedTuple):
    """`scope` is a repository or `SERVICES`. A reader with no position has read nothing yet."""

    org: str
    scope: str
    position: Position | None


class Changes(NamedTuple):
    """The changed items are in `small`, or have their numbers of areas in `sizes` and are still to be read.

    If `is_complete`, they are all of the scope's live items.
    """

    position: Position
    is_complete: bool
    sizes: dict[str, int]
    small: list[WholeItem]
    has_code_index: bool
    expired: list[str]


_Answer = tuple[
    Position, list[tuple[bool, dict[str, int], list[StoredItem], bool]], list[tuple[str, str, bool, str]]
]


async def since(conn: Connection, readers: Sequence[Reader]) -> list[Changes]:
    """Returns what is new for each reader, all in one round trip."""
    wanted = [{"org": org, "scope": scope, **(asdict(at) if at else {})} for org, scope, at in readers]
    [(position, answers, expired)] = await fetch_json(conn, _SINCE, {"wanted": as_json(wanted)}, _Answer)
    expired_in: dict[tuple[str, str], list[str]] = {}
    for org, repo, has_services, item_id in expired:
        for scope in (repo, SERVICES) if has_services else (repo,):
            expired_in.setdefault((org, scope), []).append(item_id)
    return [
        Changes(
            position,
            is_complete,
            sizes,
            [each.completed_by(None) for each in small],
            has_index,
            expired_in.get(reader[:2], []),
        )
        for reader, (is_complete, sizes, small, has_index) in zip(readers, answers, strict=True)
    ]


async def forget_old(conn: Connection, limit: int) -> int:
    """Deletes up to `limit` entries that no position can still need, and counts them."""
    [(count,)] = await fetch(conn, _FORGET_OLD, {"limit": limit})
    return int(count)
