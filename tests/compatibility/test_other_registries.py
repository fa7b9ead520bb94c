"""Today's client with a registry that lacks its newer fields, and with values from a later release."""

import msgspec
import pytest

from tests.support.org import REPO
from workreg.advice.adviser import Adviser
from workreg_contracts.views import Overlap

pytestmark = pytest.mark.slow


async def test_an_old_registry_is_not_sent_what_it_would_refuse(released_stack, released, new_org):
    await released_stack.run("all", release=released)
    org = await new_org(on=released_stack, release=released)
    await org.bob.start("src/auth.py")
    await org.carol.start("src/db.py")

    async def owners():
        reply = await org.alice.check(REPO, ["src/auth.py"], min_risk="medium")
        return [found.other.owner.id for found in reply.overlaps], reply.total

    assert (await org.alice.check(REPO, ["src/auth.py"])).total == 2
    assert await owners() == (["bob"], 1)
    # During an upgrade, a new worker can answer `whoami` and an old one the check.
    org.alice.transport._features.add("check.minRisk")
    assert await owners() == (["bob"], 1)


async def test_an_overlap_with_values_from_a_later_release_is_still_a_warning(org):
    await org.alice.start("a.py")
    await org.bob.start("a.py")
    sent = msgspec.to_builtins(await org.alice.hears("overlap.opened"))
    area = {"kind": "table", "value": "users"}
    later = {"level": "schema", "risk": "severe"}
    sent |= later | {"suggestions": ["split"], "sharedAreas": [{"mine": area, "theirs": area} | later]}
    sent["other"] |= {"kind": "review", "status": "queued"}

    warning = Adviser().news([msgspec.convert(sent, Overlap)])

    assert 'Shared (severe risk): table "users"' in warning
