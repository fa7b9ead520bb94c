"""The commands that export the audit as JSON Lines, and move its entries past the hot window into files."""

import gzip
import hashlib
import os
from collections.abc import AsyncIterator
from pathlib import Path
from typing import BinaryIO

import msgspec

from workreg_contracts import limits
from workreg_store import audit, database
from workreg_store.database import Connection, transaction
from workreg_workers.admin import access
from workreg_workers.failure import Failure
from workreg_workers.runtime.settings import Settings

ENTRIES_IN_A_FILE = 100_000


async def export(settings: Settings, org_id: str, after: int | None, out: BinaryIO) -> None:
    """With no cursor, it begins at the oldest entry that has not been archived."""
    async with access.connection(settings) as conn:
        await access.organisation(conn, org_id)
        while entries := await audit.page(conn, org_id, after=after, limit=limits.PAGE_LARGEST):
            out.write(msgspec.json.Encoder().encode_lines(entries))
            after = int(entries[-1].cursor)


async def archive(settings: Settings, org_id: str, folder: Path) -> AsyncIterator[tuple[Path, int]]:
    """Yields each file with its number of entries. They are deleted only once the file has been read back."""
    async with access.connection(settings) as conn:
        days = (await access.organisation(conn, org_id)).definition.audit_hot_days
        await audit.place_all(conn, org_id)
        # The entries that this run itself records are left for the next.
        newest = await audit.newest_position(conn, org_id)
        while True:
            async with transaction(conn):
                await database.lock(conn, [f"archive {org_id}"])
                span = await audit.oldest_to_archive(conn, org_id, days, newest, ENTRIES_IN_A_FILE)
                if span is None:
                    return
                path = folder / f"{org_id}-audit-{span.first:018}-{span.last:018}.jsonl.gz"
                try:
                    sha256 = await _write_and_verify(conn, org_id, span, path)
                except (OSError, EOFError) as error:
                    raise Failure(f"{path} cannot be written, and its entries are kept: {error}") from None
                await audit.drop_archived(conn, org_id, span)
                cursors = {"firstCursor": str(span.first), "lastCursor": str(span.last)}
                detail = {"file": path.name, "sha256": sha256, "entryCount": span.entries, **cursors}
                await access.record(settings, conn, org_id, "audit.archived", detail)
            yield path, span.entries


async def _write_and_verify(conn: Connection, org_id: str, span: audit.EntryRange, path: Path) -> str:
    """Returns the SHA-256 of the file. One that an interrupted run has left is verified, and not replaced."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    partial, expected, after = path.with_name(f".{path.name}.partial"), hashlib.sha256(), span.first - 1
    try:
        with partial.open("wb") as file:
            partial.chmod(0o600)
            with gzip.GzipFile("", "wb", fileobj=file) as zipped:
                while after < span.last:
                    page = await audit.placed(conn, org_id, after=after, limit=limits.PAGE_LARGEST)
                    lines = msgspec.json.Encoder().encode_lines(e for e in page if int(e.cursor) <= span.last)
                    zipped.write(lines)
                    expected.update(lines)
                    after = int(page[-1].cursor)
            file.flush()
            os.fsync(file.fileno())
        if not path.exists():
            partial.rename(path)
    finally:
        partial.unlink(missing_ok=True)
    _sync_folder(path.parent)
    found, count = hashlib.sha256(), 0
    with gzip.open(path) as stored:
        for line in stored:
            found.update(line)
            count += 1
    if (found.digest(), count) != (expected.digest(), span.entries):
        raise Failure(f"{path} does not hold what the database does, so its entries are kept")
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
