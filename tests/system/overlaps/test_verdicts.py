"""What git's verdicts do to acknowledgements, and the overlaps of conflicts that only git has found."""

import asyncio

import pytest

from tests.support.org import MEMBERS, REPO, area
from workreg_contracts import limits, operations, reasons, requests
from workreg_contracts.reports import Verdict, Verdicts
from workreg_store.overlaps import clean_merges
from workreg_workers.admin import access
from workreg_workers.roles.notifier.messages import compose

CLEAN, CONFLICT = False, True


async def branch(org, name, author, *paths, repo=REPO):
    return await org.ci.start(*paths, repo=repo, kind="branch", branch=name, author=author)


async def two_branches(org, hers="a.py", his="a.py", repo=REPO):
    items = (
        await branch(org, "one", "alice-gh", hers, repo=repo),
        await branch(org, "two", "bob-gh", his, repo=repo),
    )
    await org.settled()
    return items


async def apart(org):
    return await two_branches(org, "a/a.py", "b/b.py")


async def send(host, *verdicts):
    return await host.request(operations.VERDICTS, Verdicts(list(verdicts)))


async def tell(org, items, conflicts):
    reply = await send(org.ci, Verdict(conflicts=conflicts, item_ids=tuple(item.id for item in items)))
    assert (reply.recorded, reply.refused) == (1, [])


async def both_acknowledge(org):
    for host in (org.alice, org.bob):
        for overlap in await host.overlaps():
            await host.ack(overlap.id)


async def gates(org, repo=REPO):
    return {(await org.ci.gate(repo, name)).state for name in ("one", "two")}


async def finish(org, items):
    for item in items:
        await org.ci.finish(item.id)


@pytest.mark.parametrize("by_overlap_id", [True, False])
@pytest.mark.parametrize(
    ("steps", "state"),
    [
        ((CLEAN, "ack", CONFLICT), "unacknowledged"),
        (("ack", CLEAN, CONFLICT), "unacknowledged"),
        ((CONFLICT, "ack", CLEAN, CONFLICT), "unacknowledged"),
        ((CLEAN, "ack", "anew", CONFLICT), "unacknowledged"),
        ((CLEAN, "anew", "ack", CONFLICT), "unacknowledged"),
        ((CLEAN, "ack", CONFLICT, "anew"), "unacknowledged"),
        ((CLEAN, "ack", CONFLICT, CLEAN), "unacknowledged"),
        (("ack", CONFLICT), "clear"),
        ((CLEAN, "ack", CLEAN), "clear"),
        ((CONFLICT, "ack", CONFLICT), "clear"),
        ((CLEAN, "ack", CONFLICT, "ack", CONFLICT, "anew", CONFLICT), "clear"),
        ((CLEAN, "anew", CLEAN, CONFLICT, "ack", CONFLICT), "clear"),
    ],
)
async def test_only_a_conflict_after_a_clean_merge_voids_acknowledgements(org, steps, state, by_overlap_id):
    items = await two_branches(org)
    for step in steps:
        if step == "ack":
            await both_acknowledge(org)
        elif step == "anew":
            await finish(org, items)
            items = await two_branches(org)
        elif by_overlap_id:
            [overlap] = await org.alice.overlaps()
            await send(org.ci, Verdict(overlap.id, step))
        else:
            await tell(org, items, step)

    assert await gates(org) == {state}
    assert [(each.risk, each.reason) for each in await org.bob.overlaps()] == [("medium", reasons.SAME_FILE)]


async def test_both_sides_are_told_once_and_the_audit_names_who_gave_the_verdict(org):
    await two_branches(org)
    [overlap] = await org.alice.overlaps()
    await send(org.ci, Verdict(overlap.id, CLEAN))
    await both_acknowledge(org)
    assert (await send(org.dave, Verdict(overlap.id, CONFLICT))).refused == [overlap.id]
    assert await gates(org) == {"clear"}

    await asyncio.gather(*(send(org.bob_agent, Verdict(overlap.id, CONFLICT)) for _ in range(4)))
    await org.settled()

    for host in (org.alice, org.bob):
        [event] = host.events_of("overlap.updated")
        assert (event.data.acknowledged, event.data.other.acknowledged) == (False, False)
    [entry] = await org.audit("acknowledgements.voided")
    assert (entry.actor, entry.detail["overlapIds"]) == ("bob-agent", [overlap.id])


async def test_sessions_on_the_two_branches_are_asked_again_and_no_other_pair_is(org):
    await org.alice_agent.start("a.py", branch="one")
    await branch(org, "three", "bob-gh", "a.py")
    await two_branches(org, repo="acme/web")
    items = await two_branches(org)
    await tell(org, items, CLEAN)
    await both_acknowledge(org)

    await tell(org, items, CONFLICT)

    hers = await org.alice.overlaps()
    assert sorted(
        (each.other.branch, each.acknowledged) for each in hers if each.other.repo == items[0].repo
    ) == [
        *[("three", True)] * 2,
        *[("two", False)] * 2,
    ]
    assert await gates(org, "acme/web") == {"clear"}


