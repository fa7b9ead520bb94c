"""Overlaps from opening to end, as both sides see them, and `check`."""

import asyncio
import json

import pytest

from tests.conftest import cases
from tests.support.org import REPO, area
from tests.support.refusals import refused
from workreg import Area


async def test_every_pair_of_the_cases_holds_in_both_orders(org):
    expected, checked, items = {}, {}, {}
    for n, pair in enumerate(cases("area-pairs")["pairs"]):
        for first, second in ("ab", "ba"):
            repo, name = f"acme/{first}{n}", (pair["why"], first)

            def areas(side, suffix=f"-{first}{n}", pair=pair):  # service names reach across repositories
                return [Area(a["kind"], a["value"] + suffix * (a["kind"] == "service")) for a in pair[side]]

            await org.alice.declare(repo, declared_areas=areas(first))
            checked[name] = [(o.level, o.risk) for o in (await org.bob.check(repo, areas(second))).overlaps]
            items[name] = (await org.bob.declare(repo, declared_areas=areas(second))).item.id
            expected[name] = [(pair["level"], pair["risk"])] if pair["level"] else []
    await org.settled()

    stored = {name: [(o.level, o.risk) for o in await org.bob.overlaps(id_)] for name, id_ in items.items()}
    assert checked == expected
    assert stored == expected


async def test_every_spelling_of_a_repository_meets_only_its_own_group(org):
    groups = cases("repositories")["same"]
    for group in groups:
        for spelling in group:
            await org.alice.start("a.py", repo=spelling)

    for group in groups:
        for spelling in group:
            assert (await org.bob.check(spelling, ["a.py"])).total == len(group)


async def test_both_sides_are_sent_their_own_view_as_a_cloud_event(org):
    wire = await org.bob.wire()
    feed = await wire.subscribe(f"overlap.*.{org.id}.bob")
    await wire.flush()
    hers = await org.alice_agent.start(
        "glob:src/**", branch="login", intent="rework", agent="a1", app="editor"
    )
    his = await org.bob.start("./src/A.py")

    message = await feed.next_msg(timeout=20)
    await wire.close()

    event = json.loads(message.data)
    overlap_id = event["data"]["id"]
    assert message.subject == f"overlap.opened.{org.id}.bob"
    assert message.headers == {"Content-Type": "application/cloudevents+json"}
    assert event.keys() == {
        "specversion",
        "id",
        "source",
        "type",
        "subject",
        "time",
        "datacontenttype",
        "data",
    }
    assert (event["specversion"], event["type"], event["subject"]) == ("1.0", "overlap.opened", overlap_id)
    assert event["data"] == {
        "id": overlap_id,
        "version": 1,
        "itemId": his.id,
        "state": "open",
        "acknowledged": False,
        "restricted": False,
        "level": "path",
        "risk": "medium",
        "reason": "a file within the other side's directory or glob",
        "sharedAreaCount": 1,
        "other": {
            "itemId": hers.id,
            "kind": "work",
            "owner": {"id": "alice", "name": "Alice"},
            "agent": {"id": "a1", "app": "editor"},
            "team": "payments",
            "repo": "github.com/acme/api",
            "branch": "login",
            "intent": "rework",
            "status": "active",
            "workItemUrl": None,
            "acknowledged": False,
        },
        "sharedAreas": [
            {
                "mine": {"kind": "path", "value": "./src/A.py"},
                "theirs": {"kind": "glob", "value": "src/**"},
                "level": "path",
                "risk": "medium",
                "reason": "a file within the other side's directory or glob",
            }
        ],
        "suggestions": ["coordinate", "sequence"],
    }
    for host in (org.alice, org.alice_agent):
        theirs = await host.hears("overlap.opened")
        assert (theirs.id, theirs.item_id, theirs.shared_areas[0].mine.value) == (
            overlap_id,
            hers.id,
            "src/**",
        )
    await org.settled()
    assert org.bob_agent.heard == org.carol.heard == []


async def test_an_overlap_is_updated_as_areas_change_and_ends_when_they_are_gone(org):
    await org.alice.start("symbol:auth.go#Login")
    his = await org.bob.start("symbol:auth.go#Logout")
    for seq, areas in enumerate((["symbol:auth.go#Login"], ["other.go"], ["auth.go"]), 1):
        await org.settled()
        await org.bob.update(his.id, seq, declared_areas=map(area, areas))
    await org.settled()

    for host in (org.alice, org.bob):
        heard = [event for event in host.heard if event.type.startswith("overlap.")]
        assert [(e.type, e.data.version, e.data.level, e.data.risk, e.data.end_reason) for e in heard] == [
            ("overlap.opened", 1, "path", "low", None),
            ("overlap.updated", 2, "symbol", "high", None),
            ("overlap.ended", 3, "symbol", "high", "areas_gone"),
            ("overlap.opened", 1, "path", "medium", None),
        ]
        assert heard[0].data.id == heard[2].data.id != heard[3].data.id
        assert await host.overlaps() == [heard[3].data]


async def test_a_side_is_told_when_what_it_sees_of_the_other_changes(org):
    await org.alice.start("symbol:a.go#F")
    his = await org.bob.start("symbol:a.go#F")
    assert (await org.alice.hears("overlap.opened")).suggestions == ["coordinate", "sequence", "pair_session"]

    await org.bob.update(his.id, 1, status="paused", intent="back on Monday")

    updated = await org.alice.hears("overlap.updated")
    assert (updated.other.intent, updated.suggestions) == (
        "back on Monday",
        ["coordinate", "sequence", "handoff"],
    )


