"""The `agent-comms` command."""

import asyncio
import json
from typing import Any

import click

from workreg.advice.text import inert, quoted, without_tags
from workreg.ledger.backend import LedgerError, LedgerState, heading_of
from workreg.ledger.client import EXPECTED, LedgerClient, Options, default_agent, overlap_advice
from workreg_adapters.command_line import SETTINGS, AbbreviatingCommand, AbbreviatingGroup
from workreg_contracts.formats.text_files import decode_text
from workreg_contracts.ledger.entries import Entry, LedgerEvent, Scope
from workreg_contracts.ledger.envelope import written_time


def _option(*names: str, **settings: Any) -> click.Option:
    return click.Option(names, **settings)


def _shared(name: str, **settings: Any) -> click.Option:
    """Makes an option that may come before or after the subcommand. The later value wins."""

    def remember(context: click.Context, option: click.Parameter, value: object) -> None:
        if value:
            context.ensure_object(dict)[option.name] = value

    return _option(name, expose_value=False, callback=remember, **settings)


_SHARED = [
    _shared("--repo", metavar="OWNER/NAME", help="Default: the checkout's."),
    _shared("--ledger", type=click.Choice(["github", "registry"], False), help="Where the ledger is kept."),
    _shared("--title", help="The title of the thread on GitHub."),
    _shared("--category", help="The category in which to create the thread."),
    _shared("--enable-discussions", is_flag=True, help="Turn Discussions on if they are off."),
    _shared("--trust", type=click.Choice(["collaborators", "anyone"]), help="Whose comments count."),
    _shared("--profile", metavar="FILE", help="A profile for the registry."),
]
_SCOPE = [
    _option("--path", multiple=True, help="A file, folder, glob or FILE#Symbol. It may be repeated."),
    _option("--crate", multiple=True, help="A Rust crate. It may be repeated."),
]
_EVENT = [
    _option("--context", "context_id", required=True, help="A .work id, branch, pull request or issue."),
    _option("--agent", help="Default: AGENT_COMMS_AGENT, else the host that runs this, else codex."),
    *map(_option, ("--work-item", "--branch", "--pr", "--body")),
    _option("--body-file", metavar="FILE", help="Read the body from a file, or with - from standard input."),
    _option("--supersedes", multiple=True, metavar="URL", help="A claim to take over."),
    _option("--superseded-because", help="Default: user direction."),
    _option("--event-id", metavar="ID", help="Makes it safe to run the command again."),
]
_CLAIM = [
    *_SCOPE,
    _option("--next"),
    _option("--purpose", type=click.Choice(["edit", "review", "merge"]), help="Review and merge last 24h."),
    _option("--expires-in", metavar="DURATION", help="In m, h or d. Default: 4h."),
    _option("--expires-at", metavar="TIME", help="Overrides --expires-in."),
]
_RELEASED = _option("--released-comment", metavar="URL")
_AFTER = _option("--after", metavar="BRANCH", help="Record that --branch, or yours, lands after this one.")
_UPDATE = [
    _option("--intent"),
    *_CLAIM,
    _option("--clear", type=click.Choice(["paths", "crates"]), multiple=True, help="Empty this list."),
    _option("--replaces-comment", metavar="URL", help="Default: your last claim in the context."),
]


class _Commands(AbbreviatingGroup):
    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except EXPECTED as error:
            _warn(str(error))
            ctx.exit(1)
        except KeyboardInterrupt:
            ctx.exit(130)


agent_comms = _Commands(params=[*_SHARED], context_settings=SETTINGS, help="Reads and posts to the ledger.")


def _warn(text: str) -> None:
    click.echo(f"agent-comms: {inert(text)}", err=True)


def _client() -> LedgerClient:
    return LedgerClient(Options(**click.get_current_context().ensure_object(dict)), _warn)


@agent_comms.command(params=[*_SHARED])
def doctor() -> None:
    """Show the repository and its ledger."""
    for name, value in asyncio.run(_client().backend.diagnose()).items():
        click.echo(f"{name}: {inert(value)}")


