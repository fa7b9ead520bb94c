"""`health`: whether each role that warnings depend on has a healthy worker."""

from workreg_contracts.replies import HealthReply
from workreg_contracts.requests import Health
from workreg_workers.bus import survey
from workreg_workers.runtime.batching import Batches
from workreg_workers.services import Call, Services


class Surveys:
    """All who ask during one survey share the next."""

    def __init__(self, services: Services) -> None:
        self._bus = services.bus
        self._surveys = Batches(self._survey)

    async def health(self, _call: Call, _request: Health) -> HealthReply:
        return await self._surveys.add(None)

    async def _survey(self, callers: list[None]) -> list[HealthReply]:
        return [HealthReply(survey.unserved(await survey.workers(self._bus)))] * len(callers)