async def test_the_same_work_item_suggests_a_handoff(org):
    await org.alice.start("service:mail", work_item_url="https://example.com/7")
    await org.bob.start("service:mail", work_item_url="https://example.com/7", repo="acme/web")

    overlap = await org.alice.hears("overlap.opened")

    assert (overlap.level, overlap.other.repo) == ("service", "github.com/acme/web")
    assert overlap.suggestions == ["coordinate", "handoff"]


async def test_only_services_reach_across_repositories(org):
    await org.alice.start("a.py", "glob:**", "service:mail")

    reply = await org.bob.check("acme/web", [area("a.py"), area("glob:**"), area("service:MAIL")])

    assert [(o.level, o.shared_area_count) for o in reply.overlaps] == [("service", 1)]


async def test_one_persons_items_overlap_unless_they_are_of_one_tree(org):
    root = await org.alice.start("a.py")
    child = await org.alice_agent.start("a.py", parent_id=root.id)
    await org.alice_agent.start("a.py", parent_id=child.id)
    await org.alice.start("a.py", parent_id=root.id)
    await org.settled()
    assert await org.alice.overlaps() == []

    separate = await org.alice.start("a.py")
    await org.settled()

    assert len(await org.alice.overlaps(separate.id)) == 4
    assert (await org.alice.check(REPO, ["a.py"])).total == 5
    assert [o.other.item_id for o in (await org.alice.check(REPO, ["a.py"], item_id=child.id)).overlaps] == [
        separate.id
    ]


async def test_items_declaring_one_file_at_the_same_moment_get_exactly_one_overlap(org):
    await asyncio.gather(
        *(host.start("a.py", repo=f"acme/r{n}") for n in range(40) for host in (org.alice, org.bob)),
        *(
            host.start(f"service:s{n}", repo=f"acme/{who}{n}")
            for n in range(20)
            for who, host in (("a", org.alice), ("b", org.bob))
        ),
    )
    await org.settled()

    overlaps = await org.alice.overlaps()
    assert len(overlaps) == len({overlap.item_id for overlap in overlaps}) == 60
    assert len(await org.audit("overlap.opened")) == 60
    for host in (org.alice, org.bob):
        assert {event.data.id for event in host.events_of("overlap.opened")} == {o.id for o in overlaps}


async def test_check_ranks_by_risk_counts_everyone_and_creates_nothing(org):
    for n in range(55):
        await org.alice.start(f"src/other{n}.py", repo=REPO)
    await org.dave.start("src/a.py")
    await org.carol.start("symbol:src/b.py#f")

    reply = await org.bob.check(REPO, [area("src/a.py"), area("symbol:src/b.py#f")])

    assert (reply.total, len(reply.overlaps)) == (57, 50)
    assert [o.risk for o in reply.overlaps] == ["high", "medium", *["low"] * 48]
    assert await org.bob.items(owner="bob", status="all") == []
    raw = await org.bob.raw("check", {"repo": REPO, "areas": [{"kind": "path", "value": "src/a.py"}]})
    assert raw["overlaps"][0].keys() == {
        *("restricted", "level", "risk", "reason", "sharedAreaCount", "other", "sharedAreas", "suggestions")
    }


async def test_an_overlap_counts_every_shared_file_and_lists_the_twenty_riskiest(org):
    files = [f"src/{n}.py" for n in range(30)]
    await org.alice.start(*files, "symbol:z.go#A", "symbol:z.go#B", "docs/a.md", "service:mail")
    await org.bob.start(*files, "symbol:z.go#A", "symbol:z.go#B", "docs/b.md", "service:mail")

    overlap = await org.bob.hears("overlap.opened")

    assert overlap.shared_area_count == 30 + 3
    assert [shared.risk for shared in overlap.shared_areas] == ["high"] * 2 + ["medium"] * 18


async def test_overlaps_of_someone_elses_item_are_not_given(org):
    item = await org.alice.start("a.py")

    with refused(403, "forbidden"):
        await org.bob.overlaps(item.id)


async def test_a_reply_past_one_mebibyte_is_cut_and_paging_still_gives_all(org):
    files = [f"{'語' * 1000}{n}" for n in range(20)]
    root = await org.alice.start(*files)
    for _ in range(11):
        await org.alice.start(*files, parent_id=root.id)
    await org.bob.start(*files)
    await org.settled()

    reply = await org.carol.check(REPO, files)

    assert (reply.truncated, reply.total, len(reply.overlaps)) == (True, 13, 8)
    assert (await org.bob.raw("overlaps", {}))["truncated"] is True
    assert len({overlap.id for overlap in await org.bob.overlaps()}) == 12


@pytest.mark.parametrize("outcome", ["merged", "dropped", None])
async def test_an_ended_overlap_shows_the_outcome_of_the_finish(org, outcome):
    await org.alice.start("a.py")
    his = await org.bob.start("a.py")
    await org.alice.hears("overlap.opened")

    reply = await org.bob.raw("finish", {"itemId": his.id, "outcome": outcome})

    assert reply["item"].get("outcome") == (await org.alice.hears("overlap.ended")).outcome == outcome
    assert (await org.audit("item.finished"))[0].detail.get("outcome") == outcome


async def test_a_restricted_overlap_does_not_show_the_outcome(new_org):
    org = await new_org('policy.work_registry_visibility = "team"')
    await org.alice.start("a.py")
    his = await org.bob.start("a.py")
    await org.alice.hears("overlap.opened")

    await org.bob.raw("finish", {"itemId": his.id, "outcome": "merged"})

    assert (await org.alice.hears("overlap.ended")).outcome is None
