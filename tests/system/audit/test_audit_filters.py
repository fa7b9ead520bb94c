"""Filtering the audit by time, repository and action."""

import json

from tests.support.org import REPO
from tests.support.refusals import refused
from tests.support.waiting import eventually


async def actions(org, **filters):
    return [entry.action async for entry in org.carol.audit(**filters)]


async def test_entries_are_kept_by_action_repository_and_time(org):
    hers = await org.alice.start("service:db")
    await org.bob.start("service:db", repo="acme/web")
    await org.settled()
    await org.alice.finish(hers.id)
    await org.settled()
    [finished] = await org.audit("item.finished")

    assert await actions(org, action="overlap") == ["overlap.opened", "overlap.ended"]
    assert await actions(org, action="overlap.ended") == ["overlap.ended"]
    assert await actions(org, action="overlap.end") == await actions(org, action="%") == []
    web = await actions(org, repo="git@github.com:acme/web.git")
    assert web == ["item.declared", "overlap.opened", "overlap.ended"]
    assert await actions(org, since=finished.at) == ["item.finished", "overlap.ended"]
    assert await actions(org, until=finished.at, repo=REPO, action="item") == ["item.declared"]
    with refused(400, "invalid", "since: it must be before until"):
        await actions(org, since=finished.at, until=finished.at)
    assert "since: " in (await org.carol.raw("audit", {"since": "2026-01-01T00:00:00"}))["error"]["message"]


async def test_a_former_name_and_a_registry_that_is_off_change_nothing(org):
    await org.alice.start(repo="acme/old")
    await org.apply('policy.work_registry = "off"\n[repo_aliases]\n"acme/old" = "acme/api"')

    async def found():
        return await actions(org, repo=REPO) == ["item.declared"]

    await eventually(found)


async def test_a_search_goes_on_past_long_stretches_without_a_match(org):
    # The planner's statistics know only another organisation's entries, as after a burst in a new one.
    org.stack.sql(
        "INSERT INTO audit (org, action, detail) SELECT %s, 'common', '{}' FROM generate_series(1, 3000)",
        f"{org.id}-other",
    )
    org.stack.sql("ANALYZE audit")
    org.stack.sql(
        "INSERT INTO audit (org, action, detail)"
        " SELECT %s, CASE WHEN n > 11000 THEN 'rare' ELSE 'common' END, '{}'"
        " FROM generate_series(1, 11600) n",
        org.id,
    )

    first = await org.carol.raw("audit", {"action": "rare"})
    found = [entry.cursor async for entry in org.carol.audit(action="rare")]

    assert (first["entries"], first["nextCursor"]) == ([], "5000")
    assert len(found) == len(set(found)) == 600


async def test_the_command_takes_ages_and_dates(org, new_user):
    await org.alice.start()
    await org.alice.start(repo="acme/web")
    user = new_user(org, "carol")

    shown = await user.run(
        "audit", "--since", "1h", "--until", "2999-01-01", "--repo", REPO, "--action", "item", "--json"
    )

    assert [json.loads(line)["repo"] for line in shown.out.splitlines()] == ["github.com/acme/api"]
    assert (await user.run("audit", "--until", "2020-01-01T09:30")).out == "No entries.\n"
    assert "an age such as" in (await user.run("audit", "--since", "lately", status=2)).err
