"""The `audit export` command writes an organisation's audit as JSON Lines."""

from typing import BinaryIO

import msgspec

from workreg_contracts import limits
from workreg_store.audit import audit
from workreg_workers.admin import access
from workreg_workers.runtime.settings import Settings


async def export(settings: Settings, org_id: str, after: int | None, out: BinaryIO) -> None:
    """With no cursor, it begins at the oldest entry that has not been archived."""
    async with access.connection(settings) as conn:
        await access.organisation(conn, org_id)
        while entries := await audit.page(conn, org_id, after=after, limit=limits.PAGE_LARGEST):
            out.write(msgspec.json.Encoder().encode_lines(entries))
            after = int(entries[-1].cursor)
