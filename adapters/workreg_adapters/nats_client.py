"""The NATS client, with some faults of nats-py corrected."""

import asyncio
import logging

from nats.aio.client import Client

# nats-py starts TLS without telling its stream protocol, so asyncio logs this whenever a connection ends.
logging.getLogger("asyncio").addFilter(lambda record: "true from eof_received()" not in str(record.msg))


class NatsClient(Client):
    async def flush(self, timeout: int = 10) -> None:
        """Pings twice, because nats-py writes the first ping ahead of the messages that it has buffered."""
        await super().flush(timeout)
        await super().flush(timeout)

    async def close(self) -> None:
        """Uses another task, because nats-py raises `CancelledError` if the connection was just lost."""
        await asyncio.gather(super().close(), return_exceptions=True)
