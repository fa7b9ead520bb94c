"""The gate's answer: the registry's overlaps of a branch, each with git's verdict."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from msgspec.structs import astuple

from workreg.checkout.git.file_areas import spelled
from workreg.checkout.git.repository import Repository
from workreg.ci import audience, holds
from workreg.ci.audience import Readership
from workreg.ci.conflicts import record
from workreg.ci.gate import exit_status
from workreg.ci.heads import Heads
from workreg.ci.merges import NOT_FETCHED, MergeSide, MergeVerdict, TrialMerges
from workreg.connection.unanswered import with_retries
from workreg.sdk.client import Client
from workreg.sdk.work.predecessors import branch_label
from workreg_contracts.views import HostPolicy, ListedItem, NotCompared, Overlap, Risk

_UNCOMMITTED = MergeVerdict(obstacle="this checkout has uncommitted changes to a shared file")


@dataclass(frozen=True)
class Judged:
    """Only a restricted overlap has no `verdict`."""

    overlap: Overlap
    verdict: MergeVerdict | None


@dataclass(frozen=True)
class GateAnswer:
    """`overlaps` hold the branch until they are acknowledged. Those in `passed` merge, and do not."""

    state: str
    overlaps: list[Judged] = field(default_factory=list)
    passed: list[Judged] = field(default_factory=list)
    truncated: bool = False
    not_compared: NotCompared | None = None

    def as_shown_to(self, readers: Readership) -> "GateAnswer":
        def shown(each: Judged) -> Judged:
            return each if readers.may_read(each.overlap) else Judged(audience.restricted(each.overlap), None)

        passed = [each for each in self.passed if readers.may_read(each.overlap)]
        return replace(self, overlaps=list(map(shown, self.overlaps)), passed=passed)


@dataclass(frozen=True)
class Question:
    """`known` has the repository's branch items, and `uncommitted` the files that differ from the head.

    A ci key has just updated the branch's own item, so for it that item alone says what will merge.
    """

    client: Client
    repo: str
    repository: Repository | None
    policy: HostPolicy
    known: Sequence[ListedItem]
    min_risk: Risk
    conflicts_only: bool
    is_ci: bool
    uncommitted: frozenset[str] = frozenset()

    async def ask(self, sides: Mapping[str, MergeSide | None]) -> GateAnswer:
        """Returns the branches' worst state. A branch without a side is taken as the remote has it."""
        answers = [await self._of(branch_label(name) or name, side) for name, side in sides.items()]
        counts = [astuple(answer.not_compared) for answer in answers if answer.not_compared]
        return GateAnswer(
            max((answer.state for answer in answers), key=exit_status),
            [each for answer in answers for each in answer.overlaps],
            [each for answer in answers for each in answer.passed],
            any(answer.truncated for answer in answers),
            NotCompared(*map(sum, zip(*counts, strict=True))) or None,
        )

    async def _of(self, name: str, side: MergeSide | None) -> GateAnswer:
        reply = await self.client.gate(self.repo, name, min_risk=self.min_risk)
        if not self.conflicts_only or exit_status(reply.state) == 2:
            verdicts = await self._verdicts(name, side, reply.overlaps)
            judged = [Judged(each, None if each.restricted else verdicts[each.id]) for each in reply.overlaps]
            return GateAnswer(reply.state, judged, [], reply.truncated, reply.not_compared)

        reaching = {each.id for each in reply.overlaps}
        shown, whole = await self._at_every_risk(name)
        # A restricted overlap that reaches the risk holds in any case, so only the others are looked into.
        examined = [each if each.id in reaching else whole.get(each.id, each) for each in shown]
        verdicts = await self._verdicts(name, side, examined)
        held, passed = [], []
        for overlap, view in zip(examined, shown, strict=True):
            verdict = verdicts[overlap.id]
            reaches = overlap.id in reaching or (reply.truncated and overlap.reaches(self.min_risk))
            if holds.matters(overlap, verdict, self.min_risk, reaches=reaches):
                held.append(Judged(view, None if view.restricted else verdict))
            elif reaches:
                passed.append(Judged(view, None if view.restricted else verdict))
        state = "clear" if all(each.overlap.acknowledged for each in held) else "unacknowledged"
        return GateAnswer(state, held, passed, False, reply.not_compared)

    async def _at_every_risk(self, name: str) -> tuple[list[Overlap], dict[str, Overlap]]:
        """Returns all overlaps as the gate shows them, and the caller's own view of any that it hid."""
        reply = await self.client.gate(self.repo, name, min_risk="low")
        mine = [item.id for item in self.known if item.branch == name and self.is_ci]
        shown = {each.id: each for each in reply.overlaps if each.item_id in mine or not mine}
        whole: dict[str, Overlap] = {}
        if reply.truncated or any(each.restricted for each in shown.values()):
            ids = mine or {each.item_id for each in reply.overlaps}
            for item_id in ids:
                whole |= {
                    each.id: each for each in await with_retries(partial(self.client.overlaps, item_id))
                }
        cut = [each for each in whole.values() if each.id not in shown and reply.truncated]
        return [*shown.values(), *cut], whole

    async def _verdicts(
        self, name: str, side: MergeSide | None, overlaps: Sequence[Overlap]
    ) -> dict[str, MergeVerdict]:
        if self.repository is None or not overlaps:
            return {overlap.id: NOT_FETCHED for overlap in overlaps}
        by_id = {item.id: item for item in self.known}
        pushed = {
            overlap.id: item
            for overlap in overlaps
            if (other := (holds.pushed_twin(overlap, overlaps) or overlap).other)
            and (item := by_id.get(other.item_id))
        }
        own = [item for item in self.known if item.branch == name and side is None][:1]
        sides = await asyncio.to_thread(Heads(self.repository, self.known).fetched, [*own, *pushed.values()])
        mine = side or next((sides[item.id] for item in own), MergeSide(None, None, None))
        pairs = {id_: (mine, sides[item.id]) for id_, item in pushed.items()}
        tried = await TrialMerges(self.repository, self.policy).of_overlaps(pairs)
        uncommitted = set(map(spelled, self.uncommitted))

        def verdict(overlap: Overlap) -> MergeVerdict:
            if overlap.id not in pushed:
                is_session = overlap.other is not None and overlap.other.kind != "branch"
                return holds.NOT_PUSHED if is_session else NOT_FETCHED
            found = tried[overlap.id]
            files = (area.mine.file for area in overlap.shared_areas or ())
            return found if found.conflicts or uncommitted.isdisjoint(files) else _UNCOMMITTED

        verdicts = {overlap.id: verdict(overlap) for overlap in overlaps}
        await record(self.client, verdicts)
        return verdicts
