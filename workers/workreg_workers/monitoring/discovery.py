"""Workers answer NATS service discovery (`$SRV.PING`, `INFO` and `STATS`), by which `status` finds them."""

import uuid
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from typing import Any

import msgspec
from nats.aio.client import Client
from nats.aio.msg import Msg

from workreg_contracts import subjects
from workreg_workers.bus.survey import SERVICE
from workreg_workers.runtime import metrics
from workreg_workers.serving.requests import QUEUE_GROUP


async def announce(bus: Client, ops: Sequence[str], metadata: Callable[[], dict[str, str]]) -> None:
    identity = {"name": SERVICE, "id": uuid.uuid4().hex, "version": version("workreg")}
    started = datetime.now(UTC)

    async def answer(verb: str, message: Msg) -> None:
        reply_type = f"io.nats.micro.v1.{verb.lower()}_response"
        reply: dict[str, Any] = {"type": reply_type, **identity, "metadata": metadata()}
        if verb == "INFO":
            reply |= {"description": "The work registry", "endpoints": list(map(_endpoint, ops))}
        elif verb == "STATS":
            reply |= {"started": started, "endpoints": [_endpoint(op) | _statistics(op) for op in ops]}
        if message.reply:
            await bus.publish(message.reply, msgspec.json.encode(reply))

    for verb in ("PING", "INFO", "STATS"):
        for target in ("", f".{SERVICE}", f".{SERVICE}.{identity['id']}"):
            await bus.subscribe(f"$SRV.{verb}{target}", cb=partial(answer, verb))


def _endpoint(op: str) -> dict[str, Any]:
    return {"name": op, "subject": subjects.command("*", "*", op), "queue_group": QUEUE_GROUP, "metadata": {}}


def _statistics(op: str) -> dict[str, Any]:
    requests, errors, seconds = metrics.totals(op)
    nanoseconds = int(seconds * 1e9)
    return {
        "num_requests": requests,
        "num_errors": errors,
        "last_error": "",
        "data": {},
        "processing_time": nanoseconds,
        "average_processing_time": nanoseconds // max(1, requests),
    }
