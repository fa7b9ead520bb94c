"""The `gateway` role serves the HTTP API, its event streams and the board."""

from workreg_workers.role import Role
from workreg_workers.roles.gateway.server import serving
from workreg_workers.services import Services


def role(services: Services) -> Role:
    return Role(server=serving(services))
