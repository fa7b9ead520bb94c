"""The authority is in `keys`, where the signer can use it too. Programs may still import it from here."""

from workreg_workers.keys.authority import Authority, Credentials, Nkey

__all__ = ["Authority", "Credentials", "Nkey"]
