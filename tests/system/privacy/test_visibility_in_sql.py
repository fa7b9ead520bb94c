"""The database filters pages with `is_visible`, which must always agree with `may_see`."""

import itertools
from types import SimpleNamespace

import msgspec
import psycopg
from hypothesis import given, settings
from hypothesis import strategies as st

from workreg_rules.model import OrgRow
from workreg_rules.organisation.definition import Definition, Key, Person, Policy, Space, Team
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.visibility import Viewer, may_see

PEOPLE, KEYS, TEAMS = ["ann", "ben", "cat"], ["bot", "ci"], ["red", "blue"]
REPOS = ["x/a", "x/b", "x/old", "x/unlisted"]
READERS = ["person:ann", "person:ben", "key:bot", "key:ci", "team:red", "team:blue", "department:ops"]
ITEMS = list(itertools.product([*PEOPLE, "ci", "gone"], [*PEOPLE, *KEYS], REPOS))


def some(values):
    return st.none() | st.sampled_from(values)


def table(names, values):
    return st.fixed_dictionaries(dict.fromkeys(names, values))


definitions = st.builds(
    Definition,
    id=st.just("acme"),
    unlisted_repos=st.sampled_from(["open", "closed"]),
    policy=st.builds(
        Policy, work_registry_visibility=st.sampled_from(["organisation", "department", "team"])
    ),
    teams=table(TEAMS, st.builds(Team, some(["ops", "dev"]))),
    people=table(PEOPLE, st.builds(Person, team=some(TEAMS))),
    keys=table(KEYS, st.builds(Key, owner=some(PEOPLE), team=some(TEAMS))),
    repo_aliases=st.dictionaries(st.just("x/old"), st.sampled_from(REPOS[:2])),
    spaces=st.dictionaries(
        st.sampled_from("st"),
        st.builds(Space, st.lists(st.sampled_from(REPOS[:3])), st.lists(st.sampled_from(READERS))),
    ),
)


def test_sql_and_python_agree_on_who_sees_what(shared_stack):
    statement = (
        "SELECT is_visible(o, d, r, %s::jsonb) FROM unnest(%s::text[], %s::text[], %s::text[]) AS i(o, d, r)"
    )
    answers = set()

    @settings(max_examples=200)
    @given(definitions, st.sampled_from(PEOPLE + KEYS))
    def agree(definition, name):
        org = Organisation(OrgRow("acme", 1, msgspec.json.encode(definition), b"", {}, []))
        viewer = org.principal(name)
        parameters = (
            msgspec.json.encode(Viewer.of(org, viewer)).decode(),
            *map(list, zip(*ITEMS, strict=True)),
        )
        expected = [
            may_see(org, viewer, SimpleNamespace(owner=o, declared_by=d, repo=r)) for o, d, r in ITEMS
        ]
        assert [found for (found,) in db.execute(statement, parameters)] == expected
        answers.update(expected)

    with psycopg.connect(shared_stack.database_url, autocommit=True) as db:
        agree()
    assert answers == {True, False}
