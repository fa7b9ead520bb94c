"""`whoami` and `health`: how the registry knows the caller, and whether it can warn."""

from workreg_contracts import operations
from workreg_contracts.replies import HealthReply, WhoamiReply
from workreg_contracts.requests import Health, Whoami
from workreg_contracts.views import Owner
from workreg_workers.bus import survey
from workreg_workers.runtime.batching import Batches
from workreg_workers.services import Call, Services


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


class Surveys:
    """All who ask during one survey share the next."""

    def __init__(self, services: Services) -> None:
        self._bus = services.bus
        self._surveys = Batches(self._survey)

    async def health(self, _call: Call, _request: Health) -> HealthReply:
        return await self._surveys.add(None)

    async def _survey(self, callers: list[None]) -> list[HealthReply]:
        return [HealthReply(survey.unserved(await survey.workers(self._bus)))] * len(callers)
