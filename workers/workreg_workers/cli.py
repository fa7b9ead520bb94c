"""The `workreg-server` command."""

import asyncio
import signal
import sys
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import msgspec
import uvloop

from workreg_adapters import command_line
from workreg_contracts.durations import seconds_in
from workreg_contracts.errors import WorkError
from workreg_contracts.subjects import principal_id
from workreg_store import outbox
from workreg_store.database import StoreError
from workreg_store.schema import SchemaError
from workreg_workers import logs, settings, worker
from workreg_workers.admin import (
    access,
    apply,
    bootstrap,
    credentials,
    export,
    org_file,
    readmit,
    rewrap,
    status,
)
from workreg_workers.dev import stack
from workreg_workers.failure import Failure
from workreg_workers.keys.authority import Authority
from workreg_workers.keys.interface import KmsError

_PORT = click.IntRange(0, 65_535)


class _TakesFolder(command_line.Command):
    """Every command and group takes `--dir`, so that it can stand anywhere. The last one counts."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        click.option(
            "--dir",
            type=Path,
            expose_value=False,
            callback=lambda context, _, folder: folder and context.meta.update(folder=folder),
            help="The folder where `dev` keeps its data and settings.",
        )(self)


class _AsyncCommand(_TakesFolder):
    def invoke(self, ctx: click.Context) -> None:
        logs.configure(settings.parse(settings.environment()).log_level)
        try:
            finished = uvloop.run(_until_signalled(super().invoke(ctx)))
            if not finished and self not in (dev, run):
                raise Failure("interrupted")
        except (Failure, KmsError, SchemaError, StoreError, WorkError) as error:
            print(f"workreg-server: {error}", file=sys.stderr)
            ctx.exit(1)


class _Group(_TakesFolder, command_line.Group):
    command_class = _AsyncCommand


async def _until_signalled(command: Awaitable[None]) -> bool:
    """Returns whether the command finished. The first signal cancels it, and later ones let it clean up."""
    task = asyncio.ensure_future(command)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        is_under_nohup = number == signal.SIGHUP and signal.getsignal(number) is signal.SIG_IGN
        if not is_under_nohup:
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    with suppress(asyncio.CancelledError):
        await task
    return not task.cancelled()


def _folder() -> Path | None:
    return click.get_current_context().meta.get("folder")


def _settings() -> settings.Settings:
    return settings.load(_folder())


def duration(text: str) -> float:
    if not 1 <= (seconds := seconds_in(text)) <= 36_500 * 86_400:
        raise click.BadParameter("give a duration such as 12h or 90d")
    return seconds


_org = _Group("org", help="Apply an organisation's file.")
_keys = _Group("keys", help="Rewrap the organisations' keys.")
_audit = _Group("audit", help="Export an organisation's audit.")
_parked = _Group("parked", help="Retry the notices that kept failing.")


@click.group(cls=_Group, commands=[_org, _keys, _audit, _parked], context_settings=command_line.SETTINGS)
@click.version_option(package_name="workreg", message="%(version)s")
def main() -> None:
    """Run the work registry."""


@main.command()
@click.option("--port", type=_PORT, help="The NATS port (default 4222). 0 picks free ports.")
@click.option("--http-port", type=_PORT, help="The port of the HTTP routes and the board (default 8422).")
@click.option("--no-workers", is_flag=True, help="Start only the servers.")
@click.option(
    "--exit-when-idle", metavar="SECONDS", type=click.IntRange(1), help="Exit after this long with no client."
)
async def dev(port: int | None, http_port: int | None, no_workers: bool, exit_when_idle: int | None) -> None:
    """Start Postgres, NATS and every role on loopback."""
    await stack.serve(_folder(), port, http_port, workers=not no_workers, idle_seconds=exit_when_idle)


@main.command()
@click.argument("roles", nargs=-1, required=True, type=click.Choice([*worker.ROLES, "all"]))
async def run(roles: tuple[str, ...]) -> None:
    """Run roles against existing servers."""
    async with worker.running(_settings(), worker.ROLES if "all" in roles else set(roles)):
        await asyncio.Future()


@main.command()
async def migrate() -> None:
    """Bring the schema and the stream up to date."""
    applied = await access.migrate(_settings())
    print("\n".join(f"applied {name}" for name in applied) or "up to date")


@_org.command("apply")
@click.argument("file", type=Path)
@click.option("--dry-run", is_flag=True, help="List the changes and make none.")
async def apply_org(file: Path, dry_run: bool) -> None:
    """Make an organisation match its file."""
    definition = org_file.read(file)
    changes = await apply.apply(_settings(), definition, dry_run=dry_run)
    verb = "would" if dry_run else "applied"
    print(f"{definition.id}: {verb if changes else 'no changes'}", *changes, sep="\n  ")


@main.command()
@click.argument("org")
@click.argument("principal", required=False)
@click.option("--all", "everyone", is_flag=True, help="Issue to every principal that is not revoked.")
@click.option("--out", type=Path, required=True, help="The profile to write, or with --all a folder.")
@click.option("--expires-in", type=duration, help="A lifetime, such as 12h or 90d (default: unlimited).")
async def issue(org: str, principal: str | None, everyone: bool, out: Path, expires_in: float | None) -> None:
    """Write a principal's profile and credentials."""
    if everyone == (principal is not None):
        raise Failure("name one principal, or pass --all")
    if principal is None:
        written = await credentials.issue(_settings(), org, None, lambda id_: out / f"{id_}.json", expires_in)
    else:
        written = await credentials.issue(_settings(), org, [principal], lambda _: out, expires_in)
    print(*written, sep="\n")


