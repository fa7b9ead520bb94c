"""The ways in which a profile can still get in: by HTTP, at the broker, and past the workers."""

import json

import nats

from tests.support.org import MEMBERS, Host
from tests.support.waiting import eventually
from tests.support.web import http
from workreg import WorkError

WITHOUT_ALICE = "\n".join(line for line in MEMBERS.splitlines() if "alice" not in line.lower())


async def logs_in(org, profile):
    """Returns whether the broker accepts the credentials, whatever the workers make of them."""
    creds = json.loads(profile.read_text())["credsFile"]

    async def quietly(_):
        pass

    try:
        options = {"allow_reconnect": False, "max_reconnect_attempts": 1, "reconnect_time_wait": 0}
        await (
            await nats.connect(org.stack.nats.url, user_credentials=creds, error_cb=quietly, **options)
        ).close()
    except nats.errors.Error:
        return False
    return True


async def ways_in(org, profile):
    async with http(org) as gateway:
        bearer = {"Authorization": f"Bearer {json.loads(profile.read_text())['token']}"}
        found = {"http"} if (await gateway.get("/whoami", headers=bearer)).status_code == 200 else set()
    if await logs_in(org, profile):
        found.add("broker")
        async with Host(profile) as host:
            try:
                await host.whoami()
                found.add("workers")
            except WorkError:
                pass
    return found


async def is_in(org, *profiles, ways=frozenset({"http", "broker", "workers"})):
    async def has_settled():
        return all([await ways_in(org, profile) == ways for profile in profiles])

    await eventually(has_settled)


async def is_out(org, *profiles):
    await is_in(org, *profiles, ways=set())


def devices(org, *principal):
    return json.loads(org.stack.command("credentials", "list", org.id, *principal, "--json").stdout)
