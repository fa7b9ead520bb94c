"""The `notifier` role sends overlaps to webhooks, channels and people, as `[[notify]]` entries ask."""

from workreg_workers.role import Role
from workreg_workers.roles.notifier.dispatch import Dispatch
from workreg_workers.services import Services


def role(services: Services) -> Role:
    dispatch = Dispatch(services)
    return Role(chores=[dispatch.chore], drain=dispatch.drain)
