"""The interface of the two places that can keep a ledger: GitHub Discussions and the registry."""

from dataclasses import dataclass, field
from typing import Protocol

from workreg.advice.text import counted, inert, quoted
from workreg_contracts.ledger.entries import Entry, LedgerEvent, Lifetime, Scope
from workreg_contracts.views import Advisory, ListedItem


class LedgerError(Exception):
    """The ledger could not be read or written. The text is for the user."""


@dataclass
class Posted:
    """The result of posting an event. `closed` has the entries that the event ended or picked up."""

    entry: Entry
    closed: list[Entry]
    overlaps: list[Advisory]
    warnings: list[str] = field(default_factory=list)


@dataclass
class LedgerState:
    """`entries` has the `claims`, handoffs, blockers and orders. `texts` has GitHub's renderings, by URL."""

    entries: list[Entry] = field(default_factory=list)
    claims: list[Entry] = field(default_factory=list)
    work: list[ListedItem] = field(default_factory=list)
    overlaps: list[Advisory] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    # These were skipped because GitHub would not say if their authors are members.
    unverified_claims: int = 0

    @property
    def no_claims(self) -> str:
        """The sentence for an empty list of claims."""
        if not self.unverified_claims:
            return "No active claims."
        claims = counted(self.unverified_claims, "active claim")
        return (
            f"Not known: this token cannot tell whether members made {claims}."
            ' Use a token with push access, or trust = "anyone" in .agent-comms.toml.'
        )


def heading_of(entry: Entry) -> str:
    if entry.after and entry.branch:
        return f"order {quoted(entry.after)}{' (landed)' * entry.landed} before {quoted(entry.branch)}"
    return f"{'claim' if entry.is_claim else inert(entry.type)} in {quoted(entry.context_id)}"


class Backend(Protocol):
    async def post(self, event: LedgerEvent, lifetime: Lifetime) -> Posted:
        """Posts the event, unless one with the same `event_id` is already there."""

    async def read(self, scope: Scope) -> LedgerState:
        """Returns what is in force. A scope leaves out the claims and the work that do not overlap it."""

    async def ensure_thread(self) -> str:
        """Creates the ledger if it is missing, and returns its address."""

    async def diagnose(self) -> dict[str, str]: ...
