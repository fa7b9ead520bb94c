"""The `gateway` role serves the HTTP API, its event streams and the board."""

from workreg_workers.role import Role
from workreg_workers.services import Services


def role(services: Services) -> Role:
    # Litestar is slow to import, so only a worker with this role imports it.
    from workreg_workers.roles.gateway.server import serving

    return Role(server=serving(services))
