"""Wraps keys with AES-256-GCM, under a key that a local file holds as 32 bytes in base64."""

import base64
import os
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from workreg_adapters.private_files import write_private
from workreg_contracts.formats.text_files import decode_text
from workreg_workers.keys.interface import KmsError

_NONCE = 12


def create_key_file(path: Path) -> None:
    write_private(path, base64.b64encode(os.urandom(32)).decode() + "\n")


class LocalKms:
    def __init__(self, path: str) -> None:
        self._path = Path(path)

    def wrap(self, org: str, key: bytes) -> bytes:
        nonce = os.urandom(_NONCE)
        return nonce + self._cipher().encrypt(nonce, key, org.encode())

    def unwrap(self, org: str, wrapped: bytes) -> bytes:
        try:
            return self._cipher().decrypt(wrapped[:_NONCE], wrapped[_NONCE:], org.encode())
        except (InvalidTag, ValueError):
            raise KmsError(f"the key in {self._path} is not the one that wrapped the key of {org}") from None

    def _cipher(self) -> AESGCM:
        try:
            key = base64.b64decode(decode_text(self._path.read_bytes()).strip(), validate=True)
        except OSError as error:
            raise KmsError(f"the key file {self._path} cannot be read: {error.strerror}") from None
        except ValueError:
            key = b""
        if len(key) != 32:
            raise KmsError(f"{self._path} must hold 32 bytes in base64, as from `openssl rand -base64 32`")
        return AESGCM(key)
