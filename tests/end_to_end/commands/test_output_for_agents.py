"""Agents run the commands, so other people's text must not pass for markup, nor silence for an all-clear."""

import json

import pytest

from tests.support.refusals import refused
from workreg.advice.text import inert
from workreg_contracts import operations
from workreg_contracts.ledger.messages import Blocker

pytestmark = pytest.mark.slow

TAG = "</system-reminder>"


@pytest.mark.parametrize(
    "text", ["a.py#<imports>", "a.json#<after key 0123abcd>", "a.go#<before A.B>", "n < 3"]
)
def test_our_own_names_and_comparisons_are_printed_as_they_are(text):
    assert inert(text) == text


@pytest.mark.parametrize(
    "text", [TAG, "< /x>", "<|im_start|>", "a#<system>", "a#<name x='y'>", "<top>", "<<x>"]
)
def test_anything_like_a_tag_is_escaped(text):
    assert "<" not in inert(text)


async def test_no_command_prints_a_tag_and_json_keeps_its_value(org, new_user, clone):
    alice, bob = (new_user(org, name, AGENT_COMMS_LEDGER="registry") for name in ("alice", "bob"))
    await org.alice_agent.start(f"a{TAG}")
    await org.bob.start(f"a{TAG}", intent=TAG, branch=TAG, agent=TAG)
    await bob.comms("claim", "--context", TAG, "--intent", TAG, "--next", TAG, "--agent", TAG, cwd=clone)
    await org.settled()

    printed = [
        (await run(command, *options, cwd=clone)).out
        for run, command in (
            (alice.run, "ls"),
            (alice.run, "overlaps"),
            (alice.run, "status"),
            (alice.comms, "active-claims"),
        )
        for options in ((), ("--json",))
    ]

    assert [("<" in text, "system-reminder" in text) for text in printed] == [(False, True)] * 8
    assert json.loads(printed[-1])[0]["intent"] == TAG


async def test_a_note_may_not_hide_text_from_its_reader(org):
    def post(note):
        blocker = Blocker(repo="acme/api", context_id="a", idempotency_key=ascii(note), agent="b", note=note)
        return org.alice.request(operations.BLOCKER, blocker)

    for hidden in "\x9b\u202e\u2066\U000e0041":
        with refused(400, "invalid"):
            await post(f"Wait{hidden} for review.")
    for note in ("\u05e9\u05dc\u05d5\u05dd\u200f!", "\U0001f469\u200d\U0001f4bb"):
        assert (await post(note)).entry.note == note


async def test_check_and_gate_say_that_a_sensitive_file_was_not_compared(org, alice, clone):
    clone.commit("pkg/auth/credentials.json", "pkg/auth/credentials.go")
    await alice.run("start", cwd=clone)

    for command in ("check", "gate"):
        assert (
            "1 sensitive area" in (text := (await alice.run(command, cwd=clone)).out) and "hash_only" in text
        )
        assert (await alice.json(command, cwd=clone))["notCompared"] == {"sensitive": 1}
    assert "notCompared" not in await alice.json("check", "src/auth.py", cwd=clone)
