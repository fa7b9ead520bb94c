"""`audit`: pages of the organisation's audit, for auditors."""

import re

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.replies import AuditReply
from workreg_contracts.requests import Audit
from workreg_rules.paging import fitting
from workreg_store import audit
from workreg_workers.services import Call


async def read_audit(call: Call, request: Audit) -> AuditReply:
    if "auditor" not in call.caller.roles:
        raise WorkError(Code.FORBIDDEN, "reading the audit needs the role auditor")
    if request.after is not None and not re.fullmatch("[0-9]{1,18}", request.after):
        raise WorkError(Code.INVALID, "after: it is not the cursor of an audit entry")
    async with call.services.db.connection() as conn:
        page = await audit.page(
            conn,
            call.org.id,
            after=int(request.after) if request.after else None,
            limit=request.limit or limits.PAGE_DEFAULT,
        )
    shown = fitting(page)
    return AuditReply(shown, shown[-1].cursor if shown else None, truncated=len(shown) < len(page))
