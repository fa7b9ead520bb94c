"""Digests decide overlaps in the registry, which keys them and gives them to nobody."""

import json

import pytest

from tests.support.org import REPO
from tests.system.overlaps.test_lines_and_index import LINES_ON, ONE, OTHER, verdicts
from workreg import Area
from workreg_contracts import reasons

DIGEST, UNLIKE, ANCHOR, RESULT = "d1" * 8, "d2" * 8, "a1a2a3a4", "e1" * 8
STORED = "SELECT digests, anchors, result FROM areas WHERE org = %s"


def changed(digest=DIGEST, *, base=ONE, first=10, anchors=ANCHOR, result="", file="a.go"):
    lines = ((first, 2),)
    return Area("symbol", f"{file}#F", base, lines, digests=(digest,), anchors=(anchors,), result=result)


async def test_ranges_that_touch_conflict_unless_they_are_one_change(new_org):
    org = await new_org(LINES_ON)
    for number, (theirs, risk) in enumerate(
        [
            (changed(), "low"),
            (changed(UNLIKE), "high"),
            (changed(first=11), "high"),
            (changed(UNLIKE, result=RESULT), "low"),
            (changed(base=OTHER, first=70), "low"),
            (changed(UNLIKE, base=OTHER, first=70, anchors="00000000" + ANCHOR), "high"),
            (changed(UNLIKE, base=OTHER, anchors="00000000"), "low"),
            (Area("symbol", "a.go#F", ONE, ((10, 2),)), "high"),
        ]
    ):
        found = await verdicts(org, [changed(result=RESULT)], [theirs], f"acme/r{number}")
        assert [each for _, each in found] == [risk] * 3, theirs


async def test_digests_are_stored_keyed_for_each_file_and_are_never_returned(new_org):
    org = await new_org(LINES_ON)
    areas = [changed(result=RESULT, file=file) for file in ("a.go", "b.go")]
    items = [(await host.declare(REPO, observed_areas=areas)).item for host in (org.alice, org.bob)]
    await org.settled()

    stored = {value for row in org.stack.sql(STORED, org.id) for value in row}
    told = json.dumps(
        [
            await org.alice.raw("get", {"itemId": items[0].id}),
            await org.alice.raw("get", {"itemId": items[1].id}),
            await org.alice.raw("overlaps", {"itemId": items[0].id}),
        ]
    ) + str(org.alice.heard + org.bob.heard)

    assert len(stored) == 6
    assert stored.isdisjoint([DIGEST, ANCHOR, RESULT])
    assert reasons.SAME_CHANGE in told
    assert told.count('"lines": [[10, 2]]') == 4
    assert [value for value in (*stored, DIGEST, ANCHOR, RESULT) if value in told] == []


async def test_digests_follow_the_policy_for_line_ranges(new_org):
    org = await new_org(LINES_ON)
    areas = [changed(result=RESULT), Area("path", "new", result=RESULT, change="added")]
    assert await verdicts(org, areas, areas) == [("path", "low")] * 3

    await org.apply()

    await org.alice.hears("overlap.updated", lambda overlap: overlap.reason == reasons.SAME_SYMBOL)
    assert await verdicts(org, areas, areas, "acme/other") == [("symbol", "high")] * 3
    assert set(org.stack.sql(STORED, org.id)) == {(None, None, None)}


async def test_someone_who_may_not_read_the_repository_cannot_test_a_guess(new_org):
    org = await new_org(
        f'{LINES_ON}\n[spaces.api]\nrepos = ["{REPO}"]\nreaders = ["person:bob", "person:carol"]'
    )
    await org.bob.declare(REPO, observed_areas=[changed(result=RESULT)])
    right, wrong = changed(result=RESULT), changed(UNLIKE, result=UNLIKE)

    async def answers(host):
        return [(await host.check(REPO, [guess])).overlaps for guess in (right, wrong)]

    async def stored(guess):
        item = (await org.alice.declare(REPO, observed_areas=[guess])).item
        await org.settled()
        found = await org.alice.overlaps(item.id)
        await org.alice.finish(item.id)
        return [(each.level, each.risk, each.reason) for each in found]

    assert [found[0].risk for found in await answers(org.carol)] == ["low", "high"]
    one, other = await answers(org.alice)
    assert one == other
    assert await stored(right) == await stored(wrong)


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"digests": [DIGEST] * 2}, "one entry for each range"),
        ({"digests": ["return the text"]}, "16 hexadecimal digits"),
        ({"result": DIGEST.upper()}, "16 hexadecimal digits"),
        ({"anchors": ["a1a2"]}, "8 hexadecimal digits"),
        ({"fileKind": "vendored"}, "fileKind"),
    ],
)
async def test_bad_digests_are_refused(new_org, fields, saying):
    org = await new_org(LINES_ON)
    area = {"kind": "path", "value": "a", "base": ONE, "lines": [[1, 1]]} | fields

    error = (await org.alice.raw("check", {"repo": REPO, "areas": [area]}))["error"]

    assert (error["status"], saying in error["message"]) == (400, True), error
