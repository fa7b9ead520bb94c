"""Hooks send a team's registry only the organisation's repositories, and those that a person chooses."""

import json
import shutil

import mcp
import pytest

from tests.support.git import Clone
from tests.support.users import WORKREG
from tests.support.waiting import eventually
from workreg_workers.bus.connection import connect_once

pytestmark = pytest.mark.slow

TOLD = "is not a repository of"


@pytest.fixture
async def org(org):
    org.repos = 'repos = ["acme/*"]'
    await org.apply()
    return org


@pytest.fixture
def diary(tmp_path):
    clone = Clone.init(tmp_path.resolve() / "diary", "letters/resignation.md").branch("new-job")
    clone.git("remote", "add", "origin", "https://git.example/alice-at-home/diary.git")
    return clone


@pytest.fixture
async def sent(org):
    """All that the organisation's clients send to the broker."""
    bodies = []

    async def note(message):
        bodies.append(message.data.decode())

    async with await connect_once(org.stack.settings) as bus:
        await bus.subscribe(f"work.cmd.{org.id}.>", cb=note)
        await bus.flush()
        yield bodies


async def work_in(user, clone):
    agent = await user.agent(clone).start()
    await agent.read("letters/resignation.md")
    await agent.edit("letters/resignation.md")
    await agent.fire("turn_end")
    return agent


async def test_nothing_of_a_personal_repository_is_sent_and_the_person_hears_so_once(
    org, alice, diary, clone, sent
):
    first = await work_in(alice, diary)
    await first.hears(TOLD)
    assert (await alice.run("status", "--line", cwd=diary)).out == ""
    await first.fire("end")
    await alice.crash()
    second = await work_in(alice, diary)
    assert "hooks do not send it" in (await alice.run("doctor", cwd=diary)).out

    await (await alice.agent(clone).start()).edit("src/auth.py")

    await eventually(lambda: any("src/auth.py" in body for body in sent))
    assert [body for body in sent if any(word in body for word in ("diary", "new-job", "resignation"))] == []
    assert (first.shown.count(TOLD), second.shown + second.heard) == (1, "")
    assert [item.repo for item in await org.carol.items(status="all")] == ["github.com/acme/api"]


async def test_followed_work_is_not_sent_to_the_next_organisation_that_a_person_signs_in_to(
    org, new_org, new_user, diary, clone, sent
):
    alice = new_user(await new_org(), "alice")
    diary.write("letters/resignation.md")
    await alice.run("start", cwd=diary)
    await alice.crash()
    shutil.copytree(new_user(org, "alice").home / ".config", alice.home / ".config", dirs_exist_ok=True)

    await (await alice.agent(clone).start()).edit("src/auth.py")

    await eventually(lambda: "left to expire" in alice.log())
    await eventually(lambda: any("src/auth.py" in body for body in sent))
    assert [body for body in sent if any(word in body for word in ("diary", "new-job", "resignation"))] == []


async def test_a_repository_is_not_sent_while_the_registry_has_yet_to_say_whose_it_is(
    own_stack, new_org, new_user, diary
):
    await own_stack.run("commands")
    org = await new_org(on=own_stack)
    org.repos = ""
    await org.apply()
    agent = await work_in(new_user(org, "alice"), diary)
    await agent.hears("not being checked")

    await own_stack.run("queries")

    await agent.hears(TOLD)
    assert await org.carol.items(status="all") == []


@pytest.mark.parametrize("way", ["start", "config"])
async def test_a_person_can_choose_it_for_running_and_later_agents(org, alice, diary, way):
    agent = await work_in(alice, diary)
    await agent.hears(TOLD)

    if way == "start":
        await alice.run("start", cwd=diary)
    else:
        diary.git("config", "workreg.repo", "alice/diary")
    await alice.agent(diary.worktree("later")).start()

    async def agents_are_seen():
        return {item.branch for item in await org.carol.items() if item.agent} == {"new-job", "later"}

    await eventually(agents_are_seen)


async def test_an_agent_cannot_choose_it(org, new_user, diary):
    agents_shell = new_user(org, "alice", CLAUDECODE="1")

    done = await agents_shell.run("start", cwd=diary, status=2)
    await agents_shell.run("run", "--", "sleep", "1", cwd=diary)
    claim = ("claim", "--ledger", "registry", "--context", "c", "--intent", "leave")
    claimed = await agents_shell.comms(*claim, cwd=diary, status=1)

    assert "only a person can choose" in done.err
    assert "is not the organisation's" in claimed.err
    assert await org.carol.items(status="all") == []


async def test_what_an_agent_says_there_does_not_describe_its_work_elsewhere(org, new_user, diary, clone):
    alice = new_user(org, "alice", CLAUDECODE="1")
    agent = await work_in(alice, diary)
    await alice.run("start", "-m", "Resign", "--url", "https://git.example/diary/1", cwd=diary, status=2)

    await agent.edit(clone.path / "src/auth.py")

    [item] = await eventually(org.carol.items)
    assert (item.repo, item.intent, item.work_item_url) == ("github.com/acme/api", "login", None)


async def test_a_local_clone_of_a_chosen_repository_is_sent_too(org, alice, diary):
    diary.git("config", "workreg.repo", "alice/diary")
    diary.git("clone", "-q", diary.path, copy := diary.path.with_name("copy"))

    await work_in(alice, Clone(copy))

    assert [item.repo for item in await eventually(org.carol.items)] == ["github.com/alice/diary"]


async def test_mcp_does_not_fall_back_to_the_registry_for_it(org, alice, diary):
    diary.git("remote", "set-url", "origin", "https://git.example/alice/at/home.git")
    server = mcp.StdioServerParameters(command=WORKREG, args=["mcp"], env=alice.environment, cwd=diary.path)

    async with mcp.Client(server) as client:
        result = await client.call_tool("claim", {"context_id": "c", "intent": "leave", "paths": ["letters"]})

    assert "is not the organisation's" in json.dumps(result.content[0].text)
    assert await org.carol.items(status="all") == []


async def test_the_operator_hears_which_repositories_are_sent_unless_the_file_says(org):
    assert org.stack.command("org", "apply", org.write()).stderr == ""
    org.repos = ""

    done = org.stack.command("org", "apply", org.write('spaces.s.repos = ["corp/pay"]'))

    assert f"only the repositories */corp/*, */{org.id}/*" in done.stderr
