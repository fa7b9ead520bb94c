"""The findings of a clone's branches, for commands. Every worktree is read afresh, followed or not."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import product
from pathlib import Path

from workreg.advice.text import quoted
from workreg.agents.resident.messages import ask_resident
from workreg.agents.resident.stored_items import stored_items
from workreg.checkout.git.checkout import Checkout
from workreg.findings import worktrees
from workreg.findings.merges import TrialMerges
from workreg.findings.sides import Side
from workreg.findings.verdict import Finding, findings
from workreg.findings.worktrees import Place, Worktree
from workreg.sdk.work import predecessors
from workreg_contracts import reports
from workreg_contracts.views import Advisory, HostPolicy, ListedItem, Overlap

_READERS = 4


class Clone:
    """`places` has the user's items on this machine, and `worktrees` the clone's and those of the items.

    `here` is the given checkout, or `None` before its first commit. Raises `GitError` if that cannot be read.
    """

    def __init__(self, checkout: Checkout, policy: HostPolicy, own_items: Sequence[ListedItem]) -> None:
        ids, stored = {item.id for item in own_items}, stored_items().items()
        self.places = {
            id_: each.place
            for id_, each in stored
            if id_ in ids or each.place.common_dir == checkout.common_dir
        }
        self._is_followed = bool(self.places)
        elsewhere = (place.folder for place in self.places.values() if (place.folder / ".git").exists())
        self.worktrees = {
            root: Worktree(root)
            for root in (checkout.root, *worktrees.roots(checkout.common_dir), *elsewhere)
        }
        with ThreadPoolExecutor(_READERS) as pool:
            list(pool.map(lambda each: each.read(policy), self.worktrees.values()))
        if problem := self.worktrees[checkout.root].problem:
            raise problem
        self.here = self.worktrees[checkout.root].side
        for (root, worktree), item in product(self.worktrees.items(), own_items):
            if worktree.checkout and predecessors.is_from(worktree.checkout, item):
                self.places.setdefault(
                    item.id, Place(root, checkout.common_dir, item.branch, item.declared_area_count > 0)
                )
        self._policy, self._merges = policy, TrialMerges(policy)

    def sides(self, mine: Side, advisories: Sequence[Advisory] = ()) -> list[Side]:
        """Returns every other side that is at hand."""
        present = (each.side for each in self.worktrees.values() if each.side)
        places = {id_: place for id_, place in self.places.items() if id_ not in self.items_of(mine)}
        return worktrees.at_hand(mine, present, places, advisories, self._policy)

    def items_of(self, side: Side) -> set[str]:
        return {
            item_id
            for item_id, place in self.places.items()
            if place.branch == side.branch and side.key_of(place.branch, place.folder) == side.key
        }

    def findings(
        self, mine: Side, advisories: Sequence[Advisory], unknown: Iterable[str] = ()
    ) -> list[Finding]:
        own = self.items_of(mine)
        advisories = [each for each in advisories if not (each.other and each.other.item_id in own)]
        unread = (
            f"git cannot read the worktree {quoted(str(root), longest=400)}"
            for root, each in self.worktrees.items()
            if each.problem
        )
        causes = [
            *unknown,
            *unread,
            *(
                snapshot.notes
                if mine.is_checked_out and (snapshot := self.worktrees[mine.folder].snapshot)
                else ()
            ),
            *(mine.names.notes if mine.names else ()),
            *self._out_of_sight(mine.folder),
        ]
        return findings(advisories, self._merges.of(mine, self.sides(mine, advisories)), causes)

    def verdicts(self, overlaps: Sequence[Overlap]) -> list[reports.Verdict]:
        """Returns git's verdict on those of the overlaps whose sides are both on this machine."""
        return [
            reports.Verdict(overlap.id, bool(trial.conflicts))
            for mine in (each.side for each in self.worktrees.values() if each.side)
            if (own := [each for each in overlaps if each.item_id in self.items_of(mine)])
            for side, trial in self._merges.of(mine, self.sides(mine)).others.items()
            for overlap in own
            if trial.is_decided and overlap.other and overlap.other.item_id in side.item_ids
        ]

    def _out_of_sight(self, root: Path) -> list[str]:
        """After a reboot, this also starts the resident process, which takes the followed work up again."""
        with suppress(OSError):
            answer = ask_resident(
                {"kind": "status", "folders": [str(root)]}, start=self._is_followed, seconds=1
            )
            return answer.notes if answer else []
        return []
