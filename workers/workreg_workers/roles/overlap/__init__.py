"""The `overlap` role recomputes the overlaps of items that have changed, and tells both sides."""

from functools import partial

from workreg_workers.bus import stream
from workreg_workers.role import Role
from workreg_workers.roles.overlap.fan_out import send_overlap_events
from workreg_workers.roles.overlap.schedule import Schedule
from workreg_workers.services import Services


def role(services: Services) -> Role:
    schedule = Schedule(services)
    return Role(
        consumers={stream.OVERLAP_EVENTS: partial(send_overlap_events, services)},
        loop=schedule.run,
        drain=schedule.drain,
    )
