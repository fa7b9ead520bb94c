"""The `agent-comms` command."""

import argparse
import asyncio
import json
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from workreg.advice.text import printable, quoted
from workreg.ledger.clerk import EXPECTED, Clerk, Options, default_agent, overlap_advice
from workreg.ledger.home import LedgerError, Picture
from workreg_contracts.ledger.entries import EVENT_TYPES, Entry, EventType, LedgerEvent, Scope
from workreg_contracts.ledger.envelope import written_time
from workreg_contracts.text_files import decode_text

_SUMMARIES: dict[EventType, str] = {
    "claim": "claim a scope before starting work",
    "scope-update": "replace your claim, even an expired one",
    "release": "end your claims in a context",
    "handoff": "leave the work for the next claim",
    "blocker": "say what holds up the coordination",
    "review-summary": "record a review that someone may act on",
    "merge-summary": "record a merge, and release its claims",
}


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--repo", metavar="OWNER/NAME", help="default: the checkout's")
    shared.add_argument("--ledger", choices=("github", "registry"), type=str.lower, help="the ledger's home")
    shared.add_argument("--title", help="of the thread")
    shared.add_argument("--category", help="in which to create the thread")
    shared.add_argument(
        "--enable-discussions", action="store_true", help="turn Discussions on if they are off"
    )
    shared.add_argument("--trust", choices=("collaborators", "anyone"), help="whose comments count")
    shared.add_argument("--profile", help="for the registry")
    parser = argparse.ArgumentParser(
        "agent-comms", description="Reads and posts to the coordination ledger.", parents=[shared]
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, parents=[shared])

    def add_scope(command: argparse.ArgumentParser) -> None:
        command.add_argument("--path", action="append", default=[], help="a file, folder or glob; repeatable")
        command.add_argument("--crate", action="append", default=[], help="repeatable")

    add("doctor", "show the repository and its ledger")
    add("ensure-thread", "create the ledger's thread if it is missing")
    listing = add("active-claims", "list the active claims, or those that overlap a scope")
    listing.add_argument("--json", action="store_true")
    add_scope(listing)
    for event_type in EVENT_TYPES:
        command = add(event_type, _SUMMARIES[event_type])
        command.add_argument("--context", required=True, help="a .work id, branch, pull request or issue")
        command.add_argument("--agent", help="default: AGENT_COMMS_AGENT, else codex")
        for flag in ("--work-item", "--branch", "--pr", "--body"):
            command.add_argument(flag)
        command.add_argument("--body-file", metavar="FILE", help="in place of --body; - is standard input")
        command.add_argument(
            "--supersedes", action="append", default=[], metavar="URL", help="a claim to take over"
        )
        command.add_argument("--superseded-because", metavar="TEXT", help="default: user direction")
        command.add_argument("--event-id", metavar="ID", help="makes it safe to run the command again")
        if event_type in ("claim", "scope-update"):
            add_scope(command)
            command.add_argument("--intent", required=event_type == "claim")
            command.add_argument("--next")
            command.add_argument(
                "--purpose", choices=("edit", "review", "merge"), help="the last two last 24h"
            )
            command.add_argument("--expires-in", metavar="DURATION", help="in m, h or d; default: 4h")
            command.add_argument("--expires-at", metavar="TIME", help="in place of --expires-in")
        if event_type == "scope-update":
            command.add_argument(
                "--replaces-comment", metavar="URL", help="default: your last claim in the context"
            )
        if event_type in ("release", "merge-summary"):
            command.add_argument("--released-comment", metavar="URL")
    return parser


def _warn(text: str) -> None:
    print(f"agent-comms: {printable(text)}", file=sys.stderr)


async def _run(arguments: argparse.Namespace) -> None:
    given = vars(arguments)
    clerk = Clerk(
        Options(**{each.name: given[each.name] for each in fields(Options) if each.name in given}), _warn
    )
    scope = Scope(tuple(given.get("path", ())), tuple(given.get("crate", ())))
    if arguments.command == "doctor":
        for name, value in (await clerk.home.diagnosis()).items():
            print(f"{name}: {printable(value)}")
    elif arguments.command == "ensure-thread":
        print(printable(await clerk.home.ensure_thread()))
    elif arguments.command == "active-claims":
        _list(await clerk.home.picture(scope), as_json=arguments.json)
    else:
        values = {name: given[name] for name in LedgerEvent.__struct_fields__ if given.get(name)}
        values |= {
            "type": arguments.command,
            "agent": arguments.agent or default_agent() or "codex",
            "context_id": arguments.context,
            "scope": scope,
            "supersedes": tuple(arguments.supersedes),
            "note": _note(arguments),
        }
        posted = await clerk.post(LedgerEvent(**values), given.get("expires_in"), given.get("expires_at"))
        for warning in posted.warnings:
            _warn(warning)
        if advice := overlap_advice(posted):
            print(advice, file=sys.stderr)
        print(printable(posted.entry.url))


def _note(arguments: argparse.Namespace) -> str:
    if arguments.body_file is None:
        return str(arguments.body or "").replace("\r\n", "\n").strip()
    try:
        raw = (
            sys.stdin.buffer.read() if arguments.body_file == "-" else Path(arguments.body_file).read_bytes()
        )
        return decode_text(raw).strip()
    except (OSError, ValueError) as error:
        raise LedgerError(
            f"{arguments.body_file} cannot be read: {getattr(error, 'strerror', error)}"
        ) from None


def _list(picture: Picture, *, as_json: bool) -> None:
    for warning in picture.warnings:
        _warn(warning)
    for entry in picture.standing:  # standard output has claims alone, which scripts rely on
        if not entry.is_claim:
            said = (
                f"{entry.type} in {quoted(entry.context_id)} by {quoted(entry.author)}: {quoted(entry.note)}"
            )
            print(said, printable(entry.url), file=sys.stderr)
    if as_json:
        print(json.dumps([_as_json(claim, picture) for claim in picture.claims], indent=2))
        return
    for claim in picture.claims:
        expiry = written_time(claim.expires_at or claim.created_at)
        print(printable(f"{claim.context_id} [{claim.agent}] expires {expiry}"))
        details = [
            f"{name}: {text}" for name, text in (("intent", claim.intent), ("next", claim.next)) if text
        ]
        for line in (*details, claim.url):
            print(f"  {printable(line)}")
    if not picture.claims:
        print("No active claims.")


def _as_json(claim: Entry, picture: Picture) -> dict[str, object]:
    return {
        "url": claim.url,
        "createdAt": written_time(claim.created_at),
        "author": claim.author,
        **{name: getattr(claim, name) for name in ("context_id", "agent", "intent", "next")},
        "expires_at": written_time(claim.expires_at or claim.created_at),
        "bodyText": picture.texts.get(claim.url, claim.note),
        "scope": {"paths": claim.scope.paths, "crates": claim.scope.crates},
    }


def main(argv: Sequence[str] | None = None) -> int:
    try:
        asyncio.run(_run(_parser().parse_args(argv)))
    except EXPECTED as error:
        _warn(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
