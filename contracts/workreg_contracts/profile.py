"""The file that `workreg-server issue` writes and clients read."""

import re
from collections import UserString
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from workreg_contracts.private_files import write_private
from workreg_contracts.text_files import decode_text

_CREDS_PARTS = re.compile(r"USER JWT-+\s+([\w-]+\.[\w-]+\.[\w-]+)\s.*?SEED-+\s+(SU[A-Z2-7]{56})\s", re.DOTALL)


class Profile(Struct, frozen=True, rename="camel", omit_defaults=True):
    nats_url: str
    org: str
    principal: str
    creds_file: str | None = None
    http_url: str | None = None
    token: str | None = None

    def __repr__(self) -> str:
        return f"<Profile of {self.principal} in {self.org}>"


def creds_text(jwt: str, seed: str) -> str:
    """A standard NATS `.creds` file."""
    return (
        f"-----BEGIN NATS USER JWT-----\n{jwt}\n------END NATS USER JWT------\n\n"
        f"-----BEGIN USER NKEY SEED-----\n{seed}\n------END USER NKEY SEED------\n"
    )


def clean_creds(raw: bytes) -> str:
    """Raises `ValueError`. nats-py misreads a `.creds` file with CRLF, and loops on one with no JWT."""
    parts = _CREDS_PARTS.search(decode_text(raw))
    if parts is None:
        raise ValueError("it is not a NATS .creds file, with a user JWT and a seed")
    return creds_text(parts[1], parts[2])


def write_profile(path: Path, profile: Profile, creds: str | None) -> None:
    """Writes the profile, and its credentials beside it, for the user's eyes alone."""
    if creds:
        creds_file = path.absolute().with_name(path.name.removesuffix(".json") + ".creds")
        write_private(creds_file, creds)
        profile = msgspec.structs.replace(profile, creds_file=str(creds_file))
    write_private(path, msgspec.json.format(msgspec.json.encode(profile)).decode() + "\n")


class CredsFile(UserString):
    """For nats-py, which reads `data` at each connection: credentials that are reissued need no restart."""

    def __init__(self, path: Path) -> None:
        """Raises `OSError` or `ValueError`."""
        self._path = path
        self._last = clean_creds(path.read_bytes())

    @property
    def data(self) -> str:  # type: ignore[override]
        with suppress(OSError, ValueError):
            self._last = clean_creds(self._path.read_bytes())
        return self._last
