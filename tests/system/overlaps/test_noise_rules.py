"""`[[rules]]` in the organisation's file cap the risk of what is not worth a warning."""

import pytest

from tests.support.org import REPO, area
from tests.support.waiting import eventually

CHANGELOG = 'rules = [{ name = "changelog", paths = ["CHANGELOG.md", "*.lock"], max_risk = "low" }]'


async def grades(host):
    return [(overlap.risk, overlap.capped_by) for overlap in await host.overlaps()]


async def branch(org, name, author, *paths, repo=REPO):
    return await org.ci.start(*paths, repo=repo, kind="branch", branch=name, author=author)


@pytest.mark.parametrize(
    ("hers", "his", "grade"),
    [
        ("CHANGELOG.md", "changelog.md", ("low", "changelog")),
        ("symbol:CHANGELOG.md#Unreleased", "symbol:CHANGELOG.md#Unreleased", ("low", "changelog")),
        ("web/yarn.lock", "web/yarn.lock", ("low", "changelog")),
        ("web/yarn.lock", "directory:web", ("low", "changelog")),
        ("directory:web", "directory:web", ("medium", None)),
        ("src/lock.py", "src/lock.py", ("medium", None)),
    ],
)
async def test_a_rule_caps_its_paths_and_is_named(new_org, hers, his, grade):
    org = await new_org(CHANGELOG)
    await org.alice.start(hers)

    [advisory] = (await org.bob.check(REPO, [area(his)])).overlaps
    warnings = (await org.bob.check(REPO, [area(his)], min_risk="medium")).overlaps
    await org.bob.start(his)

    assert (advisory.risk, advisory.capped_by) == grade
    assert len(warnings) == (grade[0] != "low")
    for host in (org.alice, org.bob):
        overlap = await host.hears("overlap.opened")
        assert (overlap.risk, overlap.capped_by) == grade


async def test_a_capped_file_does_not_hide_another(new_org):
    org = await new_org(CHANGELOG)
    for host, name in ((org.alice, "one"), (org.bob, "two")):
        await host.start("symbol:CHANGELOG.md#Unreleased", "a.py", branch=name)

    overlap = await org.alice.hears("overlap.opened")

    assert (overlap.risk, overlap.capped_by) == ("medium", "changelog")  # It would be high without the rule.
    assert [(each.mine.value, each.risk, each.capped_by) for each in overlap.shared_areas] == [
        ("a.py", "medium", None),
        ("CHANGELOG.md#Unreleased", "low", "changelog"),
    ]
    assert (await org.ci.gate(REPO, "one")).state == "unacknowledged"


async def test_the_lowest_cap_counts_and_a_rule_without_a_name_goes_by_its_position(new_org):
    org = await new_org('rules = [{ max_risk = "medium" }, { paths = ["docs/**"], max_risk = "low" }]')
    await org.alice.start("symbol:a.py#f", "symbol:docs/a.md#Title")

    found = [
        (await org.bob.check(REPO, [area(text)])).overlaps[0]
        for text in ("symbol:a.py#f", "symbol:docs/a.md#Title", "a.py")
    ]

    assert [(each.level, each.risk, each.capped_by) for each in found] == [
        ("symbol", "medium", "rules[0]"),
        ("symbol", "low", "rules[1]"),
        ("path", "medium", None),
    ]


async def test_a_rule_holds_only_in_its_repositories_under_any_of_their_names(new_org):
    org = await new_org(
        'repo_aliases = { "acme/old" = "acme/api" }\nrules = [{ repos = ["acme/old"], max_risk = "low" }]'
    )
    for repo in (REPO, "acme/web"):
        await org.alice.start("a.py", repo=repo)

    risks = [(await org.bob.check(repo, ["a.py"])).overlaps[0].risk for repo in (REPO, "acme/web")]

    assert risks == ["low", "medium"]


async def test_a_bot_goes_by_its_own_name_and_a_rule_lets_it_through(new_org):
    org = await new_org('rules = [{ authors = ["Renovate[bot]"], max_risk = "low" }]')
    await branch(org, "bump", "renovate[bot]", "go.mod")
    await branch(org, "login", "alice-gh", "go.mod", "a.py")
    await branch(org, "other", "renovateb", "a.py")
    await org.settled()

    seen = {each.other.owner.name: each.risk for each in await org.alice.overlaps()}

    assert seen == {"renovate[bot]": "low", "renovateb": "medium"}
    assert (await org.ci.gate(REPO, "bump")).state == "clear"
    assert (await org.ci.gate(REPO, "other")).state == "unacknowledged"


async def test_a_rule_for_both_sides_caps_one_bot_against_another_and_not_against_a_person(new_org):
    org = await new_org('rules = [{ authors = ["*[bot]"], both_sides = true, max_risk = "low" }]')
    await branch(org, "one", "renovate[bot]", "go.mod")
    await branch(org, "two", "dependabot[bot]", "go.mod")
    await org.settled()
    assert (await org.ci.gate(REPO, "one")).state == "clear"

    await org.alice.start("go.mod", branch="login")
    await org.settled()

    assert await grades(org.alice) == [("medium", None)] * 2


@pytest.mark.parametrize("author", ["alice", "alice-gh"])
async def test_a_person_is_an_author_by_their_id_or_an_alias_and_so_are_their_agents(new_org, author):
    org = await new_org(f'rules = [{{ authors = ["{author}"], max_risk = "low" }}]')
    await org.bob.start("a.py")

    risks = [(await host.check(REPO, ["a.py"])).overlaps[0].risk for host in (org.alice_agent, org.dave)]

    assert risks == ["low", "medium"]


@pytest.mark.slow
async def test_stored_overlaps_follow_a_change_of_rules(org):
    for host in (org.alice, org.bob):
        await host.start("CHANGELOG.md")
    await org.alice.hears("overlap.opened")

    await org.apply(CHANGELOG)
    for host in (org.alice, org.bob):
        await host.hears("overlap.updated", lambda overlap: overlap.capped_by == "changelog")
    assert await grades(org.alice) == [("low", "changelog")]

    await org.apply()

    async def is_uncapped():
        return await grades(org.alice) == await grades(org.bob) == [("medium", None)]

    await eventually(is_uncapped)


async def test_a_capped_overlap_with_hidden_work_does_not_hold_the_gate(new_org):
    org = await new_org(f'{CHANGELOG}\npolicy.work_registry_visibility = "team"')
    await org.alice.start("CHANGELOG.md", branch="login")
    await org.bob.start("CHANGELOG.md")
    await org.settled()

    assert (await org.ci.gate(REPO, "login")).state == "clear"
    assert (await org.alice.check(REPO, ["CHANGELOG.md"], min_risk="medium")).overlaps[1:] == []
