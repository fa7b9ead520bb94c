"""The commands that set a registry up, run it and look after it."""

import asyncio
from pathlib import Path
from typing import Any

import click
import msgspec

from workreg_store.events import backlog
from workreg_workers import worker
from workreg_workers.admin import access, bootstrap, migrate, status
from workreg_workers.cli import base
from workreg_workers.dev import stack
from workreg_workers.failure import Failure
from workreg_workers.keys.authority import Authority
from workreg_workers.upkeep.recovery import Choice

_PORT = click.IntRange(0, 65_535)


_parked = base.group("parked", "Retry what keeps failing.")


@base.main.command()
@click.option("--port", type=_PORT, help="The NATS port (default 4222). 0 picks free ports.")
@click.option("--http-port", type=_PORT, help="The port of the HTTP routes and the board (default 8422).")
@click.option("--no-workers", is_flag=True, help="Start only the servers.")
@click.option(
    "--exit-when-idle", metavar="SECONDS", type=click.IntRange(1), help="Exit after this long with no client."
)
async def dev(port: int | None, http_port: int | None, no_workers: bool, exit_when_idle: int | None) -> None:
    """Start Postgres, NATS and every role on loopback."""
    await stack.serve(base.folder(), port, http_port, workers=not no_workers, idle_seconds=exit_when_idle)


@base.main.command()
@click.argument("roles", nargs=-1, required=True, type=click.Choice([*worker.ROLES, "all"]))
async def run(roles: tuple[str, ...]) -> None:
    """Run roles against existing servers."""
    async with worker.running(base.loaded(), worker.ROLES if "all" in roles else set(roles)):
        await asyncio.Future()


@base.main.command("migrate")
@click.option("--restored", is_flag=True, help="The database was just restored from a backup.")
@click.option("--revoke-all", is_flag=True, help="With --restored, also revoke everyone.")
@click.option(
    "--keep-access", is_flag=True, help="With --restored, go on though NATS has lost the later revocations."
)
async def run_migrations(restored: bool, revoke_all: bool, keep_access: bool) -> None:
    """Bring the schema and the stream up to date."""
    if (revoke_all or keep_access) and not restored:
        raise Failure(f"{'--revoke-all' if revoke_all else '--keep-access'} goes with --restored")
    if revoke_all and keep_access:
        raise Failure("give either --revoke-all or --keep-access")
    choice: Choice | None = "revoke all" if revoke_all else "keep access" if keep_access else None
    applied = await migrate.migrate(base.loaded(), restored=restored, choice=choice)
    print("\n".join(f"applied {name}" for name in applied) or "up to date")


@base.main.command("status")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
async def show_status(as_json: bool) -> None:
    """Show the workers and their lag."""
    found = await status.read(base.loaded())
    print(msgspec.json.encode(found).decode() if as_json else "\n".join(found.lines()))
    if found.problems:
        raise Failure("; ".join(found.problems))


@_parked.command("retry")
async def retry_parked() -> None:
    """Try again all that was parked."""
    async with access.connection(base.loaded()) as conn:
        print(f"{await backlog.retry_parked(conn)} will be tried again")


@base.main.command("bootstrap")
@click.option("--out", type=Path, required=True, metavar="FOLDER", help="Where to write the secrets.")
@click.option("--signing-key", type=Path, metavar="FILE", help="The seed of a NATS account that you have.")
@click.option("--account", metavar="ID", help="That account's public key, unless the seed is its own.")
@click.option("--nats-data", metavar="FOLDER", help="The data folder of nats-server (default /data).")
@click.option("--renew", is_flag=True, help="Replace the workers' credentials.")
@click.option(
    "--expires-in", type=base.duration, help="The lifetime of those credentials (default: unlimited)."
)
async def write_secrets(out: Path, signing_key: Path | None, account: str | None, **options: Any) -> None:
    """Write the secrets that a deployment lacks."""
    if account and not signing_key:
        raise Failure("--account goes with --signing-key")
    own_account = Authority.of_account(signing_key, account) if signing_key else None
    written = bootstrap.bootstrap(out, own_account=own_account, **options)
    print("\n".join(map(str, written)) or "nothing is missing")
