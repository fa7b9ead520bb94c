"""Keeps the copy of everyone's access in NATS complete, also after JetStream has lost it."""

from workreg_workers.bus import access_copies
from workreg_workers.services import Services


async def step(services: Services) -> None:
    async with services.db.connection(seconds=None) as conn:
        await access_copies.update(services.bus, conn, services.settings)
