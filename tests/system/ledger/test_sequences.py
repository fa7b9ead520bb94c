"""Agreed orders in the registry."""

import asyncio

import pytest

from tests.support.org import REPO
from tests.system.ledger.test_ledger import active, post


async def order(host, first, second, status=None, **fields):
    return await post(host, "blocker", after=first, branch=second, status=status, **fields)


async def standing(host):
    return [(each.after, each.branch, each.landed) for each in await host.sequences(REPO)]


async def test_a_pair_has_one_order_which_either_side_replaces_and_withdraws(org):
    await org.alice.start("a.py", branch="a")
    await org.bob.start("a.py", branch="b")

    first = await order(org.alice, "a", "b", note="mine is small")
    again = await order(org.bob, "a", "b")
    assert (again["applied"], again["entry"]["url"]) == (False, first["entry"]["url"])
    reverse = await order(org.bob, "b", "a", context="another")

    assert [each["url"] for each in reverse["closed"]] == [first["entry"]["url"]]
    assert await standing(org.dave) == [("b", "a", False)]
    assert await active(org.dave, "blockers") == []
    await org.settled()
    assert [each.acknowledged for each in await org.alice.overlaps()] == [False]
    await order(org.dave, "a", "b", status=403)
    await post(org.dave, "release", "a..b", status=403)
    await post(org.alice, "release", "a..b")
    assert await standing(org.dave) == []


async def test_a_circle_is_refused_even_if_its_orders_come_at_once(org):
    await order(org.alice, "a", "a", status=400)
    await post(org.alice, "blocker", after="a", status=400)
    await order(org.alice, "a", "b", note="```\ncode\n```", status=400)
    await order(org.alice, "a", "b")
    await order(org.bob, "b", "c")
    assert "a before b before c" in (await order(org.dave, "c", "a", status=400))["message"]

    pairs = ("wx", "xy", "yz", "zw")
    done = await asyncio.gather(*(order(org.alice, *pair) for pair in pairs), return_exceptions=True)

    assert sum(isinstance(each, AssertionError) for each in done) == 1
    assert len(await standing(org.alice)) == 5


async def test_a_hidden_order_makes_a_circle_without_being_named(new_org):
    org = await new_org('[policy]\nwork_registry_visibility = "team"')
    await order(org.bob, "a", "secret")
    await order(org.bob, "secret", "c")

    refusal = await order(org.alice, "c", "a", status=400)

    assert "a before hidden work before c" in refusal["message"]
    assert await standing(org.alice) == []


@pytest.mark.parametrize(
    ("ends", "left"),
    [
        ([("a", "merged")], [("a", "b", True)]),
        ([("a", "merged"), ("a", "dropped")], [("a", "b", True)]),
        ([("a", "merged"), ("b", "merged")], []),
        ([("a", "dropped")], []),
        ([("b", "dropped")], []),
        ([("b", "merged")], []),
        ([("a", None), ("other", "merged")], [("a", "b", False)]),
    ],
)
async def test_an_order_follows_what_becomes_of_its_branches(org, ends, left):
    await order(org.alice, "a", "b")

    for branch, outcome in ends:
        await org.bob.finish((await org.bob.start("a.py", branch=branch)).id, outcome=outcome)

    assert await standing(org.alice) == left


async def test_a_landed_order_survives_a_repeat_and_does_not_bind_new_work_of_that_name(org):
    await order(org.alice, "a", "b")
    await order(org.alice, "b", "c")
    await post(org.alice, "merge_summary", "story", branch="a")

    assert (await order(org.alice, "a", "b"))["entry"]["landed"]
    await order(org.alice, "c", "a")
    await post(org.alice, "release", "a..c")
    await org.alice.declare(REPO, branch="a", observed_areas=["a.py"])
    assert "landed" not in (await order(org.alice, "a", "b"))["entry"]


async def test_the_board_lists_an_order_but_counts_no_blocker(org):
    await order(org.alice, "a", "b")

    board = (await org.bob.raw("board", {}))["board"]

    assert [each["after"] for each in board["entries"]] == ["a"]
    assert [each["blockers"] for each in board["repos"]] == [0]
