"""The interface that every key management service implements."""

from typing import Protocol


class KmsError(Exception):
    """The service is unreachable or has refused. The text is meant for operators and holds no key."""


class Kms(Protocol):
    """A key wrapped for one organisation cannot be unwrapped for another. Both calls block."""

    def wrap(self, org: str, key: bytes) -> bytes: ...

    def unwrap(self, org: str, wrapped: bytes) -> bytes: ...
