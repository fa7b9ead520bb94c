"""Sensitive paths and intents, at the server's edge."""

import pytest

from tests.conftest import cases
from tests.support.org import MEMBERS, REPO, area
from tests.support.refusals import refused
from tests.support.waiting import eventually
from workreg import Area

CASES = cases("sensitive-paths")
HASH_ONLY = '[policy]\nwork_registry_sensitive_paths = "hash_only"'
AWS_KEY = "AKIA" + "Q" * 16


@pytest.mark.parametrize("kind", ["path", "directory", "glob", "symbol", "service"])
async def test_sensitive_areas_are_counted_and_nothing_else(org, kind):
    def areas(paths):
        return [Area(kind, path + "#Name" * (kind == "symbol")) for path in paths]

    secrets, kept = areas(CASES["drop"]), areas(CASES["keep"])
    declared = (await org.alice.declare(REPO, declared_areas=secrets)).item
    await org.bob.declare(REPO, observed_areas=secrets)
    await org.settled()

    assert (declared.declared_areas, declared.sensitive_areas_dropped) == ([], len(secrets))
    assert await org.alice.overlaps() == []
    assert (await org.dave.check(REPO, secrets)).total == 0
    assert org.stack.sql("SELECT count(*) FROM areas WHERE org = %s", org.id) == [(0,)]

    updated = (await org.alice.update(declared.id, 1, declared_areas=kept, observed_areas=secrets[:2])).item
    assert [shown.value for shown in updated.declared_areas] == [sent.value for sent in kept]
    assert (updated.observed_areas, updated.sensitive_areas_dropped) == ([], 2)


async def test_a_sensitive_area_is_dropped_even_if_it_is_invalid(org):
    item = await org.alice.start("/etc/app/.env", "../../.ssh/id_rsa", "symbol:tls.pem", "x" * 2000 + ".key")

    assert item.sensitive_areas_dropped == 4


async def test_a_check_of_a_sensitive_path_does_not_meet_a_directory_above_it(org):
    await org.alice.start("directory:deploy")

    assert (await org.bob.check(REPO, ["deploy/.env"])).total == 0
    assert (await org.bob.check(REPO, ["deploy/app.yaml"])).total == 1


async def test_an_organisation_adds_patterns(new_org):
    org = await new_org('sensitive_paths = ["ops/prod/**"]')

    item = await org.alice.start("OPS/pr\u043ed/a.tf", "ops/test/a.tf", ".env")

    assert ([shown.value for shown in item.declared_areas], item.sensitive_areas_dropped) == (
        ["ops/test/a.tf"],
        2,
    )


async def test_under_hash_only_two_people_on_one_secret_hear_of_each_other(new_org):
    org = await new_org(HASH_ONLY)
    mine = await org.alice.start("deploy/.env", "a.py")
    await org.bob.start("DEPLOY\\%2eenv", "a.py")
    await org.dave.start("deploy/other.env", "directory:deploy", "deploy/app.yaml")
    await org.settled()

    [overlap] = await org.alice.overlaps()
    assert (overlap.other.owner.id, overlap.level, overlap.shared_area_count) == ("bob", "path", 2)
    assert [shared.mine.value for shared in overlap.shared_areas] == ["a.py"]
    assert ([shown.value for shown in mine.declared_areas], mine.sensitive_areas_dropped) == (["a.py"], 1)
    checked = await org.carol.check(REPO, ["./deploy/.env"])
    assert [(found.shared_area_count, found.shared_areas) for found in checked.overlaps] == [(1, [])] * 2


async def test_switching_to_drop_removes_the_hashes_and_ends_their_overlaps(new_org):
    org = await new_org(HASH_ONLY)
    await org.alice.finish((await org.alice.start("old.pem")).id)
    await org.alice.start(".env")
    await org.bob.start(".env")
    await org.alice.hears("overlap.opened")

    await org.apply()

    assert org.stack.sql("SELECT count(*) FROM areas WHERE org = %s", org.id) == [(0,)]
    assert (await org.bob.hears("overlap.ended")).end_reason == "areas_gone"


