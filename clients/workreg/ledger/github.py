"""The backend that keeps the ledger in a thread of GitHub Discussions, and so needs no registry."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import asdict, replace

from workreg.connection.profiles import ProfileError
from workreg.ledger.backend import LedgerError, LedgerState, Posted
from workreg.ledger.registry import RegistryBackend
from workreg.ledger.thread_reader import read_thread
from workreg_adapters.github.discussions import Comment, Discussions, Thread
from workreg_adapters.github.transport import RETRY_SECONDS, NoAnswer
from workreg_contracts import limits
from workreg_contracts.errors import WorkError
from workreg_contracts.ledger import envelope, fold
from workreg_contracts.ledger.entries import Entry, LedgerEvent, Lifetime, Scope
from workreg_contracts.matching import overlapping
from workreg_contracts.views import Advisory, Agent, OtherSide, Owner, SharedArea, ShownArea

T = TypeVar("T")

_LONGEST_COMMENT = 65_536
_COMPARED = attrgetter("type", "context_id", "intent", "scope.paths", "scope.crates", "clear", "note")
_UNTRUSTED = "others will skip this event, as you are neither a member nor a collaborator"
_NOT_FOR_HOOKS = (
    "hooks do not read GitHub, so unless the registry's bridge imports this thread, the note reaches nobody "
    "but those who list the claims; to have agents told, post it with `agent-comms --ledger registry`"
)
_RECENT = timedelta(days=limits.LEDGER_DAYS)
_OLD_EVENTS_UNREAD = (
    f"claims made over {_RECENT.days} days ago were not compared; `active-claims` reads them too"
)
_THREAD_BODY = """\
Agents and people record their claims, handoffs, blockers, reviews and merges here, one comment for each.
Claims are advisory, and expire. Please keep conversation elsewhere.

