"""Bringing the target and each branch that has an item to hand, for a gate that asks no forge."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from workreg.checkout.git import forks, long_lived
from workreg.checkout.git.command import GitError
from workreg.checkout.git.forks import Fork
from workreg.checkout.git.repository import Repository
from workreg.checkout.names.reader import NameReader
from workreg.checkout.symbols.reader import CommitSpan
from workreg.ci import items, remote
from workreg.findings.sides import Side
from workreg_contracts.views import HostPolicy, ListedItem


class Heads:
    """Asks the remote and fetches what is missing. If that fails, the clone's copies serve.

    No ref is changed, but `repository` is made to show the long-lived branches as the remote has them.
    """

    def __init__(self, repository: Repository, branch_items: Sequence[ListedItem]) -> None:
        self.problem: GitError | None = None
        self._repository, self._items = repository, branch_items
        self._listed: dict[str, str] | None = None
        try:
            if repository.remotes:
                self._fetch(f"refs/remotes/{repository.remotes[0]}/")
        except GitError as error:
            self.problem = error

    def _fetch(self, prefix: str) -> None:
        repository = self._repository
        names = (ref.removeprefix(prefix) for ref in repository.refs if ref.startswith(prefix))
        targets = {
            f"refs/heads/{name}": prefix + name
            for name in names
            if long_lived.may_live_long(repository, name)
        }
        listed = remote.listed(repository, [*targets, *(ref for item in self._items for ref in _refs(item))])
        remote.fetch_heads(repository, listed)
        repository.refs |= {copy: listed[ref] for ref, copy in targets.items() if ref in listed}
        self._listed = listed

    def of(self, item: ListedItem) -> str | None:
        if self._listed is None:
            return forks.newest_on(self._repository, item.branch)
        return next((self._listed[ref] for ref in _refs(item) if ref in self._listed), None)

    def of_pulls(self) -> dict[str, str]:
        """Returns each pull request's head, by its item's branch. Those of forks are on no branch here."""
        pulls = [item for item in self._items if items.pull_number(item)]
        return {item.branch: head for item in pulls if item.branch and (head := self.of(item))}


def _refs(item: ListedItem) -> list[str]:
    """The pull request's own ref comes first, since a fork's branch may have the name of another."""
    number = items.pull_number(item)
    return [*(refs_of_pull(number) if number else ()), f"refs/heads/{item.branch}"]


def refs_of_pull(number: int) -> list[str]:
    return [f"refs/pull/{number}/head", f"refs/merge-requests/{number}/head"]


def side_of(
    repository: Repository, item: ListedItem, head: str | None, aimed_at: str | None = None
) -> Side | None:
    """Returns `None` if the commits are not at hand. The item's base may be older than the head."""
    target = forks.find_target(repository, item.target, aimed_at)
    with suppress(GitError):
        if head:
            known = [item.base_commit] if item.base_commit and repository.commit(item.base_commit) else []
            base = repository.git("merge-base", head, *known, *([target.commit] if target else []))
            fork = Fork(aimed_at, base, head, final_target=item.target)
            side = Side.of_commits(
                repository, item.branch, forks.past_rewrites(repository, fork, local=False)
            )
            return replace(side, item_ids=frozenset([item.id]))
    return None


def with_names(side: Side, policy: HostPolicy) -> Side:
    span = CommitSpan(side.fork.base, None if side.is_checked_out else side.fork.tip)
    target = side.target.commit if side.target else None
    return replace(side, names=NameReader(side.folder).read(side.files, span, policy, target))
