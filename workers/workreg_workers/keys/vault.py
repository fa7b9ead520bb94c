"""Wraps keys with HashiCorp Vault's transit engine, at VAULT_ADDR and with VAULT_TOKEN."""

import base64
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import hvac

from workreg_workers.keys.interface import KmsError


class VaultKms:
    def __init__(self, address: str) -> None:
        """`address` is `mount/key`, or only the key's name for the mount `transit`."""
        mount, _, name = address.rpartition("/")
        self._key = {"mount_point": mount or "transit", "name": name}

    def wrap(self, org: str, key: bytes) -> bytes:
        with self._transit() as transit:
            reply = transit.encrypt_data(plaintext=_base64(key), context=_base64(org.encode()), **self._key)
        return str(reply["data"]["ciphertext"]).encode()

    def unwrap(self, org: str, wrapped: bytes) -> bytes:
        if not wrapped.startswith(b"vault:"):
            raise KmsError(f"the key of {org} was not wrapped by Vault")
        with self._transit() as transit:
            reply = transit.decrypt_data(
                ciphertext=wrapped.decode(), context=_base64(org.encode()), **self._key
            )
        return base64.b64decode(reply["data"]["plaintext"])

    @contextmanager
    def _transit(self) -> Iterator[Any]:
        name = "{mount_point}/{name}".format(**self._key)
        if not os.environ.get("VAULT_ADDR"):
            raise KmsError("VAULT_ADDR is not set")
        client = hvac.Client(timeout=3, namespace=os.environ.get("VAULT_NAMESPACE"))
        try:
            # Vault ignores the context unless the key is derived, and the context names the organisation.
            if not client.secrets.transit.read_key(**self._key)["data"]["derived"]:
                raise KmsError(f"the Vault key {name} is not derived; create one with derived=true")
            yield client.secrets.transit
        except hvac.exceptions.InvalidPath:
            raise KmsError(f"Vault has no transit key {name}") from None
        except (hvac.exceptions.VaultError, OSError) as error:
            raise KmsError(f"Vault could not use the key {name}: {type(error).__name__}") from None
        finally:
            client.adapter.close()


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