Category: {category}
"""


@dataclass(frozen=True)
class GitHubBackend:
    """`registry` is set if the user has a profile, and is then asked about live work."""

    github: Discussions
    title: str
    category: str
    may_enable: bool
    trust_anyone: bool
    registry: RegistryBackend | None

    async def post(self, event: LedgerEvent, lifetime: Lifetime) -> Posted:
        posted = await asyncio.to_thread(self._post, event, lifetime)
        if posted.entry.is_claim and posted.entry.scope:
            live = await self._live_work(posted.entry.scope, posted.warnings)
            own = posted.entry.branch
            posted.overlaps += [o for o in live.overlaps if not (own and o.other and o.other.branch == own)]
        if self.registry and event.type in ("blocker", "handoff"):
            posted.warnings.append(_NOT_FOR_HOOKS)
        return posted

    async def read(self, scope: Scope) -> LedgerState:
        thread = await asyncio.to_thread(self._existing_thread)
        comments, _ = await asyncio.to_thread(self._comments, thread)
        state = _entries(comments, trust_anyone=self.trust_anyone)
        state.entries = _in_force(state.entries, scope)
        state.claims = [entry for entry in state.entries if entry.is_claim]
        if unverified := {each.url for each in comments if each.may_be_a_members}:
            possible = [each for each in comments if each.is_trusted or each.may_be_a_members]
            entries = _in_force(_entries(possible, trust_anyone=True).entries, scope)
            state.unverified_claims = sum(entry.is_claim and entry.url in unverified for entry in entries)
        live = await self._live_work(scope, state.warnings)
        state.entries += [entry for entry in live.entries if entry.is_sequence]
        state.work, state.overlaps = live.work, _overlaps(scope, state.claims) + live.overlaps
        return state

    async def ensure_thread(self) -> str:
        return _location(await asyncio.to_thread(self._thread))

    async def diagnose(self) -> dict[str, str]:
        repository = await asyncio.to_thread(self.github.repository)
        thread = await asyncio.to_thread(self._existing_thread)
        return {
            "repo": repository.name,
            "discussions": "enabled" if repository.has_discussions else "disabled",
            "ledger": _location(thread) if thread else "missing",
        }

    def _post(self, event: LedgerEvent, lifetime: Lifetime) -> Posted:
        if len(envelope.render(event)) > _LONGEST_COMMENT - 2_000:
            raise LedgerError(f"a comment on GitHub may have up to {_LONGEST_COMMENT} characters")
        thread, author = self._thread(), self.github.viewer()
        now = datetime.now(UTC).replace(microsecond=0)
        # Any other event may refer to a claim of any age.
        is_plain_claim = event.type == "claim" and not event.supersedes
        comments, is_whole = self._comments(thread, now - _RECENT if is_plain_claim else None)
        read = _entries(comments, trust_anyone=self.trust_anyone)
        if not is_whole:
            read.warnings.append(_OLD_EVENTS_UNREAD)
        ledger, closed = fold.Ledger.of(read.entries), list[Entry]()
        if earlier := _posted_before(comments, event, author):
            entry, is_trusted = earlier
        else:
            draft = replace(
                Entry(**asdict(event), url="", created_at=now, author=author),
                repo="/".join(self.github.repo.split("/")[-2:]),
                category=None if thread.category.is_called(self.category) else thread.category.name,
            )
            entry, is_trusted = self._publish(thread, ledger.prepare(draft, lifetime))
            entry, _, closed = ledger.apply(entry)
        if not (is_trusted or self.trust_anyone):
            read.warnings.append(_UNTRUSTED)
        others = [each for each in ledger.standing(now) if each.is_claim and each.url != entry.url]
        return Posted(entry, closed, _overlaps(entry.scope, others), read.warnings)

    def _publish(self, thread: Thread, entry: Entry) -> tuple[Entry, bool]:
        def post() -> tuple[Entry, bool]:
            # GitHub does not show the envelope, so a comment with no note would look empty.
            note = entry.note or f"{entry.type}: {entry.intent or entry.context_id}"
            url, is_trusted = self.github.post(thread, envelope.render(replace(entry, note=note)))
            return replace(entry, url=url), is_trusted

        def find() -> tuple[Entry, bool] | None:
            return _posted_before(self._comments(thread, entry.created_at - _RECENT)[0], entry, entry.author)

        return _mutate_once(post, find)

    def _comments(self, thread: Thread | None, since: datetime | None = None) -> tuple[list[Comment], bool]:
        comments, is_whole = read_thread(self.github, thread, since) if thread else ([], True)
        return (comments if self.trust_anyone else self.github.with_true_associations(comments)), is_whole

    def _existing_thread(self) -> Thread | None:
        return self.github.thread(self.title) if self.github.repository().has_discussions else None

    def _thread(self) -> Thread:
        if self.may_enable and not (repository := self.github.repository()).has_discussions:
            self.github.enable(repository)
        if thread := self._existing_thread():
            return thread
        repository = self.github.repository()
        if not repository.has_discussions:
            raise LedgerError(f"Discussions are disabled in {repository.name}; pass --enable-discussions")
        if not repository.categories:
            raise LedgerError(f"{repository.name} has no discussion category, and only a person can make one")
        category = max(
            repository.categories, key=lambda c: (c.is_called(self.category), c.is_called("General"))
        )
        fallback = "" if category.is_called(self.category) else f" (there is none named {self.category})"
        body = _THREAD_BODY.format(category=category.name + fallback)
        created = _mutate_once(
            lambda: self.github.create(repository, category, self.title, body),
            lambda: self.github.thread(self.title),
        )
        return self.github.thread(self.title) or created

    async def _live_work(self, scope: Scope, warnings: list[str]) -> LedgerState:
        """Asks the registry for live work, without the claims that it has imported from GitHub."""
        try:
            live = await self.registry.read(scope) if self.registry else LedgerState()
        except (WorkError, ProfileError) as error:
            warnings.append(f"live work was not checked: {error}")
            return LedgerState()
        imported = {entry.item_id for entry in live.claims if entry.url.startswith("http")}
        live.overlaps = [o for o in live.overlaps if not (o.other and o.other.item_id in imported)]
        return live


def _entries(comments: list[Comment], *, trust_anyone: bool) -> LedgerState:
    """Returns every event of the thread, including those that later ones have closed."""
    state = LedgerState()
    for comment in comments:
        try:
            if entry := comment.entry(trust_anyone=trust_anyone):
                state.entries.append(entry)
                state.texts[entry.url] = comment.body_text
        except envelope.UnreadableEnvelope as error:
            state.warnings.append(f"skipped {comment.url}: {error}")
    return state


def _in_force(entries: list[Entry], scope: Scope) -> list[Entry]:
    standing = fold.Ledger.of(entries).standing(datetime.now(UTC))
    return [e for e in standing if not (scope and e.is_claim) or overlapping(scope.areas, e.scope.areas)]


def _posted_before(comments: list[Comment], event: LedgerEvent, author: str) -> tuple[Entry, bool] | None:
    """Returns the author's earlier entry with this event's id, and whether its author is trusted."""
    for comment in comments:
        with suppress(envelope.UnreadableEnvelope):
            entry = comment.entry(trust_anyone=True)
            if entry and (entry.author, entry.event_id) == (author, event.event_id):
                pairs = zip(_COMPARED(event), _COMPARED(entry), strict=True)
                if any(given and given != posted for given, posted in pairs):
                    raise LedgerError(f"the event id was used for another event: {entry.url}")
                return entry, comment.is_trusted
    return None


def _mutate_once(change: Callable[[], T], find: Callable[[], T | None]) -> T:
    """GitHub's mutations are not idempotent, so after a lost reply this looks for the result first."""
    for seconds in RETRY_SECONDS:
        try:
            return change()
        except NoAnswer:
            time.sleep(seconds)
        if found := find():
            return found
    return change()


def _location(thread: Thread) -> str:
    return f"{thread.url} ({thread.category.name})"


def _overlaps(scope: Scope, claims: list[Entry]) -> list[Advisory]:
    """Returns the overlapping claims in the registry's form, so that both backends word them alike."""
    found = []
    for claim in claims:
        pairs = [
            (ShownArea(a.kind, a.value), ShownArea(b.kind, b.value))
            for a, b in overlapping(scope.areas, claim.scope.areas)
        ]
        if pairs:
            other = OtherSide(
                item_id=claim.url,
                owner=Owner(claim.author, claim.author),
                agent=Agent(claim.agent),
                team=None,
                repo=claim.repo or "",
                branch=claim.branch,
                intent=claim.intent,
                status="active",
                work_item_url=claim.url,
                kind="claim",
            )
            areas = [SharedArea(mine, theirs, "path", "medium") for mine, theirs in pairs]
            found.append(
                Advisory(
                    restricted=False,
                    level="path",
                    shared_area_count=len(areas),
                    risk="medium",
                    other=other,
                    shared_areas=areas[: limits.SHARED_AREAS_SHOWN],
                    suggestions=["coordinate", "sequence"],
                )
            )
    return found