@main.command()
@click.argument("org")
@click.argument("principal")
async def revoke(org: str, principal: str) -> None:
    """End a principal's credentials and connections, and those of a person's keys."""
    user_keys = await credentials.revoke(_settings(), org, principal_id(principal))
    print(f"revoked {principal} and any keys that act for it; `issue` lets each back in with new credentials")
    if user_keys:
        print("Before that, revoke these user keys in your NATS account, or they would work again:")
        print(*user_keys, sep="\n")


@main.command("readmit")
@click.argument("org")
@click.argument("principals", metavar="PRINCIPAL...", nargs=-1, required=True)
@click.option("--new-account", is_flag=True, help="Also forget which account at the provider is theirs.")
async def readmit_principals(org: str, principals: tuple[str, ...], new_account: bool) -> None:
    """Let principals who were revoked or removed sign in again."""
    readmitted = await readmit.readmit(_settings(), org, principals, new_account=new_account)
    print(f"{', '.join(readmitted)} may sign in again; revoked credentials stay revoked")


@_keys.command("rewrap")
async def rewrap_keys() -> None:
    """Wrap every organisation's key under the first key in WORKREG_KMS."""
    loaded = _settings()
    for org in await rewrap.rewrap(loaded):
        print(f"{org}: wrapped under {loaded.kms[0]}")


@_audit.command("export")
@click.argument("org")
@click.option("--after", default=0, metavar="CURSOR", help="The cursor of the last entry that you have.")
async def export_audit(org: str, after: int) -> None:
    """Print an organisation's audit as JSON Lines."""
    await export.export(_settings(), org, after, sys.stdout.buffer)


@main.command("status")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
async def show_status(as_json: bool) -> None:
    """Show the workers and their lag."""
    found = await status.read(_settings())
    print(msgspec.json.encode(found).decode() if as_json else "\n".join(found.lines()))
    if found.problems:
        raise Failure("; ".join(found.problems))


@_parked.command("retry")
async def retry_parked() -> None:
    """Try again all that was parked."""
    async with access.connection(_settings()) as conn:
        print(f"{await outbox.unpark(conn)} will be tried again")


@main.command("bootstrap")
@click.option("--out", type=Path, required=True, metavar="FOLDER", help="Where to write the secrets.")
@click.option("--signing-key", type=Path, metavar="FILE", help="The seed of a NATS account that you have.")
@click.option("--account", metavar="ID", help="That account's public key, unless the seed is its own.")
@click.option("--nats-data", metavar="FOLDER", help="The data folder of nats-server (default /data).")
@click.option("--renew", is_flag=True, help="Replace the workers' credentials.")
@click.option("--expires-in", type=duration, help="The lifetime of those credentials (default: unlimited).")
async def write_secrets(out: Path, signing_key: Path | None, account: str | None, **options: Any) -> None:
    """Write the secrets that a deployment lacks."""
    if account and not signing_key:
        raise Failure("--account goes with --signing-key")
    own_account = Authority.of_account(signing_key, account) if signing_key else None
    written = bootstrap.bootstrap(out, own_account=own_account, **options)
    print("\n".join(map(str, written)) or "nothing is missing")
