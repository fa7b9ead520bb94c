"""Reading a branch's changes and author from git, for `sync` and `gate`."""

from dataclasses import dataclass

from workreg.git import forks
from workreg.git.repository import Repository
from workreg.symbols.reader import AreaReader, Span
from workreg_contracts.areas import Area
from workreg_contracts.views import HostPolicy


@dataclass(frozen=True)
class Branch:
    """`author` is a login or an address, which the organisation may know as a person's alias.

    `seems_stacked_on` names another branch that shares commits with this one. Their changes are not in
    `areas`.
    """

    name: str
    areas: list[Area]
    base: str | None
    author: str | None
    title: str | None = None
    url: str | None = None
    seems_stacked_on: str | None = None


def from_git(
    repository: Repository, name: str, tip: str, policy: HostPolicy, target: str | None = None
) -> Branch:
    """Raises `GitError` if the branch cannot be read."""
    has_remote_copy = bool(repository.refs_of(target or repository.default_branch, local=False))
    fork = forks.find(repository, name, tip, target=target, local=not has_remote_copy)
    authors = repository.git("log", "--no-merges", "--topo-order", "--format=%ae", f"{fork.base}..{tip}")
    # The first commit decides, because a later one may be a reviewer's or a bot's.
    author = authors.split("\n")[-1] or None
    files, span = forks.unmerged_files(repository, fork), Span(fork.base, tip, fork.newest)
    areas = AreaReader(repository.folder).areas(files, span, policy)
    return Branch(name, areas, fork.base, author, seems_stacked_on=fork.target if fork.guessed else None)
