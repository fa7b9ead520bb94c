"""The `overlap` role recomputes the overlaps of items that have changed, and tells both sides."""

from workreg_store.overlaps.recomputes import EndedItem
from workreg_workers.engine.ending import end_overlaps
from workreg_workers.engine.recompute import recompute
from workreg_workers.engine.sending import sender
from workreg_workers.role import Role
from workreg_workers.roles.overlap import fan_out
from workreg_workers.runtime.background import Chore, Jobs
from workreg_workers.runtime.limiter import Key
from workreg_workers.services import Services


def role(services: Services) -> Role:
    """A repository's live items and its ended ones are served side by side."""
    ended: dict[Key, list[EndedItem]] = {}

    async def serve_live(org: str, repo: str) -> bool:
        """Takes no more ended items while some still wait for their turn, whose save will find the rest."""

        def take_ended(found: list[EndedItem]) -> None:
            ended[org, repo] = found
            ending.add((org, repo))

        return await recompute(services, org, repo, None if (org, repo) in ended else take_ended)

    async def serve_ended(org: str, repo: str) -> bool:
        if await end_overlaps(services, repo, ended.pop((org, repo))):
            services.wake_recompute(org, repo)
        return False

    ending = Jobs("overlap", serve_ended)
    return Role(
        chores=[Chore("overlap", services.wake_for_due_recomputes, seconds=1)],
        jobs={
            Jobs("overlap", serve_live): services.wake_recompute,
            ending: None,
            sender(services, "overlap_events", fan_out.publish): services.wake_sender["overlap_events"],
        },
    )
