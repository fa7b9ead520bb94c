"""How much work is waiting in the database."""

from msgspec import Struct

from workreg_store.database import Connection, fetch

_FAILURES_TO_PARK = 3

_READ = """
SELECT
    (SELECT count(*) FROM (SELECT FROM outbox ORDER BY position LIMIT 100000) oldest),
    (SELECT extract(epoch FROM clock_timestamp() - at)::float8 FROM outbox ORDER BY position LIMIT 1),
    count(DISTINCT item_id) FILTER (WHERE NOT background AND failed < %(failures_to_park)s),
    extract(epoch FROM clock_timestamp()
        - min(at) FILTER (WHERE NOT background AND failed < %(failures_to_park)s))::float8,
    count(DISTINCT item_id) FILTER (WHERE failed >= %(failures_to_park)s) + (SELECT count(*) FROM parked)
        + (SELECT count(*) FROM deliveries WHERE parked)
FROM recomputes
"""


class Backlog(Struct, frozen=True, rename="camel"):
    """Each figure in seconds is the age of the oldest that waits."""

    outbox_rows: int
    outbox_seconds: float
    stale_items: int
    stale_seconds: float
    parked: int


async def read(conn: Connection) -> Backlog:
    [record] = await fetch(conn, _READ, {"failures_to_park": _FAILURES_TO_PARK})
    return Backlog(*(value or 0 for value in record))