async def test_a_request_with_both_verdicts_for_a_pair_can_be_repeated(org):
    await two_branches(org)
    [overlap] = await org.alice.overlaps()
    mixed = Verdict(overlap.id, CONFLICT), Verdict(overlap.id, CLEAN)
    await send(org.ci, *mixed)
    await both_acknowledge(org)

    await send(org.ci, *mixed)

    assert await gates(org) == {"clear"}


async def test_a_clean_merge_is_remembered_under_the_repositorys_new_name(org):
    items = await two_branches(org)
    await tell(org, items, CLEAN)
    await both_acknowledge(org)
    await org.apply(f'repo_aliases."{REPO}" = "acme/new"')
    await org.settled()

    await tell(org, items, CONFLICT)

    assert await gates(org, "acme/new") == {"unacknowledged"}


async def test_a_clean_merge_is_forgotten_only_once_no_acknowledgement_of_its_items_carries_over(org):
    async def remembered_after(statement):
        org.stack.sql(statement.format(f"now() - interval '15 days' WHERE org = '{org.id}'"))
        async with access.connection(org.stack.settings) as conn:
            await clean_merges.forget_old(conn)
        return len(org.stack.sql(f"SELECT FROM clean_merges WHERE org = '{org.id}'"))

    items = await two_branches(org)
    await tell(org, items, CLEAN)

    assert await remembered_after("UPDATE clean_merges SET merged_at = {}") == 1
    await finish(org, items[:1])
    assert await remembered_after("UPDATE clean_merges SET merged_at = {}") == 1
    assert await remembered_after("UPDATE items SET ended_at = {} AND ended_at IS NOT NULL") == 0


async def test_a_conflict_opens_one_overlap_which_holds_until_it_is_acknowledged(org):
    items = await apart(org)
    await tell(org, items, CLEAN)
    assert await org.alice.overlaps() == []

    await asyncio.gather(*(tell(org, pair, CONFLICT) for pair in (items, items[::-1], items)))

    assert await gates(org) == {"unacknowledged"}
    await org.settled()
    for host in (org.alice, org.bob):
        [event] = [each for each in host.heard if each.type.startswith("overlap.")]
        seen = event.data
        assert (event.type, seen.risk, seen.reason) == ("overlap.opened", "high", reasons.GIT_CONFLICT)
        assert (seen.shared_areas, seen.shared_area_count) == ([], 0)
    assert len(await org.audit("overlap.opened")) == 1
    await both_acknowledge(org)
    await tell(org, items, CONFLICT)
    assert await gates(org) == {"clear"}


async def test_it_outlasts_changes_to_its_items_and_shows_them(org):
    items = await apart(org)
    await tell(org, items, CONFLICT)
    [overlap] = await org.alice.overlaps()

    await org.ci.update(items[1].id, 1, declared_areas=[area("c/c.py")], intent="move it")

    assert (await org.alice.hears("overlap.updated")).other.intent == "move it"
    await org.settled()
    assert [(each.id, each.reason) for each in await org.alice.overlaps()] == [(overlap.id, overlap.reason)]


@pytest.mark.parametrize("how", ["by items", "by overlap", "finish"])
async def test_it_ends_with_a_clean_verdict_or_with_an_item(org, how):
    items = await apart(org)
    await tell(org, items, CONFLICT)
    [overlap] = await org.alice.overlaps()

    if how == "finish":
        await finish(org, items[1:])
    elif how == "by items":
        await tell(org, items, CLEAN)
    else:
        await send(org.ci, Verdict(overlap.id, CLEAN))

    assert (await org.ci.gate(REPO, "one")).state == "clear"
    ended = await org.alice.hears("overlap.ended")
    assert (ended.id, ended.end_reason) == (overlap.id, "finished" if how == "finish" else "areas_gone")


async def test_its_acknowledgement_carries_over_unless_the_pair_has_merged_since(org):
    items = await apart(org)
    await tell(org, items, CONFLICT)
    await both_acknowledge(org)
    await finish(org, items)
    items = await apart(org)

    await tell(org, items, CONFLICT)
    assert await gates(org) == {"clear"}
    await tell(org, items, CLEAN)
    await tell(org, items, CONFLICT)
    assert await gates(org) == {"unacknowledged"}
    assert len(await org.audit("acknowledgements.voided")) == 1


