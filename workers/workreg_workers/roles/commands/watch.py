"""`watch`: asks for other people's item events for a while."""

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.replies import WatchReply
from workreg_contracts.requests import Watch
from workreg_rules.items import validation
from workreg_store.events import watches
from workreg_workers.services import Call


async def watch(call: Call, request: Watch) -> WatchReply:
    repo = watches.EVERY_REPO if request.repo is None else validation.clean_repo(call.org, request.repo)
    async with call.services.db.connection() as conn:
        expires_at = await watches.renew(conn, call.org.id, call.caller.id, repo)
    if expires_at is None:
        most = limits.WATCHES_PER_PRINCIPAL
        raise WorkError(
            Code.TOO_LARGE, f"a principal may watch up to {most} repositories; watch them all instead"
        )
    return WatchReply(expires_at)
