"""Uses the services that WORKREG_KMS lists. The first one wraps keys, and any of them may unwrap."""

from collections.abc import Sequence
from functools import cache

from workreg_workers.keys.interface import Kms, KmsError
from workreg_workers.keys.local import LocalKms


def wrap(services: Sequence[str], org: str, key: bytes) -> bytes:
    """Also unwraps the result, so that a key which cannot be recovered is never stored."""
    kms = _open(_required(services)[0])
    wrapped = kms.wrap(org, key)
    if kms.unwrap(org, wrapped) != key:
        raise KmsError(f"{services[0]} did not give back the key that it wrapped")
    return wrapped


def unwrap(services: Sequence[str], org: str, wrapped: bytes) -> bytes:
    causes = []
    for address in _required(services):
        try:
            return _open(address).unwrap(org, wrapped)
        except KmsError as error:
            causes.append(str(error))
    raise KmsError("; ".join(causes))


def _required(services: Sequence[str]) -> Sequence[str]:
    if not services:
        raise KmsError("WORKREG_KMS is not set")
    return services


@cache
def _open(address: str) -> Kms:
    scheme, _, key = address.partition(":")
    try:
        if scheme == "vault":
            from workreg_workers.keys.vault import VaultKms

            return VaultKms(key)
        if scheme == "aws":
            from workreg_workers.keys.aws import AwsKms

            return AwsKms(key)
    except ImportError:
        raise KmsError(f"install workreg with its `{scheme}` extra to use this KMS") from None
    return LocalKms(key)
