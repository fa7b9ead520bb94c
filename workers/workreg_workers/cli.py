"""The `workreg-server` command."""

import argparse
import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec
import uvloop

from workreg_contracts.durations import seconds_in
from workreg_contracts.errors import WorkError
from workreg_store import outbox
from workreg_store.database import StoreError
from workreg_store.schema import SchemaError
from workreg_workers import logs, settings, worker
from workreg_workers.admin import access, apply, bootstrap, credentials, export, org_file, rewrap, status
from workreg_workers.admin.authority import Authority
from workreg_workers.dev import stack
from workreg_workers.failure import Failure
from workreg_workers.keys.interface import KmsError

Arguments = argparse.Namespace
Command = Callable[[Arguments], Awaitable[None]]


async def _dev(arguments: Arguments) -> None:
    await stack.serve(arguments.dir, arguments.port, arguments.http_port, workers=not arguments.no_workers)


async def _run(arguments: Arguments) -> None:
    roles = worker.ROLES if "all" in arguments.roles else set(arguments.roles)
    async with worker.running(settings.load(arguments.dir), roles):
        await asyncio.Future()


async def _migrate(arguments: Arguments) -> None:
    applied = await access.migrate(settings.load(arguments.dir))
    print("\n".join(f"applied {name}" for name in applied) or "up to date")


async def _org_apply(arguments: Arguments) -> None:
    definition = org_file.read(arguments.file)
    changes = await apply.apply(settings.load(arguments.dir), definition, dry_run=arguments.dry_run)
    heading = "no changes" if not changes else "would" if arguments.dry_run else "applied"
    print("\n  ".join([f"{definition.id}: {heading}", *changes]))


async def _issue(arguments: Arguments) -> None:
    if arguments.all == (arguments.principal is not None):
        raise Failure("name one principal, or pass --all")
    written = await credentials.issue(
        settings.load(arguments.dir),
        arguments.org,
        None if arguments.all else [arguments.principal],
        lambda principal: arguments.out / f"{principal}.json" if arguments.all else arguments.out,
        arguments.expires_in,
    )
    print(*written, sep="\n")


async def _revoke(arguments: Arguments) -> None:
    keys = await credentials.revoke(settings.load(arguments.dir), arguments.org, arguments.principal)
    print(f"revoked {arguments.principal}; `issue` lets it back in with new credentials")
    if keys:
        print(
            "Before that, revoke these user keys in your NATS account, or they would work again:",
            *keys,
            sep="\n",
        )


async def _keys_rewrap(arguments: Arguments) -> None:
    loaded = settings.load(arguments.dir)
    for org in await rewrap.rewrap(loaded):
        print(f"{org}: wrapped under {loaded.kms[0]}")


async def _audit_export(arguments: Arguments) -> None:
    await export.export(settings.load(arguments.dir), arguments.org, arguments.after, sys.stdout.buffer)


async def _status(arguments: Arguments) -> None:
    found = await status.read(settings.load(arguments.dir))
    print(msgspec.json.encode(found).decode() if arguments.json else "\n".join(found.lines()))
    if found.problems:
        raise Failure("; ".join(found.problems))


async def _parked_retry(arguments: Arguments) -> None:
    async with access.connection(settings.load(arguments.dir)) as conn:
        print(f"{await outbox.unpark(conn)} will be tried again")


async def _bootstrap(arguments: Arguments) -> None:
    if arguments.account and not arguments.signing_key:
        raise Failure("--account goes with --signing-key")
    own = Authority.of_account(arguments.signing_key, arguments.account) if arguments.signing_key else None
    written = bootstrap.bootstrap(
        arguments.out,
        own_account=own,
        nats_data=arguments.nats_data,
        renew=arguments.renew,
        seconds=arguments.expires_in,
    )
    print("\n".join(map(str, written)) or "nothing is missing")


def _port(text: str) -> int:
    if not (text.isdigit() and int(text) <= 65_535):
        raise argparse.ArgumentTypeError("give a number from 0 to 65535")
    return int(text)


def _duration(text: str) -> float:
    if not 1 <= (seconds := seconds_in(text)) <= 36_500 * 86_400:
        raise argparse.ArgumentTypeError("give a duration such as 12h or 90d")
    return seconds


