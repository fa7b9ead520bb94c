"""Moving the audit's old entries into files."""

import gzip
import hashlib

import psycopg
import pytest

from tests.support.refusals import refused
from workreg_workers.admin import archive


def add_old_entries(org, count):
    org.stack.sql(
        "INSERT INTO audit (org, at, action, detail) SELECT %s, now() - interval '2 days', 'item.declared',"
        " jsonb_build_object('n', n) FROM generate_series(1, %s) n",
        org.id,
        count,
    )


def exported(org):
    return org.stack.command("audit", "export", org.id).stdout.splitlines()


async def test_old_entries_move_to_files_and_nothing_is_lost(new_org, tmp_path, monkeypatch):
    org = await new_org("audit_hot_days = 0")
    add_old_entries(org, 2_500)
    before = exported(org)
    monkeypatch.setattr(archive, "ENTRIES_IN_A_FILE", 1_100)

    written = [each async for each in archive.archive(org.stack.settings, org.id, tmp_path / "cold")]

    assert [count for _, count in written] == [1_100, 1_100, 302]
    files = sorted((tmp_path / "cold").iterdir())
    assert [
        line for file in files for line in gzip.decompress(file.read_bytes()).decode().splitlines()
    ] == before
    left = await org.audit()
    assert [(each.action, each.detail["sha256"]) for each in left] == [
        ("audit.archived", hashlib.sha256(file.read_bytes()).hexdigest()) for file in files
    ]
    assert left[0].cursor == "2503"
    assert [entry async for entry in org.carol.audit(after="2502")] == left
    with refused(410, "cursor_expired", "up to the cursor 2502 are archived"):
        [entry async for entry in org.carol.audit(after="2501")]
    with pytest.raises(psycopg.errors.RaiseException, match="append-only"):
        org.stack.sql("DELETE FROM audit WHERE org = %s", org.id)


async def test_an_entry_behind_a_recent_one_stays(org, tmp_path):
    add_old_entries(org, 3)
    await org.apply("audit_hot_days = 1")

    done = org.stack.command("audit", "archive", org.id, "--out", tmp_path)

    assert (done.stdout, len(exported(org))) == ("no entry is older than audit_hot_days\n", 6)


@pytest.mark.parametrize("fault", ["no folder", "another file", "a file that is cut short"])
async def test_nothing_is_dropped_unless_its_file_reads_back(new_org, tmp_path, fault):
    org, folder = await new_org("audit_hot_days = 0"), tmp_path / "cold"
    before, other = exported(org), gzip.compress(b"{}\n{}\n")
    if fault == "no folder":
        folder.write_text("")
    else:
        folder.mkdir()
        content = other if fault == "another file" else other[:-5]
        (folder / f"{org.id}-audit-{1:018}-{2:018}.jsonl.gz").write_bytes(content)

    done = org.stack.command("audit", "archive", org.id, "--out", folder)

    assert (done.returncode, "entries are kept" in done.stderr) == (1, True)
    assert exported(org) == before
