"""The `bridge` role: imports the events of ledgers on GitHub. It never posts."""

import asyncio
from datetime import UTC, datetime, timedelta
from functools import partial

import structlog

from workreg_adapters.github.discussions import Comment, Discussions
from workreg_adapters.github.transport import GitHubError, Throttled, graphql_with_token
from workreg_contracts import limits
from workreg_contracts.errors import WorkError
from workreg_contracts.ledger.envelope import UnreadableEnvelope
from workreg_rules import ledger_edge
from workreg_rules.organisation import Organisation
from workreg_store import bridged_threads, ledger
from workreg_store.bridged_threads import Place
from workreg_workers.ledger.claim_items import Claimed
from workreg_workers.ledger.posting import Posting, post
from workreg_workers.role import Role
from workreg_workers.services import Services

log = structlog.get_logger()

_LEASE_SECONDS = 60
_IDLE_SECONDS = 1
_EDITS_NOTICED = timedelta(days=1)


def role(services: Services) -> Role:
    return Role(loop=partial(_run, services))


async def _run(services: Services) -> None:
    while True:
        try:
            async with services.db.connection() as conn:
                place = await bridged_threads.take(conn, _LEASE_SECONDS)
            if place:
                await _visit(services, place)
                continue
        except Exception as error:
            log.warning("bridge.retrying", exc_info=error)
        await asyncio.sleep(_IDLE_SECONDS)


async def _visit(services: Services, place: Place) -> None:
    token = services.settings.values.get("WORKREG_GITHUB_TOKEN", "")
    github = Discussions(partial(graphql_with_token, services.settings.github_url, token), place.repo)
    rest = services.settings.bridge_seconds

    async def record(seconds: float) -> None:
        async with services.db.connection() as conn:
            await bridged_threads.advance(conn, place, seconds)

    async with services.db.connection() as conn:
        org = await services.organisations.current(conn, place.org)
    try:
        if not token:
            raise GitHubError("WORKREG_GITHUB_TOKEN is not set")
        if org.enabled and (place.thread_id is None or place.wants_reread):
            thread = await asyncio.to_thread(github.thread, place.title)
            if thread is None or thread.id != place.thread_id:
                place = place._replace(
                    thread_id=thread.id if thread else None, cursor=None, wants_reread=False
                )
        if org.enabled and place.thread_id:
            pages = github.comments(place.thread_id, place.cursor)
            while page := await asyncio.to_thread(next, pages, None):
                await _import(services, org, place, page[0])
                place = place._replace(cursor=page[1])
                await record(_LEASE_SECONDS)
        if org.enabled and place.thread_id and place.wants_reread:  # a cursor never shows an edit
            pages, since = github.comments(place.thread_id), datetime.now(UTC) - _EDITS_NOTICED
            while page := await asyncio.to_thread(next, pages, None):
                await _import(
                    services,
                    org,
                    place,
                    [c for c in page[0] if c.last_edited_at and c.last_edited_at > since],
                )
            place = place._replace(wants_reread=False)
    except Throttled as limit:
        log.warning("bridge.throttled", seconds=round(rest := limit.seconds))
        await record(rest)
        async with services.db.connection() as conn:
            await bridged_threads.hold_all(conn, rest)
        return
    except (GitHubError, WorkError) as error:
        log.warning("bridge.failed", org=place.org, repo=place.repo, cause=str(error))
    await record(rest)


async def _import(services: Services, org: Organisation, place: Place, comments: list[Comment]) -> None:
    oldest, repo = datetime.now(UTC) - timedelta(days=limits.LEDGER_DAYS), org.renamed(place.repo)
    for comment in (each for each in comments if each.created_at > oldest):
        try:
            entry = comment.entry(trust_anyone=org.definition.bridge.trust == "anyone")
            if entry is None:
                continue
            entry, areas = ledger_edge.admit(org, ledger_edge.salvaged(org, entry))
            async with services.db.connection() as conn:
                if await ledger.has_import_since(conn, org.id, repo, entry.context_id, entry.created_at):
                    continue  # it could be read only after an edit, and its context has moved on
            poster = org.principal(org.person_known_as(entry.author) or f"github:{entry.author}")
            hashed = (await services.keyring.hasher(org)).areas(areas)
            await post(
                services,
                Posting(org, poster, repo, entry, Claimed(hashed, areas.sensitive_count), entry.url, b""),
            )
        except (UnreadableEnvelope, WorkError) as error:
            if isinstance(error, WorkError) and error.retryable:
                raise
            log.warning("bridge.skipped", org=org.id, comment=comment.url, cause=str(error))
