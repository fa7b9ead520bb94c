"""The findings of a clone's branches, for commands. Every worktree is read afresh, followed or not."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from workreg.advice.text import quoted
from workreg.agents.resident.messages import ask_resident
from workreg.agents.resident.paused_items import stored_items
from workreg.checkout.git.checkout import Checkout
from workreg.findings import worktrees
from workreg.findings.merges import TrialMerges
from workreg.findings.sides import Side
from workreg.findings.verdict import Finding, findings
from workreg.findings.worktrees import Place, Worktree
from workreg.sdk.work import predecessors
from workreg_contracts.views import Advisory, HostPolicy, ListedItem

_READERS = 4


class Clone:
    """`places` has the user's items that are in this clone, and `worktrees` all of its worktrees."""

    def __init__(self, checkout: Checkout, policy: HostPolicy, own_items: Iterable[ListedItem]) -> None:
        roots = dict.fromkeys([checkout.root, *worktrees.roots(checkout.common_dir)])
        self.worktrees = {root: Worktree(root) for root in roots}
        with ThreadPoolExecutor(_READERS) as pool:
            list(pool.map(lambda each: each.read(policy), self.worktrees.values()))
        stored = {item_id: each.place for item_id, each in stored_items().items()}
        self.places = {id_: place for id_, place in stored.items() if place.common_dir == checkout.common_dir}
        self._is_followed = bool(self.places)
        for root, worktree in self.worktrees.items():
            for item in own_items:
                if worktree.checkout and predecessors.is_from(worktree.checkout, item):
                    place = Place(root, checkout.common_dir, item.branch, item.declared_area_count > 0)
                    self.places.setdefault(item.id, place)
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
            if place.branch == side.branch and (place.folder == side.folder or side.key == side.branch)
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
            *(mine.names.notes if mine.names else ()),
            *self._out_of_sight(mine.folder),
        ]
        return findings(advisories, self._merges.of(mine, self.sides(mine, advisories)), causes)

    def _out_of_sight(self, root: Path) -> list[str]:
        """After a reboot, this also starts the resident process, which takes the followed work up again."""
        with suppress(OSError):
            answer = ask_resident(
                {"kind": "status", "folders": [str(root)]}, start=self._is_followed, seconds=1
            )
            return answer.notes if answer else []
        return []