@pytest.mark.parametrize(
    "intent",
    [
        f"rotate {AWS_KEY}",
        AWS_KEY.replace("KI", "K\u200bI"),
        AWS_KEY.replace("A", "\u0410"),
        "".join(chr(ord(char) + 0xFEE0) for char in AWS_KEY),
        "use ghp_" + "a" * 36,
        "see https://me:hunter2@db.example",
        "customer ACME-12345678",
        "customer \u0391CME\u2010123\u00ad45678",
    ],
)
async def test_a_finding_refuses_the_whole_write_without_echoing_it(new_org, intent):
    org = await new_org("dlp_patterns = ['ACME-[0-9]{8}']")
    item = await org.alice.start(intent="customer ACME-1, Gr\u00f6\u00dfe, \u043b\u043e\u0433\u0438\u043d")

    for op, body in (
        ("declare", {"repo": REPO, "idempotencyKey": "k"}),
        ("update", {"itemId": item.id, "seq": 1}),
    ):
        reply = await org.alice.raw(op, body | {"intent": intent, "branch": "changed"})
        assert reply["error"] == {
            "status": 422,
            "code": "context.work.intent_sensitive",
            "message": "intent: it matches one of the organisation's DLP patterns",
        }
    assert await org.alice.get(item.id) == item
    assert len(await org.alice.items()) == 1


async def test_an_intent_is_one_line_of_up_to_120_characters(org):
    assert (await org.alice.start(intent="\U0001f600" * 120)).intent == "\U0001f600" * 120
    for intent in ("x" * 121, "a\nb", "a\n", "a\u2028b", "a\x1b[2J"):
        with refused(400, "invalid", "intent"):
            await org.alice.start(intent=intent)


async def test_the_common_token_patterns_can_be_turned_off(org):
    await org.apply("dlp_common_tokens = false")

    async def is_taken():
        return "item" in await org.alice.raw(
            "declare", {"repo": REPO, "idempotencyKey": "k", "intent": AWS_KEY}
        )

    assert await eventually(is_taken)


async def test_one_area_has_another_hash_in_each_organisation(new_org):
    first, second = await new_org(), await new_org()
    for host in (first.alice, first.bob, second.alice):
        await host.declare(REPO, declared_areas=[area("a.py")])

    hashes = first.stack.sql(
        "SELECT DISTINCT org, hash FROM areas WHERE org IN (%s, %s)", first.id, second.id
    )

    assert len(hashes) == len({digest for _, digest in hashes}) == 2
    assert [len(digest) for _, digest in hashes] == [32, 32]


TABLES = ("items", "areas", "overlap_sides", "overlap_events", "ledger_entries", "audit")
PATTERN = 'sensitive_paths = ["deals/**"]'


def stored_text(stack):
    return str([stack.sql(f"SELECT t::text FROM {table} t") for table in TABLES])


@pytest.mark.parametrize(("policy", "counts"), [("drop", [1]), ("hash_only", [2])])
async def test_a_new_pattern_purges_the_paths_that_were_stored(new_org, policy, counts):
    members = MEMBERS + 'bot = { roles = ["subscriber"] }'
    org = await new_org(members=members)
    secret, setting = f"deals/{org.id}.md", f'policy.work_registry_sensitive_paths = "{policy}"'
    hers, his = await org.alice.start(secret, "a.py"), await org.bob.start("a.py", secret)
    ended, moved_on = await org.dave.start(f"symbol:{secret}#Terms"), await org.dave.start(secret)
    claim = {
        "contextId": "c",
        "agent": "a",
        "idempotencyKey": "k",
        "intent": "x",
        "scope": {"paths": [secret, "b.py"]},
    }
    await org.carol.raw("claim", claim | {"repo": "acme/web"})
    await org.settled()
    await org.dave.finish(ended.id)
    await org.dave.update(moved_on.id, 1, declared_areas=[])
    await org.settled()
    assert secret in stored_text(org.stack)

    await org.apply(f"{PATTERN}\n{setting}", members)

    assert secret not in stored_text(org.stack)
    await org.settled()
    assert secret not in stored_text(org.stack)
    item = await org.alice.get(hers.id)
    assert ([area.value for area in item.declared_areas], item.sensitive_areas_dropped) == (["a.py"], 1)
    assert [overlap.shared_area_count for overlap in await org.bob.overlaps(his.id)] == counts
    [entry] = (await org.carol.raw("active_claims", {"repo": "acme/web"}))["claims"]
    assert (entry["scope"], entry["sensitiveAreasDropped"]) == ({"paths": ["b.py"]}, 1)


async def test_the_sweeper_purges_what_was_stored_as_a_pattern_came_in(org):
    secret = f"deals/{org.id}.md"
    await org.alice.start(secret)

    org.stack.sql(
        "UPDATE orgs SET definition = definition || %s, revision = revision + 1 WHERE id = %s",
        '{"sensitive_paths": ["deals/**"]}',
        org.id,
    )

    await eventually(lambda: secret not in stored_text(org.stack))
