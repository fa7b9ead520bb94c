"""The ledger in a thread of GitHub Discussions, which needs no server of ours."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeVar

from msgspec.structs import asdict, replace

from workreg.ledger.home import LedgerError, Picture, Posted
from workreg.ledger.registry import RegistryHome
from workreg.profiles import ProfileError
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
_FIRST_WORDS = """\
Agents and people record their claims, handoffs, blockers, reviews and merges here, one comment for each.
Claims are advisory, and expire. Please keep conversation elsewhere.

Category: {category}
"""


@dataclass(frozen=True)
class GitHubHome:
    """`registry`, if the user has a profile, is asked about live work."""

    github: Discussions
    title: str
    category: str
    may_enable: bool
    trust_anyone: bool
    registry: RegistryHome | None

    async def post(self, event: LedgerEvent, lifetime: Lifetime) -> Posted:
        posted = await asyncio.to_thread(self._post, event, lifetime)
        if posted.entry.is_claim and posted.entry.scope:
            live = await self._live_work(posted.entry.scope, posted.warnings)
            branch = posted.entry.branch
            posted.overlaps += [
                o for o in live.overlaps if not (branch and o.other and o.other.branch == branch)
            ]
        return posted

    async def picture(self, scope: Scope) -> Picture:
        thread = await asyncio.to_thread(self._existing_thread)
        picture = self._entries(await asyncio.to_thread(self._comments, thread))
        standing = fold.Ledger.of(picture.standing).standing(datetime.now(UTC))
        picture.standing = [
            e for e in standing if not (scope and e.is_claim) or overlapping(scope.areas, e.scope.areas)
        ]
        live = await self._live_work(scope, picture.warnings)
        picture.work, picture.overlaps = live.work, _overlaps(scope, picture.claims) + live.overlaps
        return picture

    async def ensure_thread(self) -> str:
        return _where(await asyncio.to_thread(self._thread))

    async def diagnosis(self) -> dict[str, str]:
        repository = await asyncio.to_thread(self.github.repository)
        thread = await asyncio.to_thread(self._existing_thread)
        return {
            "repo": repository.name,
            "discussions": "enabled" if repository.has_discussions else "disabled",
            "ledger": _where(thread) if thread else "missing",
        }

    def _post(self, event: LedgerEvent, lifetime: Lifetime) -> Posted:
        if len(envelope.render(event)) > _LONGEST_COMMENT - 2_000:
            raise LedgerError(f"a comment on GitHub may have up to {_LONGEST_COMMENT} characters")
        thread, author = self._thread(), self.github.viewer()
        comments, now = self._comments(thread), datetime.now(UTC).replace(microsecond=0)
        read = self._entries(comments)
        ledger, closed = fold.Ledger.of(read.standing), list[Entry]()
        if earlier := _posted_before(comments, event, author):
            entry, is_trusted = earlier
        else:
            draft = replace(
                Entry(**asdict(event), url="", created_at=now, author=author),
                repo="/".join(self.github.repo.split("/")[-2:]),
                category=None if thread.category.is_called(self.category) else thread.category.name,
            )
            entry, is_trusted = self._publish(thread, ledger.explicit(draft, lifetime))
            entry, _, closed = ledger.apply(entry)
        if not (is_trusted or self.trust_anyone):
            read.warnings.append(
                "others will skip this event, as you are neither a member nor a collaborator"
            )
        others = [each for each in ledger.standing(now) if each.is_claim and each.url != entry.url]
        return Posted(entry, closed, _overlaps(entry.scope, others), read.warnings)

    def _publish(self, thread: Thread, entry: Entry) -> tuple[Entry, bool]:
        def post() -> tuple[Entry, bool]:
            note = (
                entry.note or f"{entry.type}: {entry.intent or entry.context_id}"
            )  # the envelope is not shown
            url, is_trusted = self.github.post(thread, envelope.render(replace(entry, note=note)))
            return replace(entry, url=url), is_trusted

        return _once(post, lambda: _posted_before(self._comments(thread), entry, entry.author))

    def _comments(self, thread: Thread | None) -> list[Comment]:
        return [
            comment for page, _ in (self.github.comments(thread.id) if thread else ()) for comment in page
        ]

    def _entries(self, comments: list[Comment]) -> Picture:
        """Not yet folded."""
        picture = Picture([], [], [])
        for comment in comments:
            try:
                if entry := comment.entry(trust_anyone=self.trust_anyone):
                    picture.standing.append(entry)
                    picture.texts[entry.url] = comment.body_text
            except envelope.UnreadableEnvelope as error:
                picture.warnings.append(f"skipped {comment.url}: {error}")
        return picture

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
        named = [
            each
            for name in (self.category, "General")
            for each in repository.categories
            if each.is_called(name)
        ]
        if not repository.categories:
            raise LedgerError(f"{repository.name} has no discussion category, and only a person can make one")
        category = (named or repository.categories)[0]
        choice = category.name + f" (there is none named {self.category})" * (
            not category.is_called(self.category)
        )
        created = _once(
            lambda: self.github.create(
                repository, category, self.title, _FIRST_WORDS.format(category=choice)
            ),
            lambda: self.github.thread(self.title),
        )
        return self.github.thread(self.title) or created

    async def _live_work(self, scope: Scope, warnings: list[str]) -> Picture:
        """Without claims, which the registry may have from this very thread."""
        try:
            live = await self.registry.picture(scope) if self.registry else Picture([], [], [])
        except (WorkError, ProfileError) as error:
            warnings.append(f"live work was not checked: {error}")
            return Picture([], [], [])
        imported = {entry.item_id for entry in live.claims if entry.url.startswith("http")}
        return Picture(
            [], live.work, [o for o in live.overlaps if not (o.other and o.other.item_id in imported)]
        )


def _posted_before(comments: list[Comment], event: LedgerEvent, author: str) -> tuple[Entry, bool] | None:
    """The author's entry with this event's id, and whether it counts."""
    for comment in comments:
        with suppress(envelope.UnreadableEnvelope):
            entry = comment.entry(trust_anyone=True)
            if entry and (entry.author, entry.event_id) == (author, event.event_id):
                given = [
                    "type",
                    "context_id",
                    *(name for name in ("intent", "scope", "note") if getattr(event, name)),
                ]
                if any(getattr(entry, name) != getattr(event, name) for name in given):
                    raise LedgerError(f"the event id was used for another event: {entry.url}")
                return entry, comment.is_trusted
    return None


def _once(change: Callable[[], T], find: Callable[[], T | None]) -> T:
    """GitHub's mutations are not idempotent, so after a lost reply we look before we repeat."""
    for seconds in RETRY_SECONDS:
        try:
            return change()
        except NoAnswer:
            time.sleep(seconds)
        if found := find():
            return found
    return change()


def _where(thread: Thread) -> str:
    return f"{thread.url} ({thread.category.name})"


def _overlaps(scope: Scope, claims: list[Entry]) -> list[Advisory]:
    """In the registry's terms, so that both homes word them alike."""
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
