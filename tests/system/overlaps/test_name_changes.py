"""The registry's side of broken names: digests of names meet, and nothing more is known of them."""

import hashlib

import pytest

from tests.support.org import REPO, area
from tests.support.refusals import refused
from tests.support.waiting import eventually
from workreg_contracts import limits, reasons
from workreg_contracts.names import NameChange

DEFINITION, CALLER = "symbol:io/reader.go#NewReader", "symbol:cmd/main.go#run"


def name(change, where, qualified="io.NewReader", text=None):
    digests = [each and hashlib.sha256(each.encode()).hexdigest()[:16] for each in (qualified, text)]
    return NameChange(change, digests[0], area(where), digests[1])


async def start(host, *names, repo=REPO):
    return (await host.declare(repo, observed_areas=[each.area for each in names], names=list(names))).item


async def found(host, *names):
    return (await host.check(REPO, [each.area for each in names], names=list(names))).overlaps


@pytest.mark.parametrize(
    ("hers", "his", "level", "reason"),
    [
        ("removed", "used", "dependency", reasons.BROKEN_NAME),
        ("extended", "implemented", "dependency", reasons.MISSING_METHOD),
        ("added", "added", "symbol", reasons.DEFINED_TWICE),
    ],
)
async def test_both_sides_are_warned_at_high_risk_with_both_places(org, hers, his, level, reason):
    item = await start(org.alice, name(hers, DEFINITION))
    [advisory] = await found(org.bob, name(his, CALLER))
    await start(org.bob, name(his, CALLER))

    alices, bobs = [await host.hears("overlap.opened") for host in (org.alice, org.bob)]

    places = area(DEFINITION).value, area(CALLER).value
    for view, expected in ((alices, places), (bobs, places[::-1]), (advisory, places[::-1])):
        assert (view.level, view.risk, view.reason) == (level, "high", reason)
        assert [(each.mine.value, each.theirs.value) for each in view.shared_areas] == [expected]

    await org.alice.update(item.id, 1, intent="An update that leaves out the names keeps them.")
    await org.settled()
    assert len(await org.bob.overlaps()) == 1
    await org.alice.update(item.id, 2, names=[])
    await org.bob.hears("overlap.ended")


async def test_other_pairs_of_changes_other_names_and_other_repositories_do_not_meet(org):
    await start(org.alice, name("used", CALLER), name("added", CALLER, "cmd.flag", "the same text"))
    await start(org.dave, name("used", CALLER, "io.Other"), repo="acme/web")

    for harmless in (
        name("used", DEFINITION),
        name("added", DEFINITION),
        name("extended", DEFINITION),
        name("removed", DEFINITION, "io.Other"),
        name("added", DEFINITION, "cmd.flag", "the same text"),
    ):
        assert await found(org.bob, harmless) == []
    assert len(await found(org.bob, name("added", DEFINITION, "cmd.flag", "another text"))) == 1


@pytest.mark.parametrize("policy", ["drop", "hash_only"])
async def test_a_sensitive_file_gives_no_names(new_org, policy):
    org = await new_org(f'policy.work_registry_sensitive_paths = "{policy}"\nsensitive_paths = ["io/**"]')
    await start(org.alice, name("removed", DEFINITION))

    assert await found(org.bob, name("used", CALLER)) == []


async def test_a_path_that_becomes_sensitive_takes_its_names_with_it(org):
    await start(org.alice, name("removed", "symbol:vault/marked.go#Open"))
    await start(org.bob, name("used", CALLER))
    await org.bob.hears("overlap.opened")

    await org.apply('sensitive_paths = ["vault/**"]')

    await org.bob.hears("overlap.ended")

    def is_purged():
        stored = "SELECT FROM areas t WHERE t::text LIKE '%%vault/marked%%'"
        return not org.stack.sql(stored)

    await eventually(is_purged)


async def test_a_bad_list_of_names_is_refused_with_its_cause(org):
    many = [name("used", CALLER, str(n)) for n in range(limits.NAMES_PER_LIST + 1)]
    with refused(413, "too_large", "up to 2000 names"):
        await org.alice.declare(REPO, names=many)
    with refused(400, "invalid", "names[0].area"):
        await org.alice.declare(REPO, names=[name("used", "glob:src/**")])
    as_text = {"change": "used", "digest": "io.NewReader", "area": {"kind": "path", "value": "a.go"}}

    error = (await org.alice.raw("check", {"repo": REPO, "areas": [], "names": [as_text]}))["error"]

    assert "names[0].digest" in error["message"] and "NewReader" not in error["message"]
    assert await org.alice.items() == []
