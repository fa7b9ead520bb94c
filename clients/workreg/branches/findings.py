"""Finding each pull request's overlaps, and keeping only what all of its readers may see."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

from workreg.advice.groups import Group, grouped
from workreg.branches.forges.forge import Pull
from workreg.branches.merges import TrialMerges, Verdict
from workreg.client import Client
from workreg.retrying import with_retries
from workreg_contracts.views import ListedItem, Overlap, Risk


@dataclass(frozen=True)
class Finding:
    """The overlaps with one other piece of work. Only a pull request has a `pull` and a `verdict`."""

    group: Group
    pull: Pull | None = None
    verdict: Verdict | None = None

    @property
    def waiting(self) -> list[str]:
        return sorted(overlap.id for overlap in self.group.stored if not overlap.acknowledged)


@dataclass(frozen=True)
class Findings:
    """`unnamed` has the overlaps that may only be counted. `has_owner` is whether a person owns the item."""

    named: list[Finding] = field(default_factory=list)
    unnamed: list[Overlap] = field(default_factory=list)
    has_owner: bool = True
    truncated: bool = False

    @property
    def waiting(self) -> int:
        return sum(bool(each.waiting) for each in self.named) + sum(not o.acknowledged for o in self.unnamed)


@dataclass(frozen=True)
class Finder:
    """`pulls` has the pull requests of each branch item, by the item's id.

    Whoever reads one pull request can read the others, so those are always named. Nothing else is told on a
    repository that is not `private`. On a private one, other work is counted, and is named only if it is in
    the same repository and the policy is that `everyone_sees` all work.
    """

    client: Client
    pulls: dict[str, list[Pull]]
    merges: TrialMerges
    min_risk: Risk
    private: bool
    everyone_sees: bool

    async def of(self, item: ListedItem, pull: Pull) -> Findings:
        ask = partial(self.client.gate, item.repo, item.branch or "", min_risk=self.min_risk)
        reply = await with_retries(ask)
        overlaps = {overlap.id: overlap for overlap in reply.overlaps}
        # The gate may hide or cut another pull request. This key declared both items, so it sees them whole.
        if reply.truncated or any(overlap.restricted for overlap in reply.overlaps):
            for overlap in await with_retries(partial(self.client.overlaps, item.id)):
                if self._joins_pulls(overlap) and overlap.reaches(self.min_risk):
                    overlaps[overlap.id] = overlap
        named, unnamed = [], []
        for overlap in sorted(overlaps.values(), key=lambda each: each.id):
            in_this_repo = overlap.other is not None and overlap.other.repo == item.repo
            if self._joins_pulls(overlap) or (self.private and self.everyone_sees and in_this_repo):
                named.append(overlap)
            elif self.private:
                unnamed.append(overlap)
        found = [await asyncio.to_thread(self._finding, pull, group) for group in grouped(named)]
        has_owner = item.owner.id != self.client.profile.principal
        return Findings(found, unnamed, has_owner, reply.truncated and self.private)

    def _joins_pulls(self, overlap: Overlap) -> bool:
        """A session on a pull request's branch does not count, since it knows of unpushed files."""
        return (
            overlap.item_id in self.pulls
            and overlap.other is not None
            and overlap.other.item_id in self.pulls
        )

    def _finding(self, pull: Pull, group: Group) -> Finding:
        others = [each for o in group.stored if o.other for each in self.pulls.get(o.other.item_id, ())]
        if not others:
            return Finding(group)
        other = min(others, key=lambda each: (each.target != pull.target, each.number))
        return Finding(group, other, self.merges.verdict(pull, other))
