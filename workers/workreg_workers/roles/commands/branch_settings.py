"""`branch_settings`: what one CI job tells the others about a repository's branches."""

from workreg_contracts.errors import Code, WorkError
from workreg_contracts.replies import BranchSettingsReply
from workreg_contracts.requests import BranchSettings
from workreg_rules.items import validation
from workreg_rules.model import NewAuditEntry
from workreg_store.audit import audit
from workreg_store.items import branch_settings as store
from workreg_workers.services import Call


async def branch_settings(call: Call, request: BranchSettings) -> BranchSettingsReply:
    if "ci" not in call.caller.roles:
        raise WorkError(Code.FORBIDDEN, "a repository's branch settings need the role ci")
    org, repo = call.org.id, validation.clean_repo(call.org, request.repo)
    async with call.services.db.transaction() as conn:
        stored = await store.read(conn, org, repo)
        if request.exclude in (None, stored.exclude) and request.long_lived in (None, stored.long_lived):
            return stored
        stored = await store.replace(conn, org, repo, request.exclude, request.long_lived)
        # An excluded branch passes the gate, so auditors can see who changed the list.
        entry = NewAuditEntry(action="branch_settings.changed", actor=call.caller.id, repo=repo)
        await audit.record(conn, org, entry)
    call.services.wake_recompute(org, repo)
    return stored
