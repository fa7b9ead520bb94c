"""The services that WORKREG_KMS lists. The first wraps; any of them may unwrap."""

from collections.abc import Sequence
from functools import cache

from workreg_workers.keys.interface import Kms, KmsError
from workreg_workers.keys.local import LocalKms


def addresses(setting: str) -> list[str]:
    found = [address.strip() for address in setting.split(",")]
    for address in found:
        scheme, _, key = address.partition(":")
        if scheme not in ("file", "vault", "aws") or not key:
            raise ValueError("give file:PATH, vault:MOUNT/KEY or aws:KEY, or several with commas between")
    return found


def wrap(services: Sequence[str], org: str, key: bytes) -> bytes:
    """Unwraps again before returning, so that no key is stored that cannot be got back."""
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
