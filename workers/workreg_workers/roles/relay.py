"""The `relay` role watches the outbox, and wakes `overlap` and `feed` for the events that wait there."""

from functools import partial

from workreg_store.events import outbox
from workreg_workers.role import Role
from workreg_workers.runtime.background import Chore
from workreg_workers.services import Services


def role(services: Services) -> Role:
    return Role(chores=[Chore("relay", partial(_wake_senders, services), seconds=0.5)])


async def _wake_senders(services: Services) -> None:
    async with services.db.connection() as conn:
        for org, queue in await outbox.due(conn):
            services.wake_sender[queue](org)
