"""The commands `login` and `doctor`."""

from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

import click

from workreg import profiles
from workreg.advice.text import counted
from workreg.agent_hosts import HOSTS
from workreg.cli import base, output
from workreg.cli.base import Failure
from workreg.client import Client
from workreg.git.checkout import Checkout
from workreg.git.repository import NO_REMOTE
from workreg.git.roots import root_above
from workreg.hooks import install
from workreg.resident import link
from workreg.resident.messages import ask_resident
from workreg.resident.settings import read_settings
from workreg.transport import Unanswered
from workreg_adapters import places
from workreg_adapters.credentials import write_profile
from workreg_contracts.profile import Profile
from workreg_contracts.replies import WhoamiReply

_FILE = click.Path(dir_okay=False)


async def _whoami(profile: Profile | str) -> WhoamiReply:
    async with Client(profile) as client:
        return await client.whoami()


@base.workreg.command()
@click.argument("person", metavar="PROFILE", type=_FILE)
@click.argument("key", metavar="[KEY_PROFILE]", type=_FILE, required=False)
async def login(person: str, key: str | None) -> None:
    """Keep your profile, and your key's, as the default.

    Hooks and `run` use the key, which cannot acknowledge an overlap.
    """
    given = [profiles.load(path) for path in (person, key) if path]
    credentials = {profile: profiles.credentials(profile) for profile in given}
    if len({profile.org for profile in given}) > 1:
        raise Failure("the two profiles are of different organisations")
    try:
        known = {profile: await _whoami(profile) for profile in given}
        given.sort(key=lambda profile: known[profile].kind != "person")
        kinds, owners = [who.kind for who in known.values()], {who.owner.id for who in known.values()}
        if len(given) == 2 and (sorted(kinds) != ["key", "person"] or len(owners) > 1):
            raise Failure("give a person's profile, and that of a key which the same person owns")
    except Unanswered as error:
        output.note(f"the profiles are kept without being tried, as {error.message}")
    targets = [Path(places.default_profile()), Path(places.default_key_profile())]
    try:
        for profile, target in zip(given, targets, strict=False):
            write_profile(target, profile, credentials[profile])
        if len(given) == 1:  # A key from an earlier login may be someone else's.
            for stale in (targets[1], targets[1].with_suffix(".creds")):
                stale.unlink(missing_ok=True)
    except OSError as error:
        raise Failure(f"{places.config_folder()} cannot be written: {error.strerror}") from None
    agents = f" Your agents work as {given[1].principal}." if given[1:] else ""
    output.line(f"Logged in to {given[0].org} as {given[0].principal}.{agents}")


class Finding(NamedTuple):
    check: str
    state: str
    detail: str


@base.workreg.command()
@base.json_option
async def doctor(as_json: bool) -> None:
    """Say what works here and what does not.

    It exits with 1 if something is wrong.
    """
    findings: list[Finding] = []
    checks = {"registry": _registry, "repository": _repository, "hooks": _hooks, "resident": _resident}
    for name, examine in checks.items():
        try:
            findings += [Finding(name, state, detail) async for state, detail in examine()]
        except (*base.EXPECTED, OSError) as error:
            findings.append(Finding(name, "problem", str(error)))
    if as_json:
        output.as_json([finding._asdict() for finding in findings])
    else:
        output.render(output.table(("CHECK", "STATE", "DETAIL"), findings))
    click.get_current_context().exit(any(finding.state == "problem" for finding in findings))


async def _registry() -> AsyncIterator[tuple[str, str]]:
    own, agents = base.profile_path(), base.profile_path(for_agent=True)
    for path in dict.fromkeys([own, agents]):
        who = await _whoami(path)
        yield "ok", f"{path} is the {who.kind} {who.id} of {profiles.load(path).org}"
    if who.kind == "person":
        yield "note", "your agents work as you; `workreg login PROFILE KEY_PROFILE` gives them a key"


async def _repository() -> AsyncIterator[tuple[str, str]]:
    if not root_above("."):
        yield "note", "this folder is not in a git repository"
        return
    snapshot = Checkout.at().snapshot()
    against = f" against {snapshot.fork.target}" if snapshot.fork and snapshot.fork.target else ""
    changes = counted(len(snapshot.files), "changed file")
    yield "ok", f"{snapshot.repo}, on {snapshot.branch or 'a detached HEAD'}, {changes}{against}"
    if snapshot.repo.startswith(NO_REMOTE):
        yield "note", "it has no remote, so it is known by its first commit"
    for note in snapshot.notes:
        yield "note", note


async def _hooks() -> AsyncIterator[tuple[str, str]]:
    root = root_above(".")
    files = [install.user_settings(name) for name in HOSTS]
    files += [Path(root, host.settings_file) for host in HOSTS.values() if root]
    installed = list(filter(install.is_installed, dict.fromkeys(files)))
    for file in installed:
        yield "ok", str(file)
    if not installed:
        yield "note", f"none is installed; run `workreg hook install {'|'.join(HOSTS)}`"


async def _resident() -> AsyncIterator[tuple[str, str]]:
    for problem in read_settings().problems:
        yield "problem", problem
    answer = ask_resident({"kind": "status"}, start=False)
    if answer is None:
        yield "ok", "not running; it starts when a session does"
        return
    yield "ok", f"process {answer.pid}, logging to {link.state_file('log')}"
    for note in answer.notes:
        yield "note", note
