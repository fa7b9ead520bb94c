"""The roles that a worker can run. No role imports another."""

from collections.abc import Callable

from workreg_workers.role import Role
from workreg_workers.roles import (
    bridge,
    commands,
    feed,
    gateway,
    notifier,
    overlap,
    queries,
    relay,
    signer,
    sweeper,
)
from workreg_workers.services import Services

TABLE: dict[str, Callable[[Services], Role]] = {
    "commands": commands.role,
    "queries": queries.role,
    "relay": relay.role,
    "overlap": overlap.role,
    "feed": feed.role,
    "sweeper": sweeper.role,
    "gateway": gateway.role,
    "notifier": notifier.role,
    "bridge": bridge.role,
    "signer": signer.role,
}
