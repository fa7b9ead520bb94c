"""The `bootstrap` command writes a deployment's secrets, one folder for each service. It replaces no key."""

import secrets
from collections.abc import Callable
from pathlib import Path

import msgspec

from workreg_adapters.private_files import write_private
from workreg_workers.failure import Failure
from workreg_workers.keys.authority import Authority
from workreg_workers.keys.local import create_key_file


def bootstrap(
    folder: Path,
    *,
    own_account: Authority | None,
    nats_data: str | None,
    renew: bool,
    expires_in: float | None,
) -> list[Path]:
    """Returns the files that it wrote. `renew` replaces the workers' credentials."""
    written = []

    def write(name: str, content: Callable[[], str], *, again: bool = False) -> Path:
        if again or not (folder / name).exists():
            write_private(folder / name, content())
            written.append(folder / name)
        return folder / name

    try:
        is_new = not (folder / "workers/worker.creds").exists()
        if not is_new and not (folder / "admin/authority.json").exists():
            raise Failure(f"{folder} has credentials but no admin/authority.json; restore that file")
        chosen = msgspec.json.encode(own_account or Authority.generate()).decode()
        authority = Authority.read(write("admin/authority.json", lambda: chosen))
        if own_account and authority != own_account:
            raise Failure(f"{folder} already has another signing key")
        if authority.operator:
            accounts = f"{nats_data or '/data'}/accounts"
            config = write("nats/auth.conf", lambda: authority.server_config(accounts))
            if nats_data and accounts not in config.read_text():
                raise Failure(f"{config} names another folder; delete it, and move that folder's `accounts`")
        password = write("postgres/password", lambda: secrets.token_hex(24)).read_text()
        write("workers/pgpass", lambda: f"*:*:*:workreg:{password}\n")
        # Only a new deployment gets a key, since a replacement could not unwrap what is stored.
        if is_new and not (folder / "workers/kms.key").exists():
            create_key_file(folder / "workers/kms.key")
            written.append(folder / "workers/kms.key")
        write("workers/worker.creds", lambda: authority.for_workers(expires_in).creds, again=renew)
    except OSError as error:
        raise Failure(f"{folder} cannot be written: {error.strerror}") from None
    return written
