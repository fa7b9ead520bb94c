"""A database of each release migrates, and reads as it did."""

import json
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.dumps import readings
from tests.support.org import Host
from tests.support.stack import Stack
from workreg_workers.admin import credentials
from workreg_workers.admin.migrate import migrate as run_migrate

DUMPS = sorted(Path(__file__).parent.glob("*.sql"))


def as_then(now, then):
    """Without the fields that replies have gained."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def correct(then):
    """A use that the code index finds had medium risk in the first release. It is now low, and comes last."""
    overlaps = then["checks"][-1]["overlaps"]
    overlaps.sort(key=lambda overlap: overlap["level"] == "dependency")
    for overlap in overlaps:
        for graded in (overlap, *overlap["sharedAreas"]):
            if graded["level"] == "dependency":
                graded["risk"] = "low"


def test_the_newest_migration_has_a_dump():
    newest = max((ROOT / "store/workreg_store/migrations").glob("*.sql"))

    assert DUMPS[-1].name == newest.name, "run `python -m tests.dumps.make`"


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_it_migrates_and_reads_whole(dump, tmp_path, postgres):
    then = json.loads(dump.with_suffix(".json").read_text())
    stack = await Stack(tmp_path, postgres, local=True).start(migrate=False)
    try:
        (tmp_path / "kms.key").write_text(readings.KEY)
        stack.sql(dump.read_text())
        # The first release left no record by which to notice a restore.
        is_noticed = dump.stem != "0001_registry"
        await run_migrate(stack.settings, choice="keep access" if is_noticed else None)
        await stack.run("commands", "queries")
        profiles = await credentials.issue(
            stack.settings, readings.ORG, ["alice", "carol"], lambda name: tmp_path / f"{name}.json"
        )
        async with Host(profiles[0]) as alice, Host(profiles[1]) as carol:
            now = await readings.read(alice, carol)
    finally:
        stack.stop()

    assert now["audit"]["entries"].pop()["action"] == "credentials.issued"
    if is_noticed:
        assert now["audit"]["entries"].pop()["action"] == "database.restored"
    del then["audit"]["nextCursor"]
    correct(then)
    assert as_then(now, then) == then
    assert all(check["total"] for check in now["checks"])
