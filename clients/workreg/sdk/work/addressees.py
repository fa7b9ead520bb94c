"""Whose work an entry of the ledger is for. Hooks deliver by this rule, and posters are warned by it."""

import re
from dataclasses import dataclass
from functools import cached_property

from workreg_contracts.ledger.entries import Entry
from workreg_contracts.ledger.fold import key_of
from workreg_contracts.ledger.messages import ActiveClaimsReply
from workreg_contracts.paths.branches import is_pushed_as
from workreg_contracts.views import ListedItem

_NUMBER_SIGN = re.compile(r"^(pr)?[-# ]*(?=\d+$)")


@dataclass(frozen=True)
class Addressee:
    """One person's work on one branch. On the default branch, each person's work is their own."""

    owner: str
    branch: str | None
    default_branch: str | None
    ledger: ActiveClaimsReply

    def wrote(self, entry: Entry) -> bool:
        written_on = entry.from_branch or (entry.branch if entry.is_claim else None)
        return entry.author == self.owner and written_on is not None and written_on == self.branch

    def is_called(self, branch: str | None) -> bool:
        """Being on the default branch is no work yet."""
        if branch == self.default_branch:
            return any(item.branch == branch and item.observed_area_count for item in self._items)
        return branch is not None and branch in (self.branch, *(item.branch for item in self._items))

    def is_named_by(self, entry: Entry) -> bool:
        """Whether it names the branch or its pull request, or is in the context of this work's claim."""
        if entry.is_sequence:
            return self.is_called(entry.branch) or (self.is_called(entry.after) and not entry.landed)
        claims = [claim for claim in self._claims if claim.url != entry.url]
        links = [*(item.work_item_url for item in self._items), *(claim.pr for claim in claims)]
        names = {entry.branch, entry.context_id} - {self.default_branch}
        return (
            any(map(self.is_called, names if entry.is_claim else {*names, entry.branch}))
            or not _references(links).isdisjoint(_references([entry.pr, entry.context_id]))
            or any(claim.context_id == entry.context_id for claim in claims)
        )

    @cached_property
    def _claims(self) -> list[Entry]:
        """A claim with no branch may be that of any of its author's work."""
        return [
            claim
            for claim in self.ledger.claims
            if claim.branch in (None, self.branch)
            and (claim.author == self.owner or claim.branch not in (None, self.default_branch))
        ]

    @cached_property
    def _items(self) -> list[ListedItem]:
        return [
            item
            for item in self.ledger.work
            if is_pushed_as(self.branch, item.branch, same_owner=item.owner.id == self.owner)
            and (item.owner.id == self.owner or item.branch != self.default_branch)
        ]


def _references(texts: list[str | None]) -> set[str]:
    """Spells a pull request or an issue alike whether it is given as `42`, `#42`, `pr-42` or a URL."""
    return {key_of(text) if "://" in text else _NUMBER_SIGN.sub("", text.lower()) for text in texts if text}


def is_about_own_branch(entry: Entry, owner: str, branch: str | None) -> bool:
    """Such a note concerns all who overlap that branch, while one for another's branch is for that alone."""
    is_from_there = entry.author == owner and entry.from_branch in (None, branch)
    return is_from_there and not entry.is_claim and branch == (entry.branch or entry.context_id)


def listeners(entry: Entry, ledger: ActiveClaimsReply, default_branch: str | None) -> set[str | None]:
    """Returns the branches of the agents that the entry names, without its author's."""
    agents = {(item.owner.id, item.branch) for item in ledger.work if item.kind == "work" and item.agent}
    each = (Addressee(owner, branch, default_branch, ledger) for owner, branch in agents)
    return {one.branch for one in each if one.is_named_by(entry) and not one.wrote(entry)}
