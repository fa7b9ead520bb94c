"""`whoami`: the caller, as its organisation's file has it."""

from workreg_contracts import operations
from workreg_contracts.replies import WhoamiReply
from workreg_contracts.requests import Whoami
from workreg_contracts.views import Owner
from workreg_workers.services import Call


async def whoami(call: Call, _: Whoami) -> WhoamiReply:
    caller = call.caller
    return WhoamiReply(
        id=caller.id,
        name=caller.name,
        kind="person" if caller.is_person else "key",
        owner=Owner(caller.owner, call.org.principal(caller.owner).name),
        team=caller.team,
        roles=list(caller.roles),
        policy=call.org.host_policy,
        features=operations.FEATURES,
        visibility=call.org.policy.work_registry_visibility,
    )
