"""Finding each pull request's overlaps, and keeping only what all of its readers may see."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from workreg.advice.groups import OverlapGroup, grouped
from workreg.ci import holds
from workreg.ci.audience import Readership
from workreg.ci.forges.forge import Pull
from workreg.ci.merges import MergeSide, MergeVerdict, TrialMerges
from workreg.connection.unanswered import with_retries
from workreg.sdk.client import Client
from workreg_contracts.views import ListedItem, Overlap, Risk


@dataclass(frozen=True)
class Finding:
    """The overlaps with one other piece of work. Only a pull request has a `pull` and a `verdict`."""

    group: OverlapGroup
    pull: Pull | None = None
    verdict: MergeVerdict | None = None

    @property
    def waiting(self) -> list[str]:
        return sorted(overlap.id for overlap in self.group.stored if not overlap.acknowledged)


@dataclass(frozen=True)
class Findings:
    """`unnamed` has the overlaps that may only be counted. `unowned_item` is set if no person owns it."""

    named: list[Finding] = field(default_factory=list)
    unnamed: list[Overlap] = field(default_factory=list)
    unowned_item: str | None = None
    truncated: bool = False

    @property
    def waiting(self) -> int:
        return sum(bool(each.waiting) for each in self.named) + sum(not o.acknowledged for o in self.unnamed)


@dataclass(frozen=True)
class Finder:
    """`pulls` has the pull requests of each branch item, by the item's id.

    Work that the `audience` may not read is counted if the repository is private, and is otherwise left out.
    """

    client: Client
    pulls: dict[str, list[Pull]]
    sides: Mapping[Pull, MergeSide]
    merges: TrialMerges
    audience: Readership
    min_risk: Risk
    conflicts_only: bool

    async def of(self, item: ListedItem, pull: Pull) -> Findings:
        overlaps, truncated = await self._overlaps(item, self.min_risk)
        if self.conflicts_only:
            every, _ = await self._overlaps(item, "low")
            own = [each for each in (overlaps | every).values() if each.item_id == item.id]
            kept = await asyncio.to_thread(self._that_matter, pull, own, set(overlaps))
            overlaps = {each.id: each for each in kept}
        named, unnamed = [], []
        for overlap in sorted(overlaps.values(), key=lambda each: each.id):
            if self.audience.may_read(overlap):
                named.append(overlap)
            elif self.audience.private:
                unnamed.append(overlap)
        found = [await asyncio.to_thread(self._finding, pull, group) for group in grouped(named)]
        unowned_item = item.id if item.owner.id == self.client.profile.principal else None
        return Findings(found, unnamed, unowned_item, truncated and self.audience.private)

    async def _overlaps(self, item: ListedItem, min_risk: Risk) -> tuple[dict[str, Overlap], bool]:
        """Returns the overlaps by their ids, and whether the registry has cut the list."""
        reply = await with_retries(partial(self.client.gate, item.repo, item.branch or "", min_risk=min_risk))
        overlaps = {overlap.id: overlap for overlap in reply.overlaps}
        # The gate may hide or cut another pull request. This key declared both items, so it sees them whole.
        if reply.truncated or any(overlap.restricted for overlap in reply.overlaps):
            for overlap in await with_retries(partial(self.client.overlaps, item.id)):
                if self.audience.is_between_pushed(overlap) and overlap.reaches(min_risk):
                    overlaps[overlap.id] = overlap
        return overlaps, reply.truncated

    def _that_matter(self, pull: Pull, overlaps: list[Overlap], reaching: set[str]) -> list[Overlap]:
        def verdict(overlap: Overlap) -> MergeVerdict:
            other = self._other_pull(pull, [holds.pushed_twin(overlap, overlaps) or overlap])
            return self.merges.verdict(self.sides[pull], self.sides[other]) if other else holds.NOT_PUSHED

        return [
            each
            for each in overlaps
            if holds.matters(each, verdict(each), self.min_risk, reaches=each.id in reaching)
        ]

    def _finding(self, pull: Pull, group: OverlapGroup) -> Finding:
        other = self._other_pull(pull, group.stored)
        if other is None:
            return Finding(group)
        return Finding(group, other, self.merges.verdict(self.sides[pull], self.sides[other]))

    def _other_pull(self, pull: Pull, overlaps: list[Overlap]) -> Pull | None:
        others = [each for o in overlaps if o.other for each in self.pulls.get(o.other.item_id, ())]
        target = self.sides[pull].target
        return min(others, key=lambda each: (self.sides[each].target != target, each.number), default=None)
