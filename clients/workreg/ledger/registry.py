"""The backend that keeps the ledger in the registry."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import cast

import msgspec

from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.command import GitError
from workreg.checkout.git.repository import Repository
from workreg.connection.unanswered import with_retries
from workreg.ledger.backend import LedgerError, LedgerState, Posted
from workreg.sdk.client import Client
from workreg.sdk.work import addressees, left_out, predecessors, sequences
from workreg_adapters import places
from workreg_contracts import operations
from workreg_contracts.errors import WorkError
from workreg_contracts.ledger.entries import Entry, EventType, LedgerEvent, Lifetime, Scope
from workreg_contracts.ledger.messages import ActiveClaims, ActiveClaimsReply, WantedScope
from workreg_contracts.views import Advisory

_UNHEARD = (
    "the note reaches nobody for now: it names no branch, pull request or claim on which another agent works"
)


@dataclass(frozen=True)
class RegistryBackend:
    """The work of `checkout` is the caller's own, so it is left out of the live work and the overlaps.

    From an agent's shell, or as a fallback that nobody has asked for, it takes only what hooks would send.
    """

    repo: str
    profile: str
    checkout: Checkout | None
    timeout: float = 10
    is_fallback: bool = False

    async def post(self, event: LedgerEvent, lifetime: Lifetime) -> Posted:
        op = operations.POSTING[cast(EventType, event.type)]
        given = msgspec.structs.asdict(event) | {
            "repo": self.repo,
            "idempotency_key": event.event_id,
            "scope": WantedScope(event.scope.paths, event.scope.crates),
            "expires_in_seconds": lifetime.seconds,
            "edit_seconds": lifetime.edit_seconds,
        }
        request = op.request(**{name: given[name] for name in op.request.__struct_fields__})
        repository = Repository(self.checkout.root) if self.checkout else None
        async with self._client() as client:
            if (self.is_fallback or places.in_agents_shell()) and repository:
                policy = await with_retries(client.policy.fetch)
                if left_out.is_left_out(repository, client.profile.org, policy):
                    raise LedgerError("this repository is not the organisation's, so it has no ledger")
            has_note = event.type in ("blocker", "handoff") or (event.is_claim and event.note)
            asking = partial(client.request, operations.ACTIVE_CLAIMS, ActiveClaims(self.repo))
            ledger = await with_retries(asking) if has_note else None
            if repository and ledger and event.after and event.branch:
                sequences.check(repository, event.after, event.branch, ledger)
            reply = await with_retries(partial(client.request, op, request))
            default_branch = repository.default_branch if repository else None
            is_unheard = ledger and not await _is_heard(client, reply.entry, ledger, default_branch)
            own = await self._own_item_ids(client) if reply.overlaps else set()
        overlaps = [
            each for each in _without(own, reply.overlaps) if each.reaches("medium") or each.restricted
        ]
        posted = Posted(reply.entry, reply.closed, overlaps)
        if is_unheard:
            posted.warnings.append(sequences.UNHEARD if event.after else _UNHEARD)
        if dropped := reply.entry.sensitive_areas_dropped:
            posted.warnings.append(f"{dropped} of the paths are sensitive, and not listed")
        return posted

    async def read(self, scope: Scope) -> LedgerState:
        async with self._client() as client:
            request = ActiveClaims(self.repo, WantedScope(scope.paths, scope.crates))
            reply = await client.request(operations.ACTIVE_CLAIMS, request)
            own = await self._own_item_ids(client) if reply.work or reply.overlaps else set()
        entries = [*reply.claims, *reply.handoffs, *reply.blockers, *reply.sequences]
        warnings = ["there is more than one answer holds; ask about fewer paths"] if reply.truncated else []
        work = [item for item in reply.work if item.id not in own]
        return LedgerState(entries, reply.claims, work, _without(own, reply.overlaps), warnings)

    async def ensure_thread(self) -> str:
        async with self._client() as client:
            await client.whoami()
            return f"workreg://{client.profile.org}/ledger (registry)"

    async def diagnose(self) -> dict[str, str]:
        return {"repo": self.repo, "discussions": "not used", "ledger": await self.ensure_thread()}

    def _client(self) -> Client:
        return Client(self.profile, timeout=self.timeout)

    async def _own_item_ids(self, client: Client) -> set[str]:
        """A failure here only leaves the caller's own work in the answer, so it is not reported."""
        with suppress(GitError, WorkError):
            if self.checkout:
                snapshot = self.checkout.snapshot()
                own = {item.id for item in await predecessors.own_items(client, self.checkout, snapshot)}
                if branch := predecessors.branch_label(snapshot.branch):
                    on_branch = await client.items(repo=snapshot.repo, branch=branch)
                    own |= {item.id for item in on_branch if item.kind == "branch"}
                return own
        return set()


async def _is_heard(
    client: Client, entry: Entry, ledger: ActiveClaimsReply, default_branch: str | None
) -> bool:
    """A note is also heard by work that overlaps the claim, or the author's branch, that it is about."""
    if (named := addressees.listeners(entry, ledger, default_branch)) or entry.is_sequence:
        return bool(named)
    about = {claim.item_id for claim in (entry, *ledger.claims) if claim.context_id == entry.context_id}
    about |= {
        item.id for item in ledger.work if addressees.is_about_own_branch(entry, item.owner.id, item.branch)
    }
    met = [
        each.other
        for each in await with_retries(client.overlaps)
        if each.item_id in about and each.reaches("medium")
    ]
    return any(other and other.kind == "work" and other.agent for other in met)


def _without(item_ids: set[str], overlaps: Iterable[Advisory]) -> list[Advisory]:
    return [each for each in overlaps if not (each.other and each.other.item_id in item_ids)]
