"""What a worker's roles share, and what a handler knows of its caller."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from workreg_contracts.errors import Code, WorkError
from workreg_contracts.matching.hashing import HashedArea
from workreg_contracts.operations import Operation
from workreg_contracts.views import View
from workreg_rules.edge import AdmittedAreas
from workreg_rules.model import ItemRow, NewAuditEntry, WholeItem
from workreg_rules.organisation import Organisation, Principal
from workreg_rules.visibility import may_see, owns
from workreg_store import audit
from workreg_store.database import Database
from workreg_workers.batching import Batches
from workreg_workers.bus.connection import Bus
from workreg_workers.bus.nudge import Nudge
from workreg_workers.keys.keyring import Keyring
from workreg_workers.organisations import OrganisationCache
from workreg_workers.settings import Settings


@dataclass(frozen=True)
class Services:
    settings: Settings
    db: Database
    bus: Bus
    organisations: OrganisationCache
    keyring: Keyring
    nudge_relay: Nudge

    @property
    def outage(self) -> str | None:
        """Why no operation can be served now, such as an invalid setting or a schema from a later release."""
        return "; ".join(self.settings.problems) or self.db.refusal

    @cached_property
    def audit(self) -> Batches[tuple[str, NewAuditEntry], None]:
        """For entries that go with no other write. Each comes with its organisation."""
        return Batches(self.db, audit.record_each)


@dataclass(frozen=True, slots=True)
class Call:
    """`answered` is false for a bare publish."""

    services: Services
    org: Organisation
    caller: Principal
    answered: bool

    def visible(self, item: ItemRow | None, field: str = "itemId") -> ItemRow:
        """What the caller may not see does not exist for it."""
        if item is None or not may_see(self.org, self.caller, item):
            raise WorkError(Code.NOT_FOUND, f"{field}: there is no such item")
        return item

    def own(self, item: ItemRow | None, field: str = "itemId") -> ItemRow:
        item = self.visible(item, field)
        if not owns(self.caller, item):
            raise WorkError(Code.FORBIDDEN, f"{field}: the item is someone else's")
        return item

    def own_whole(self, item: WholeItem | None) -> WholeItem:
        self.own(item.row if item else None)
        assert item is not None
        return item

    async def hashed(self, areas: AdmittedAreas) -> list[HashedArea]:
        """The KMS is asked only if there is something to hash."""
        return (await self.services.keyring.hasher(self.org)).areas(areas) if areas.needs_key else []


Handler = Callable[[Call, Any], Awaitable[View]]
Handlers = dict[Operation[Any, Any], Handler]
