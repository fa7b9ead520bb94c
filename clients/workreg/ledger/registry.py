"""The backend that keeps the ledger in the registry."""

from dataclasses import dataclass
from functools import partial
from typing import cast

import msgspec

from workreg.client import Client
from workreg.ledger.backend import LedgerState, Posted
from workreg.retrying import with_retries
from workreg_contracts import operations
from workreg_contracts.ledger.entries import EventType, LedgerEvent, Lifetime, Scope
from workreg_contracts.ledger.messages import ActiveClaims, WantedScope


@dataclass(frozen=True)
class RegistryBackend:
    repo: str
    profile: str
    timeout: float = 10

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
        async with self._client() as client:
            reply = await with_retries(partial(client.request, op, request))
        posted = Posted(reply.entry, reply.closed, [])
        posted.overlaps += [each for each in reply.overlaps if each.reaches("medium") or each.restricted]
        if dropped := reply.entry.sensitive_areas_dropped:
            posted.warnings.append(f"{dropped} of the paths are sensitive, and not listed")
        return posted

    async def read(self, scope: Scope) -> LedgerState:
        async with self._client() as client:
            request = ActiveClaims(self.repo, WantedScope(scope.paths, scope.crates))
            reply = await client.request(operations.ACTIVE_CLAIMS, request)
        entries = [*reply.claims, *reply.handoffs, *reply.blockers]
        warnings = ["there is more than one answer holds; ask about fewer paths"] if reply.truncated else []
        return LedgerState(entries, reply.claims, reply.work, reply.overlaps, warnings)

    async def ensure_thread(self) -> str:
        async with self._client() as client:
            await client.whoami()
            return f"workreg://{client.profile.org}/ledger (registry)"

    async def diagnose(self) -> dict[str, str]:
        return {"repo": self.repo, "discussions": "not used", "ledger": await self.ensure_thread()}

    def _client(self) -> Client:
        return Client(self.profile, timeout=self.timeout)
