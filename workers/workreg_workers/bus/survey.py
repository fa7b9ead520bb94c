"""Finding the running workers through NATS service discovery, and the roles that none of them serves."""

import asyncio
from collections.abc import Sequence

import msgspec
from nats.aio.client import Client
from nats.aio.msg import Msg

SERVICE = "workreg"
REQUIRED_ROLES = ("commands", "queries", "relay", "overlap", "feed", "sweeper")
_WAIT_SECONDS = 0.5


class Instance(msgspec.Struct, frozen=True):
    """A running worker. `metadata` has `process`, `roles`, `problems` and sometimes `metricsPort`."""

    id: str
    version: str
    metadata: dict[str, str]


async def workers(bus: Client) -> list[Instance]:
    """Returns the workers that answer a ping within half a second."""
    answers: list[Instance] = []

    async def collect(message: Msg) -> None:
        if message.data:  # An empty message is the server's notice that nobody is listening.
            answers.append(msgspec.json.decode(message.data, type=Instance))

    inbox = bus.new_inbox()
    subscription = await bus.subscribe(inbox, cb=collect)
    try:
        await bus.publish(f"$SRV.PING.{SERVICE}", reply=inbox)
        await bus.flush()
        await asyncio.sleep(_WAIT_SECONDS)
    finally:
        await subscription.unsubscribe()
    return sorted(answers, key=lambda each: each.metadata["process"])


def unserved(found: Sequence[Instance]) -> list[str]:
    """Returns the required roles that no healthy worker has."""
    healthy = (each.metadata for each in found if not each.metadata["problems"])
    served = {role for facts in healthy for role in facts["roles"].split(",")}
    return [role for role in REQUIRED_ROLES if role not in served]
