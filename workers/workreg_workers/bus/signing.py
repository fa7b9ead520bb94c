"""How gateways reach the signer. No client may publish on these subjects."""

import msgspec
import nats.errors

from workreg_contracts.errors import ERROR_HEADER, Code, WorkError
from workreg_contracts.operations import Operation, ReplyT, RequestT
from workreg_workers.bus.connection import Bus

_REPLY_SECONDS = 25


def subject(step: str) -> str:
    return f"workreg.signer.{step}"


async def ask(bus: Bus, step: Operation[RequestT, ReplyT], request: RequestT) -> ReplyT:
    """Raises `WorkError` if the signer refuses or does not answer."""
    if not bus.is_connected:
        raise WorkError(Code.UNAVAILABLE, "the gateway's connection to the bus is down")
    try:
        reply = await bus.request(subject(step.name), msgspec.json.encode(request), timeout=_REPLY_SECONDS)
    except nats.errors.NoRespondersError:
        raise WorkError(Code.UNAVAILABLE, "no worker is running the role signer") from None
    except nats.errors.Error:
        raise WorkError(Code.UNAVAILABLE, "the signer did not answer in time") from None
    if reply.headers and ERROR_HEADER in reply.headers:
        raise WorkError.from_reply(reply.data)
    return msgspec.json.decode(reply.data, type=step.reply)
