"""A recent copy of a repository's live items and ledger, which all of a user's sessions there share."""

import asyncio
import math
import time
from contextlib import suppress

from workreg.connection.profiles import ProfileError
from workreg.sdk.api import Api
from workreg_contracts import operations
from workreg_contracts.errors import WorkError
from workreg_contracts.ledger.entries import Entry
from workreg_contracts.ledger.messages import ActiveClaims
from workreg_contracts.views import ListedItem, OtherSide

_FRESH_SECONDS = 2
# A long reply stays fresh for longer, so that a busy repository costs the registry no more than a quiet one.
_FRESH_SECONDS_PER_ITEM = 0.1


class LiveWork:
    """It is read only when a hook comes, so idle sessions ask nothing."""

    def __init__(self, client: Api, repo: str) -> None:
        self.read_at = -math.inf
        self.entries: list[Entry] = []
        self.sequences: list[Entry] = []
        self.versions: dict[str, object] = {}
        self.intents: dict[str, str | None] = {}
        self._client, self._repo = client, repo
        self._items: list[ListedItem] = []
        self._reading: asyncio.Task[None] | None = None
        self._asked_at = -math.inf

    async def refresh(self, *, at_once: bool = False) -> None:
        """Does not wait for a read that an earlier call began, as the registry may be hanging."""
        fresh_for = 0 if at_once else max(_FRESH_SECONDS, _FRESH_SECONDS_PER_ITEM * len(self.versions))
        if time.monotonic() - self._asked_at >= fresh_for and (self._reading is None or self._reading.done()):
            self._asked_at, self._reading = time.monotonic(), asyncio.create_task(self._read())
            self._client.adopt(self._reading)
            await asyncio.wait([self._reading])

    def successor_of(self, other: OtherSide) -> str | None:
        """Returns the id of a live item that has the same owner and branch."""
        same = (item for item in self._items if (item.owner, item.branch) == (other.owner, other.branch))
        return next((item.id for item in same if item.branch), None)

    async def _read(self) -> None:
        with suppress(WorkError, ProfileError):
            reply = await self._client.request(operations.ACTIVE_CLAIMS, ActiveClaims(self._repo))
            claims = {claim.item_id: claim for claim in reply.claims if claim.item_id}
            self.entries = [*reply.blockers, *reply.handoffs, *reply.claims]
            self.sequences = reply.sequences
            self.versions = {item.id: item.version for item in reply.work}
            self.versions |= {item_id: claim.url for item_id, claim in claims.items()}
            self.intents = {item.id: item.intent for item in reply.work}
            self.intents |= {item_id: claim.intent for item_id, claim in claims.items()}
            self._items, self.read_at = reply.work, self._asked_at
