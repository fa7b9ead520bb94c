"""Line ranges and the code index, on the server."""

import random

import pytest

from tests.support.org import REPO
from tests.support.refusals import refused
from tests.support.waiting import eventually
from workreg import Area
from workreg_contracts import operations
from workreg_contracts.requests import IndexChunk, IndexCommit, Use
from workreg_store.items import code_index
from workreg_workers.admin import access

LINES_ON = '[policy]\nwork_registry_line_ranges = "on"'
ONE, OTHER = "1" * 40, "2" * 40
VERIFY, LOGIN = "auth/auth.go#Verify", "web/login.go#Login"


def changed(value, *lines, base=ONE):
    return Area("symbol" if "#" in value else "path", value, base if lines else "", lines)


async def verdicts(org, mine, theirs, repo=REPO):
    """As a check finds it, and as each side has it stored."""
    items = [(await org.bob.declare(repo, observed_areas=theirs)).item]
    found = (await org.alice.check(repo, mine)).overlaps
    items.append((await org.alice.declare(repo, observed_areas=mine)).item)
    await org.settled()
    found += await org.bob.overlaps(items[0].id) + await org.alice.overlaps(items[1].id)
    return [(each.level, each.risk) for each in found]


async def test_lines_decide_on_one_base_and_symbols_on_two(new_org):
    org = await new_org(LINES_ON)
    for number, (mine, theirs, verdict) in enumerate(
        [
            (changed("a.go#F", (10, 2)), changed("a.go#F", (11, 5)), ("symbol", "high")),
            (changed("a.go#F", (10, 2)), changed("a.go#F", (12, 1)), ("symbol", "high")),
            (changed("a.go#F", (10, 2)), changed("a.go#F", (13, 1)), ("symbol", "low")),
            (changed("a.go#F", (10, 2)), changed("a.go#F", (9, 0)), ("symbol", "high")),
            (changed("a.go#F", (10, 0)), changed("a.go#F", (11, 0)), ("symbol", "low")),
            (changed("a.go#F", (10, 2)), changed("a.go#G", (12, 1)), ("path", "high")),
            (changed("a.txt", (0, 0), (50, 1)), changed("A.TXT", (1, 1)), ("path", "high")),
            (changed("a.txt", (5, 1)), changed("a.txt", (50, 1)), ("path", "low")),
            (changed("a.go", (5, 1)), changed("a.go#F", (50, 1)), ("path", "low")),
            (changed("a.go#F", (1, 1)), changed("a.go#F", (50, 1), base=OTHER), ("symbol", "high")),
            (changed("a.go#F", (1, 1)), changed("a.go#G", (1, 1), base=OTHER), ("path", "low")),
            (changed("a.go#F", (1, 1)), changed("a.go"), ("path", "medium")),
            (changed("a.go#F", (1, 1)), changed("a.go#F"), ("symbol", "high")),
        ]
    ):
        assert await verdicts(org, [mine], [theirs], f"acme/r{number}") == [verdict] * 3, (mine, theirs)


async def test_many_ranges_agree_with_comparing_each_pair(new_org):
    org, chance = await new_org(LINES_ON), random.Random(5)

    def risk(a, b):
        if a.base and a.base == b.base:
            edges = [
                {
                    n
                    for first, count in x.lines
                    for n in range(first - bool(count), first + count + (not count))
                }
                for x in (a, b)
            ]
            return 3 if edges[0] & edges[1] else 1
        return 2 if "path" in (a.kind, b.kind) else 3 if a.value == b.value else 1

    def side():
        values = chance.choices(["a.go", *(f"a.go#S{n}" for n in range(12))], k=3)
        return [
            changed(
                value,
                *((chance.randint(1, 90), chance.randint(0, 4)) for _ in range(2)),
                base=chance.choice([ONE] * 5 + [OTHER]),
            )
            for value in values
        ]

    seen = set()
    for number in range(60):
        mine, theirs = side(), side()
        await org.bob.declare(f"acme/r{number}", observed_areas=theirs)
        [found] = (await org.alice.check(f"acme/r{number}", mine)).overlaps
        assert found.risk == [None, "low", "medium", "high"][max(risk(a, b) for a in mine for b in theirs)]
        seen.add(found.risk)
    assert len(seen) == 3


async def test_lines_are_dropped_at_the_edge_unless_policy_has_them_on(org):
    mine, theirs = [changed("a.go#F", (1, 1))], [changed("a.go#F", (50, 1))]

    assert await verdicts(org, mine, theirs) == [("symbol", "high")] * 3
    assert org.stack.sql("SELECT base, lines FROM areas WHERE org = %s", org.id) == [(None, None)] * 2
    assert not (await org.alice.whoami()).policy.line_ranges