def _parser() -> argparse.ArgumentParser:
    folder = argparse.ArgumentParser(add_help=False)
    folder.add_argument(
        "--dir",
        type=Path,
        default=argparse.SUPPRESS,
        help="the folder where `dev` keeps its data and settings",
    )
    parser = argparse.ArgumentParser(
        "workreg-server", description="Runs the work registry.", parents=[folder]
    )
    parser.add_argument("--version", action="version", version=version("workreg"))
    top = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, command: Command, summary: str) -> argparse.ArgumentParser:
        group, _, action = name.rpartition(" ")
        within = top
        if group:
            outer = top.add_parser(group, help=f"{action}: {summary}", parents=[folder])
            within = outer.add_subparsers(required=True, metavar="ACTION")
        added = within.add_parser(action, help=summary, description=summary, parents=[folder])
        added.set_defaults(command=command)
        return added

    added = add("dev", _dev, "start Postgres, NATS and every role on loopback")
    added.add_argument("--port", type=_port, help="the NATS port (default 4222); 0 picks free ports")
    added.add_argument(
        "--http-port", type=_port, help="the port of the HTTP routes and the board (default 8422)"
    )
    added.add_argument("--no-workers", action="store_true", help="start only the servers")
    added = add("run", _run, "run roles against existing servers")
    roles = [*worker.ROLES, "all"]
    added.add_argument("roles", nargs="+", choices=roles, metavar="ROLE", help=", ".join(roles))
    add("migrate", _migrate, "bring the schema and the stream up to date")
    added = add("org apply", _org_apply, "make an organisation match its file")
    added.add_argument("file", type=Path)
    added.add_argument("--dry-run", action="store_true", help="list the changes and make none")
    added = add("issue", _issue, "write a principal's profile and credentials")
    added.add_argument("org")
    added.add_argument("principal", nargs="?")
    added.add_argument("--all", action="store_true", help="every principal that is not revoked")
    added.add_argument("--out", type=Path, required=True, help="the profile, or with --all a folder")
    added.add_argument(
        "--expires-in", type=_duration, metavar="DURATION", help="such as 12h or 90d; default: never"
    )
    added = add("revoke", _revoke, "end a principal's credentials and connections")
    added.add_argument("org")
    added.add_argument("principal")
    add("keys rewrap", _keys_rewrap, "wrap every organisation's key under the first key in WORKREG_KMS")
    added = add("audit export", _audit_export, "print an organisation's audit as JSON Lines")
    added.add_argument("org")
    added.add_argument(
        "--after", type=int, default=0, metavar="CURSOR", help="of the last entry that you have"
    )
    added = add("status", _status, "show the workers and their lag")
    added.add_argument("--json", action="store_true")
    add("parked retry", _parked_retry, "try again all that was parked")
    added = add("bootstrap", _bootstrap, "write the secrets of a deployment that it lacks")
    added.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    added.add_argument("--signing-key", type=Path, metavar="FILE", help="of a NATS account that you have")
    added.add_argument(
        "--account", metavar="ID", help="that account's public key, unless the seed is its own"
    )
    added.add_argument("--nats-data", metavar="FOLDER", help="nats-server's; default: /data")
    added.add_argument("--renew", action="store_true", help="replace the workers' credentials")
    added.add_argument("--expires-in", type=_duration, metavar="DURATION", help="of those; default: never")
    return parser


async def _until_signalled(arguments: Arguments) -> None:
    """The first SIGTERM or SIGINT cancels the command, which then stops in good order."""
    task = asyncio.ensure_future(arguments.command(arguments))
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN or number != signal.SIGHUP:  # respect nohup
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    with suppress(asyncio.CancelledError):
        await task
    if task.cancelled() and arguments.command not in (_dev, _run):
        raise Failure("interrupted")


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv, Arguments(dir=None))
    logs.configure(settings.parse(settings.environment()).log_level)
    try:
        uvloop.run(_until_signalled(arguments))
    except (Failure, KmsError, SchemaError, StoreError, WorkError) as error:
        print(f"workreg-server: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader of an export has gone
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0
