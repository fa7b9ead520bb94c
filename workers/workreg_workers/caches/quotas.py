"""The limits on the memory that a principal's live items, and an organisation's, take in a worker."""

from cachetools import LRUCache

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError
from workreg_store.database import Connection
from workreg_store.items import life

# Counting is slow, so after a count a worker accepts up to this share of a limit before it counts again.
_SHARE_BETWEEN_COUNTS = 32
_MOST_REMEMBERED = 10_000


class Quotas:
    def __init__(self, org_megabytes: int) -> None:
        self._of_org = org_megabytes * 10**6
        self._of_principal = min(limits.MEGABYTES_PER_PRINCIPAL * 10**6, self._of_org // 2)
        self._allowances = LRUCache[tuple[str, str | None], int](_MOST_REMEMBERED)

    async def require_room(self, conn: Connection, org: str, principal: str, growth: int) -> None:
        """Raises `WorkError` if this many more bytes would pass a limit. Shrinking is always allowed."""
        if growth <= 0:
            return
        for holder, most in ((principal, self._of_principal), (None, self._of_org)):
            allowance = self._allowances.get((org, holder), 0)
            if growth > allowance:
                room = most - await life.held_bytes(conn, org, holder)
                if growth > room:
                    raise WorkError(Code.TOO_LARGE, _refusal(holder, most))
                allowance = min(room, growth + most // _SHARE_BETWEEN_COUNTS)
            self._allowances[org, holder] = allowance - growth


def _refusal(principal: str | None, most: int) -> str:
    limit = f"live items may take up to {most / 10**6:g} MB of a worker's memory; finish some"
    if principal:
        return f"a principal's {limit}, or send fewer areas"
    return f"an organisation's {limit}, or ask an operator to raise WORKREG_ORG_MEGABYTES"
