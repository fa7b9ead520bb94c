"""Choosing the unmerged work that `plan` and `try` are about."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from workreg.checkout.git import forks
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.command import GitError
from workreg.checkout.git.repository import Repository
from workreg.findings import worktrees
from workreg.findings.sides import Side
from workreg_contracts.views import HostPolicy

_READERS = 4


def chosen(checkout: Checkout, names: Sequence[str], policy: HostPolicy) -> list[Side]:
    """Returns the named branches, or else each worktree that has unmerged work. Raises `GitError`.

    A branch that is checked out has its worktree's uncommitted changes.
    """
    present = [worktrees.Worktree(root) for root in worktrees.roots(checkout.common_dir)]
    with ThreadPoolExecutor(_READERS) as pool:
        list(pool.map(lambda each: each.read(policy), present))
    sides = [each.side for each in present if each.side]
    if not names:
        return [side for side in sides if side.files]
    repository, checked_out = Repository(checkout.root), {side.branch: side for side in sides}
    return [checked_out.get(name) or _branch(repository, name) for name in dict.fromkeys(names)]


def _branch(repository: Repository, name: str) -> Side:
    if not (tip := next(reversed(repository.refs_of(name).values()), None)):
        raise GitError(f"there is no branch {name}")
    return Side.of_commits(repository, name, forks.find(repository, name, tip))