async def test_turning_lines_off_forgets_them_and_lets_symbols_decide(new_org):
    org = await new_org(LINES_ON)
    await verdicts(org, [changed("a.go#F", (1, 1)), changed(".env", (1, 1))], [changed("a.go#F", (50, 1))])
    [item] = await org.alice.items(owner="alice")
    assert [(a.base, a.lines) for a in (await org.bob.get(item.id)).observed_areas] == [(ONE, ((1, 1),))]

    await org.apply()

    await org.alice.hears("overlap.updated", lambda overlap: overlap.risk == "high")
    assert org.stack.sql("SELECT base, lines FROM areas WHERE org = %s", org.id) == [(None, None)] * 2


@pytest.mark.parametrize(
    ("area", "saying"),
    [
        ({"kind": "path", "value": "a", "lines": [[1, 1]]}, "go together"),
        ({"kind": "path", "value": "a", "base": "the text of a file", "lines": [[1, 1]]}, "blob's whole id"),
        ({"kind": "path", "value": "a", "base": ONE, "lines": [[0, 1]]}, "count from 1"),
        ({"kind": "path", "value": "a", "base": ONE, "lines": [[-1, 1]]}, "lines[0][0]"),
        ({"kind": "directory", "value": "a", "base": ONE, "lines": [[1, 1]]}, "only a path or a symbol"),
    ],
)
async def test_bad_lines_are_refused(new_org, area, saying):
    org = await new_org(LINES_ON)

    error = (await org.alice.raw("check", {"repo": REPO, "areas": [area]}))["error"]

    assert (error["status"], saying in error["message"]) == (400, True), error


async def send(host, upload, chunk, *uses):
    return await host.request(operations.INDEX_CHUNK, IndexChunk(REPO, upload, chunk, list(uses)))


async def commit(host, upload, chunks):
    return (await host.request(operations.INDEX_COMMIT, IndexCommit(REPO, upload, chunks))).applied


async def test_an_index_links_a_symbol_to_its_user_from_when_it_is_whole_until_it_is_replaced(org):
    await send(org.ci, "first", 1, Use(VERIFY, [LOGIN]))
    assert await verdicts(org, [changed(VERIFY)], [changed(LOGIN)]) == []
    with refused(400, "invalid", "chunks: 1 have arrived"):
        await commit(org.ci, "first", 2)

    for _ in range(2):
        await send(org.ci, "first", 0)
    assert [await commit(org.ci, "first", 2) for _ in range(2)] == [True, False]

    for host, mine, theirs in ((org.alice, VERIFY, LOGIN), (org.bob, LOGIN, VERIFY)):
        overlap = await host.hears("overlap.opened")
        assert (overlap.level, overlap.risk, overlap.shared_area_count) == ("dependency", "low", 1)
        assert [(area.mine.value, area.theirs.value) for area in overlap.shared_areas] == [(mine, theirs)]
    assert (await org.dave.check("acme/other", [changed(VERIFY)])).total == 0
    assert (await org.dave.check(REPO, [changed("auth/auth.go#Other")])).total == 1
    assert len(await org.audit("index.replaced")) == 1

    await send(org.ci, "slow", 0, Use(VERIFY, [LOGIN]))
    await send(org.ci, "second", 0)
    assert [await commit(org.ci, upload, 1) for upload in ("second", "slow")] == [True, False]
    assert (await org.alice.hears("overlap.ended")).end_reason == "areas_gone"

    async def only_the_current_and_the_unfinished_are_left():
        async with access.connection(org.stack.settings) as conn:
            await code_index.delete_unused(conn, 1)
        return org.stack.sql("SELECT count(*) FROM code_indexes WHERE org = %s", org.id) == [(2,)]

    await eventually(only_the_current_and_the_unfinished_are_left)


async def test_an_index_holds_only_hashes_of_telling_symbols_and_only_ci_sends_one(org):
    everyone = [f"web/w.go#U{n}" for n in range(26)]

    reply = await send(org.ci, "u", 0, Use(VERIFY, [LOGIN, ".aws/a.go#F"]), Use("log/log.go#Print", everyone))

    assert (reply.uses, reply.damped) == (1, 1)
    stored = org.stack.sql(
        "SELECT u::text, i::text FROM code_uses u, code_indexes i WHERE id = index_id AND org = %s", org.id
    )
    assert len(stored) == 1
    assert not any(word in str(stored) or word.encode().hex() in str(stored) for word in ("Verify", "login"))
    with refused(403, "forbidden", "role ci"):
        await send(org.alice, "u", 0)
    with refused(403, "forbidden", "role ci"):
        await commit(org.alice_agent, "u", 1)
    with refused(404, "not_found"):
        await commit(org.ci, "another", 1)