async def test_an_acknowledged_file_does_not_cover_a_conflict_somewhere_else(org):
    items = await two_branches(org, "symbol:a/a.py#F", "symbol:a/a.py#F")
    await both_acknowledge(org)
    await org.ci.update(items[1].id, 1, declared_areas=[area("b/b.py")])
    await org.settled()

    await tell(org, items, CONFLICT)

    assert await gates(org) == {"unacknowledged"}


async def test_a_pair_that_a_crowd_left_out_gets_its_ordinary_overlap(org):
    crowd = [await branch(org, f"b{n}", "bob-gh", "lock") for n in range(limits.CROWD_HOLDERS + 3)]
    await org.settled()
    hers = await branch(org, "one", "alice-gh", "lock")
    await org.settled()
    assert crowd[0].id not in {each.other.item_id for each in await org.alice.overlaps()}

    await tell(org, (hers, crowd[0]), CONFLICT)

    held = (await org.ci.gate(REPO, "one")).overlaps
    assert [each.reason for each in held if each.other.item_id == crowd[0].id] == [reasons.SAME_FILE]


async def test_a_rule_on_authors_caps_it_and_one_on_paths_does_not(new_org):
    on_paths = '{ name = "all", paths = ["**"], max_risk = "low" }'
    org = await new_org(f'rules = [{on_paths}, {{ name = "bots", authors = ["*[bot]"], max_risk = "low" }}]')
    hers, his = await apart(org)
    bots = await branch(org, "bump", "renovate[bot]", "c/c.py")

    async def grades():
        return {each.other.branch: (each.risk, each.capped_by) for each in await org.alice.overlaps()}

    await send(org.ci, *(Verdict(conflicts=True, item_ids=(hers.id, each.id)) for each in (his, bots)))

    assert await grades() == {"two": ("high", None), "bump": ("low", "bots")}
    await org.apply()
    await org.alice.hears("overlap.updated", lambda seen: seen.other.branch == "bump")
    assert (await grades())["bump"] == ("high", None)


async def test_a_side_that_may_not_see_the_other_gets_a_restricted_overlap_and_can_acknowledge(new_org):
    org = await new_org('policy.work_registry_visibility = "team"')
    await tell(org, await apart(org), CONFLICT)

    seen = await org.bob.hears("overlap.opened")

    assert (seen.restricted, seen.other, seen.reason) == (True, None, None)
    ack = requests.Ack(seen.id, seen_risk=seen.assumed_risk, seen_count=seen.shared_area_count)
    assert (await org.bob.request(operations.ACK, ack)).overlap.acknowledged


async def test_the_report_the_board_and_a_notification_have_it(org):
    await tell(org, await apart(org), CONFLICT)

    report = await org.carol.report()
    board = (await org.alice.request(operations.BOARD, operations.BOARD.request(repo=REPO))).board

    assert [(each.reason, each.high) for each in report.reasons] == [(reasons.GIT_CONFLICT, 1)]
    assert (report.git.conflicts, report.files, report.rules) == (1, [], [])
    [listed] = board.overlaps
    assert [each.id for each in board.waiting] == [listed.id]
    assert "at high risk. Why: git cannot merge the two.\n" in compose([listed], "", is_personal=True).body


async def test_items_are_named_only_by_the_ci_key_that_declared_both_as_live_branches(new_org):
    org, stranger = await new_org(members=MEMBERS + 'other-ci = { roles = ["ci"] }'), await new_org()
    hers, his = await apart(org)
    ended = await branch(org, "gone", "bob-gh")
    await finish(org, [ended])
    others = [
        hers,
        ended,
        await org.ci.start(branch="session"),
        await branch(org, "two", "bob-gh", repo="acme/web"),
        await org.other_ci.start(kind="branch", branch="theirs"),
        await branch(stranger, "two", "bob-gh"),
    ]
    attempts = [(org.ci, id_) for id_ in ("nonsense", *(each.id for each in others))]

    for host, other_id in (*attempts, (org.alice, his.id), (org.other_ci, his.id), (stranger.ci, his.id)):
        reply = await send(host, Verdict(conflicts=True, item_ids=(hers.id, other_id)))
        assert (reply.recorded, reply.refused) == (0, [hers.id, other_id])
    assert await org.alice.overlaps() == []


@pytest.mark.parametrize(
    "verdict",
    [
        {"conflicts": True},
        {"overlapId": "a"},
        {"conflicts": True, "overlapId": "a", "itemIds": ["a", "b"]},
        {"conflicts": True, "itemIds": ["a"]},
        {"conflicts": True, "itemIds": ["a", "b", "c"]},
    ],
)
async def test_a_verdict_has_a_result_and_names_its_pair_in_one_way(org, verdict):
    error = (await org.ci.raw("verdicts", {"verdicts": [verdict]}))["error"]

    assert error["status"] == 400
    assert error["message"].startswith("verdicts[0]")
