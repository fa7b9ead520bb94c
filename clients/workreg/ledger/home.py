"""What a ledger's home does, be it GitHub Discussions or the registry."""

from dataclasses import dataclass, field
from typing import Protocol

from workreg_contracts.ledger.entries import Entry, LedgerEvent, Lifetime, Scope
from workreg_contracts.views import Advisory, ListedItem


class LedgerError(Exception):
    """Its text is for the user."""


@dataclass
class Posted:
    """`closed` is what the event ended or picked up. `warnings` are for the poster."""

    entry: Entry
    closed: list[Entry]
    overlaps: list[Advisory]
    warnings: list[str] = field(default_factory=list)


@dataclass
class Picture:
    """`standing` has claims, handoffs and blockers. `texts` has comments as GitHub renders them, by URL."""

    standing: list[Entry]
    work: list[ListedItem]
    overlaps: list[Advisory]
    warnings: list[str] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)

    @property
    def claims(self) -> list[Entry]:
        return [entry for entry in self.standing if entry.is_claim]


class Home(Protocol):
    async def post(self, event: LedgerEvent, lifetime: Lifetime) -> Posted:
        """Posting again with the same `event_id` adds nothing."""

    async def picture(self, scope: Scope) -> Picture:
        """With a scope, only the claims and the work that overlap it."""

    async def ensure_thread(self) -> str:
        """Where the ledger is."""

    async def diagnosis(self) -> dict[str, str]: ...
