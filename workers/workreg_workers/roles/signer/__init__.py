"""The `signer` role signs people and CI jobs in, and renews their credentials. It holds the signing key."""

from workreg_workers.role import Role
from workreg_workers.roles.signer.server import serving
from workreg_workers.services import Services


def role(services: Services) -> Role:
    return Role(server=serving(services))
