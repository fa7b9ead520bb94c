"""Asking every worker how it is."""

import asyncio

import msgspec
from nats.aio.client import Client
from nats.aio.msg import Msg

from workreg_workers.bus import nudge

_WAIT_SECONDS = 0.5


class Health(msgspec.Struct, frozen=True):
    worker: str
    roles: list[str]
    problems: list[str]


async def survey(bus: Client) -> list[Health]:
    answers: list[Health] = []

    async def collect(message: Msg) -> None:
        if message.data:  # the server's "no responders" is empty
            answers.append(msgspec.json.decode(message.data, type=Health))

    inbox = bus.new_inbox()
    await bus.subscribe(inbox, cb=collect)
    await bus.publish(nudge.HEALTH, reply=inbox)
    await asyncio.sleep(_WAIT_SECONDS)
    return sorted(answers, key=lambda health: health.worker)
