"""Finding and fetching the last commit of each branch that has an item, for a gate that asks no forge."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from workreg.checkout.git import forks
from workreg.checkout.git.command import GitError
from workreg.checkout.git.repository import Repository
from workreg.ci import items, remote
from workreg.ci.merges import MergeSide
from workreg_contracts.views import ListedItem


class Heads:
    """The remote is asked once, when a head is first needed. Without an answer, the clone's copy serves."""

    def __init__(self, repository: Repository, branch_items: Sequence[ListedItem]) -> None:
        self._repository = repository
        self._items = branch_items

    def of(self, item: ListedItem) -> str | None:
        if self._listed is None:
            return forks.newest_on(self._repository, item.branch)
        ref = self._ref(item)
        return self._listed[ref] if ref else None

    def of_pulls(self) -> dict[str, str]:
        """Returns each pull request's head, by its item's branch. Those of forks are on no branch here."""
        pulls = [item for item in self._items if items.pull_number(item)]
        return {item.branch: head for item in pulls if item.branch and (head := self.of(item))}

    def fetched(self, wanted: Sequence[ListedItem]) -> dict[str, MergeSide]:
        """Returns each item's side, by the item's id. It does without commits that cannot be fetched."""
        with suppress(GitError):
            refs = filter(None, map(self._ref, wanted))
            remote.fetch_heads(self._repository, {ref: (self._listed or {})[ref] for ref in refs})
        return {item.id: MergeSide(self.of(item), item.base_commit, item.target) for item in wanted}

    def _ref(self, item: ListedItem) -> str | None:
        return next((ref for ref in _refs(item) if ref in (self._listed or ())), None)

    @cached_property
    def _listed(self) -> dict[str, str] | None:
        with suppress(GitError):
            return remote.listed(self._repository, [ref for item in self._items for ref in _refs(item)])
        return None


def _refs(item: ListedItem) -> list[str]:
    """The pull request's own ref comes first, since a fork's branch may have the name of another."""
    number = items.pull_number(item)
    of_the_pull = [f"refs/pull/{number}/head", f"refs/merge-requests/{number}/head"] if number else []
    return [*of_the_pull, f"refs/heads/{item.branch}"]
