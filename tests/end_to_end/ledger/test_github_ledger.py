"""The ways in which the real GitHub and `gh` differ from the simple case."""

import json
import os
from datetime import UTC, datetime, timedelta

import pytest

from tests.end_to_end.ledger.test_agent_comms import CLAIM, REPO, claims, events

pytestmark = pytest.mark.slow

POST = ("claim", *REPO, "--context", "mine", "--intent", "b", "--path", "a.py")


@pytest.fixture
def alice(new_user, discussions):
    discussions.open_thread()
    return new_user(**discussions.environment)


async def authors(user):
    return [claim["author"] for claim in await claims(user)]


async def test_a_private_members_claim_counts_and_a_strangers_does_not(alice, discussions):
    discussions.collaborators.add("private")
    for login in ("private", "stranger"):
        discussions.comment(CLAIM, login=login, association="CONTRIBUTOR")

    assert await authors(alice) == ["private"]

    discussions.can_push = False
    unknown = await alice.comms("active-claims", *REPO)
    assert unknown.out.startswith("Not known") and "2 active claims" in unknown.out
    assert "cannot tell" in unknown.err
    assert (await alice.comms("active-claims", *REPO, "--path", "elsewhere/x")).out == "No active claims.\n"

    discussions.is_private = True
    assert await authors(alice) == ["private", "stranger"]


async def test_an_app_posts_once_and_can_update_its_claim(alice, discussions):
    discussions.login = "builder[bot]"

    first, again = [await alice.comms(*POST, "--event-id", "e") for _ in range(2)]
    await alice.comms("scope-update", *REPO, "--context", "mine", "--path", "b.py")

    assert (again.out, first.err, len(events(discussions))) == (first.out, "", 2)
    assert [(each["intent"], each["scope"]["paths"]) for each in await claims(alice)] == [("b", ["b.py"])]


@pytest.mark.parametrize("setting", ["CLICOLOR_FORCE", "GH_FORCE_TTY"])
async def test_settings_that_force_a_terminal_change_nothing(alice, setting):
    alice.environment[setting] = "1"

    url = (await alice.comms(*POST)).out.strip()

    assert [claim["url"] for claim in await claims(alice)] == [url]


async def test_a_body_that_is_longer_than_an_argument_may_be_is_posted_whole(alice, discussions):
    note = "\u8a9e" * 60_000

    await alice.comms("handoff", *REPO, "--context", "a", "--body-file", "-", stdin=note)

    assert events(discussions)[0].note == note


async def test_a_hidden_comment_does_not_count(alice, discussions):
    discussions.comment(CLAIM, login="shown")
    discussions.comment(CLAIM, login="hidden")["isMinimized"] = True

    assert await authors(alice) == ["shown"]


async def test_a_claim_in_a_long_thread_takes_few_calls_and_an_old_claim_is_not_lost(alice, discussions):
    long_ago = datetime.now(UTC) - timedelta(days=90)
    old = discussions.comment(CLAIM, login="old", at=long_ago)
    for _ in range(1_000):
        discussions.comment("Thanks!", at=long_ago)

    async def post():
        discussions.asked.clear()
        done = await alice.comms(*POST, "--path", "**")
        assert len(discussions.asked) == 5
        return done.err

    assert "were not compared" in await post()
    assert (await authors(alice))[0] == "old"
    discussions.comment(CLAIM, login="new")
    advice = await post()
    assert ('"old"' in advice, '"new"' in advice, "not compared" in advice) == (True, True, False)

    old["isMinimized"] = True
    [copy] = alice.home.glob(".local/state/workreg/ledgers/*")
    assert len(json.loads(copy.read_bytes())) == 1_002
    os.utime(copy, (0, 0))
    assert "old" not in await authors(alice)
