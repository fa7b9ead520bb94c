"""Work is not warned of what it is built on, nor of work that it will never be merged with."""

from tests.support.org import REPO


async def partners(org, item):
    await org.settled()
    return sorted(overlap.other.branch for overlap in await org.alice.overlaps(item.id))


async def test_a_stack_does_not_warn_itself_but_two_siblings_are_warned(org):
    async def start(branch, *beneath):
        return await org.alice.start("a.py", branch=branch, target="main", built_on=list(beneath))

    base, left, right = await start("base"), await start("left", "base"), await start("right", "base")
    top = await start("top", "left", "base")

    assert [await partners(org, item) for item in (base, left, right, top)] == [
        [],
        ["right"],
        ["left", "top"],
        ["right"],
    ]
    assert (await org.ci.gate(REPO, "base")).state == "clear"


async def test_a_backport_meets_only_work_with_its_own_target_or_with_none(org):
    backport = await org.alice.start("a.py", branch="backport", target="release-3.14")
    await org.bob.start("a.py", branch="fix", target="main")
    await org.bob.start("a.py", branch="another", target="release-3.14")
    await org.bob.start("a.py", branch="unknown")

    assert await partners(org, backport) == ["another", "unknown"]


async def test_overlaps_follow_a_change_of_target_or_base(org):
    await org.bob.start("a.py", branch="fix", target="main")
    item = await org.alice.start("a.py", branch="mine", target="release")
    steps = [{"target": "main"}, {"built_on": ["fix"]}, {"built_on": []}, {"target": "old"}, {"target": None}]

    seen = [await partners(org, item)]
    for seq, step in enumerate(steps, 1):
        await org.alice.update(item.id, seq, **step)
        seen.append(await partners(org, item))

    assert seen == [[], ["fix"], [], ["fix"], [], ["fix"]]


async def test_a_check_takes_the_target_and_the_base_from_its_item_or_its_own_fields(org):
    await org.bob.start("a.py", branch="fix", target="main")
    await org.bob.start("a.py", branch="top", target="main", built_on=["mine"])
    item = await org.alice.start(branch="backport", target="release")

    async def found(**fields):
        return sorted(
            each.other.branch for each in (await org.alice.check(REPO, ["a.py"], **fields)).overlaps
        )

    assert await found() == await found(target="main") == ["fix", "top"]
    assert await found(target="release") == await found(item_id=item.id) == []
    assert await found(built_on=["fix"]) == ["top"]
    assert await found(branch="mine") == ["fix"]


async def test_a_target_does_not_keep_a_service_from_meeting_another_repository(org):
    item = await org.alice.start("service:payments", branch="one", target="main")
    await org.bob.start("service:payments", repo="acme/web", branch="two", target="trunk", built_on=["one"])

    assert await partners(org, item) == ["two"]