@agent_comms.command(params=[*_SHARED])
def ensure_thread() -> None:
    """Create the ledger's thread if it is missing."""
    click.echo(inert(asyncio.run(_client().backend.ensure_thread())))


@agent_comms.command(params=[*_SCOPE, _option("--json", "as_json", is_flag=True), *_SHARED])
def active_claims(path: tuple[str, ...], crate: tuple[str, ...], as_json: bool) -> None:
    """List the active claims, or those that overlap a scope."""
    state = asyncio.run(_client().read(Scope(path, crate)))
    for warning in state.warnings:
        _warn(warning)
    for entry in state.entries:
        if entry not in state.claims:  # Scripts rely on standard output having only claims.
            heading = f"{heading_of(entry)} by {quoted(entry.author)}"
            click.echo(inert(f"{heading}: {quoted(entry.note)} {entry.url}"), err=True)
    if as_json:
        click.echo(without_tags(json.dumps([_as_json(claim, state) for claim in state.claims], indent=2)))
    else:
        click.echo("\n".join(map(_as_text, state.claims)) or state.no_claims)


def _as_text(claim: Entry) -> str:
    expiry = written_time(claim.expires_at or claim.created_at)
    heading = f"{claim.context_id} [{claim.agent}] expires {expiry}"
    details = [f"{name}: {text}" for name in ("intent", "next") if (text := getattr(claim, name))]
    return "\n  ".join(map(inert, [heading, *details, claim.url]))


def _as_json(claim: Entry, state: LedgerState) -> dict[str, object]:
    return {
        "url": claim.url,
        "createdAt": written_time(claim.created_at),
        **{name: getattr(claim, name) for name in ("author", "context_id", "agent", "intent", "next")},
        "expires_at": written_time(claim.expires_at or claim.created_at),
        "bodyText": state.texts.get(claim.url, claim.note),
        "scope": {"paths": claim.scope.paths, "crates": claim.scope.crates},
    }


def _post(context_id: str, **given: Any) -> None:
    """Posts an event whose type is the subcommand's name."""
    fields = {name: given[name] for name in LedgerEvent.__struct_fields__ if given.get(name)}
    fields |= {
        "type": click.get_current_context().info_name,
        "agent": given["agent"] or default_agent() or "codex",
        "scope": Scope(given.get("path", ()), given.get("crate", ())),
        "note": _note(given["body"], given["body_file"]),
    }
    event = LedgerEvent(context_id=context_id, **fields)
    posted = asyncio.run(_client().post(event, given.get("expires_in"), given.get("expires_at")))
    for warning in posted.warnings:
        _warn(warning)
    if advice := overlap_advice(posted):
        click.echo(advice, err=True)
    click.echo(inert(posted.entry.url))


def _note(body: str | None, file: str | None) -> str:
    if file is None:
        return (body or "").replace("\r\n", "\n").strip()
    try:
        with click.open_file(file, "rb") as opened:
            return decode_text(opened.read()).strip()
    except (OSError, ValueError) as error:
        raise LedgerError(f"{file} cannot be read: {getattr(error, 'strerror', error)}") from None


for name, summary, options in (
    ("claim", "Claim a scope before starting work.", [_option("--intent", required=True), *_CLAIM]),
    ("scope-update", "Change your claim, even an expired one. What you leave out stays.", _UPDATE),
    ("release", "End your claims in a context.", [_RELEASED]),
    ("handoff", "Leave the work for the next claim.", []),
    ("blocker", "Say what holds up the coordination.", [_AFTER]),
    ("review-summary", "Record a review that someone may act on.", []),
    ("merge-summary", "Record a merge, and release its claims.", [_RELEASED]),
):
    agent_comms.add_command(
        AbbreviatingCommand(name, help=summary, params=[*_EVENT, *options, *_SHARED], callback=_post)
    )
