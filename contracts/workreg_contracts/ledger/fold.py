"""Works out from events which claims, handoffs and blockers stand, for the registry and for GitHub."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.ledger.entries import Entry, Lifetime, Scope

_INHERITED = ("work_item", "branch", "pr", "intent", "next", "purpose")
_EARLIER_URLS = 20
_DEFAULT_LIFETIME = Lifetime()


class Effect(NamedTuple):
    """`entry` has its defaults, and what it inherits. `closed` is all that no longer stands."""

    entry: Entry
    replaced: Entry | None
    closed: list[Entry]


def key_of(reference: str) -> str:
    """Returns one key for a comment's URL, anchor or number, and likewise for an entry's URL or id."""
    return re.split(r"discussioncomment-|[/#]", reference.strip().rstrip("/"))[-1].lower()


def keys_of(entry: Entry) -> list[str]:
    return [key_of(each) for each in (entry.url, *entry.earlier_urls, entry.item_id) if each]


def can_stand(entry: Entry) -> bool:
    return entry.is_claim or entry.type in ("handoff", "blocker")


def references_in(entry: Entry) -> list[str]:
    named = (entry.released_comment, entry.replaces_comment, entry.picks_up, *entry.supersedes)
    return [key_of(each) for each in named if each]


class Ledger:
    """A claim stands until something closes it, even past its expiry, when it can still be updated.

    With `owners_only`, an event closes another author's claim only if it supersedes it, or picks up
    that author's handoff.
    """

    def __init__(self, standing: Iterable[Entry] = (), *, owners_only: bool = False) -> None:
        self._owners_only = owners_only
        self._in_order: dict[str, Entry] = {}
        self._by_context: dict[str, dict[str, Entry]] = {}
        self._by_key: dict[str, Entry] = {}
        for entry in standing:
            self._add(entry)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Ledger":
        ledger = cls()
        for entry in entries:
            ledger.apply(entry)
        return ledger

    def standing(self, now: datetime) -> list[Entry]:
        """Returns the active claims and the recent handoffs and blockers, oldest first."""
        recent = now - timedelta(days=limits.LEDGER_DAYS)
        entries = self._in_order.values()
        return [
            e
            for e in entries
            if (e.expires_at and e.expires_at > now if e.is_claim else e.created_at > recent)
        ]

    def prepare(self, entry: Entry, lifetime: Lifetime = _DEFAULT_LIFETIME) -> Entry:
        """Completes an event before it is posted, with what it replaces, picks up and supersedes.

        Raises `WorkError` if it names a claim that does not stand, or is not its author's to close.
        """
        for field, references in (
            ("supersedes", entry.supersedes),
            ("replacesComment", [entry.replaces_comment]),
        ):
            if any(each and not self._claim(each) for each in references):
                raise WorkError(Code.NOT_FOUND, f"{field}: it names no claim that stands")
        for claim in filter(None, map(self._claim, (entry.released_comment, entry.replaces_comment))):
            if not self._may_close(entry, claim):
                raise WorkError(Code.FORBIDDEN, "the claim is someone else's; to take it over, supersede it")
        if entry.supersedes and not entry.superseded_because:
            entry = replace(entry, superseded_because="user direction")
        if not entry.is_claim:
            return replace(entry, claim_released=entry.type in ("release", "merge-summary"))

        context, replaced = list(self._by_context.get(entry.context_id, {}).values()), self._replaced(entry)
        if entry.type == "scope-update" and replaced is None and not entry.supersedes:
            raise WorkError(Code.NOT_FOUND, "contextId: you have no claim there to update")
        stale = [
            e.url for e in context if e.is_claim and e is not replaced and _has_expired(e, entry.created_at)
        ]
        handoffs = [e.url for e in context if e.type == "handoff" and entry.type == "claim"]
        return replace(
            _with_defaults(entry, replaced, lifetime),
            replaces_comment=replaced.url if replaced else None,
            picks_up=handoffs[-1] if handoffs else None,
            supersedes=tuple(dict.fromkeys([*entry.supersedes, *stale]))[: limits.SUPERSEDED],
            superseded_because=entry.superseded_because or ("expired" if stale else None),
        )

    def apply(self, entry: Entry) -> Effect:
        context, replaced = list(self._by_context.get(entry.context_id, {}).values()), self._replaced(entry)
        closed = [replaced, *map(self._claim, entry.supersedes)]
        if entry.claim_released or entry.type in ("release", "merge-summary"):
            claims = [self._claim(entry.released_comment), *(each for each in context if each.is_claim)]
            closed += [claim for claim in claims if claim and self._may_close(entry, claim)]
        handoff = self._by_key.get(key_of(entry.picks_up or ""))
        if entry.is_claim and handoff in context and handoff and handoff.type == "handoff":
            handed_over = context[: context.index(handoff)]
            closed += [each for each in handed_over if each.is_claim and each.author == handoff.author]
        if entry.type in ("claim", "handoff", "merge-summary"):
            closed += [each for each in context if each.type == "handoff"]
        if entry.is_claim or entry.is_sequence or entry.type in ("release", "merge-summary"):
            closed += [each for each in context if each.type == "blocker"]

        distinct = list({each.url: each for each in closed if each}.values())
        for each in distinct:
            self._remove(each)
        entry = _with_defaults(entry, replaced) if entry.is_claim else entry
        if can_stand(entry):
            self._add(entry)
        return Effect(entry, replaced, distinct)

    def _claim(self, reference: str | None) -> Entry | None:
        found = self._by_key.get(key_of(reference)) if reference else None
        return found if found and found.is_claim else None

    def _may_close(self, entry: Entry, claim: Entry) -> bool:
        return (
            not self._owners_only
            or claim.author == entry.author
            or claim in map(self._claim, entry.supersedes)
        )

    def _replaced(self, entry: Entry) -> Entry | None:
        """Returns the claim that an update names, or else its author's last, preferring the same agent's."""
        if entry.type != "scope-update":
            return None
        if (named := self._claim(entry.replaces_comment)) and self._may_close(entry, named):
            return named
        context = self._by_context.get(entry.context_id, {}).values()
        own = [each for each in context if each.is_claim and each.author == entry.author]
        return ([each for each in own if each.agent == entry.agent] or own)[-1] if own else None

    def _add(self, entry: Entry) -> None:
        self._by_context.setdefault(entry.context_id, {})[entry.url] = self._in_order[entry.url] = entry
        self._by_key.update(dict.fromkeys(keys_of(entry), entry))

    def _remove(self, entry: Entry) -> None:
        del self._by_context[entry.context_id][entry.url], self._in_order[entry.url]
        for key in keys_of(entry):
            self._by_key.pop(key, None)


def _has_expired(claim: Entry, now: datetime) -> bool:
    return claim.expires_at is not None and claim.expires_at <= now


def _with_defaults(claim: Entry, replaced: Entry | None, lifetime: Lifetime = _DEFAULT_LIFETIME) -> Entry:
    if replaced:
        inherited = {field: getattr(claim, field) or getattr(replaced, field) for field in _INHERITED}
        scope = Scope(
            (replaced if claim.keeps("paths") else claim).scope.paths,
            (replaced if claim.keeps("crates") else claim).scope.crates,
        )
        earlier_urls = (*replaced.earlier_urls, replaced.url)[-_EARLIER_URLS:]
        claim = replace(claim, **inherited, scope=scope, earlier_urls=earlier_urls)
    usual = lifetime.edit_seconds or limits.CLAIM_HOURS * 3_600
    if claim.purpose in ("review", "merge"):
        usual = limits.REVIEW_CLAIM_HOURS * 3_600
    expiry = claim.expires_at or claim.created_at + timedelta(seconds=lifetime.seconds or usual)
    return replace(claim, expires_at=expiry)
