"""Reading a repository's open pull requests through the `gh` command."""

import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct

from workreg.branches.branch import Branch
from workreg.git import forks
from workreg.git.command import GitError
from workreg.git.file_areas import file_areas
from workreg.git.repository import Repository
from workreg.symbols.reader import AreaReader, Span
from workreg_adapters.github.transport import GhCommand, GitHubError
from workreg_contracts.areas import Area
from workreg_contracts.repos import UNNAMED_HOST, canonical_repo
from workreg_contracts.views import HostPolicy, Outcome

T = TypeVar("T")


class _User(Struct):
    login: str


class _End(Struct):
    ref: str
    sha: str
    label: str = ""


class _Pull(Struct):
    number: int
    title: str
    html_url: str
    head: _End
    base: _End
    user: _User | None = None


class _PullState(Struct):
    state: str
    merged: bool


class _File(Struct):
    filename: str
    previous_filename: str | None = None


def is_usable(repo: str) -> bool:
    host = canonical_repo(repo).partition("/")[0]
    return host in ("github.com", os.environ.get("GH_HOST")) and shutil.which("gh") is not None


def _route(repo: str, path: str) -> tuple[GhCommand, str]:
    host, _, name = canonical_repo(repo, UNNAMED_HOST).partition("/")
    return GhCommand(None if host == UNNAMED_HOST else host), f"repos/{name}/{path}"


def _pages(repo: str, path: str, entry_type: type[T]) -> Iterator[T]:
    gh, route = _route(repo, path)
    return gh.pages(route, entry_type)


def outcome_of(repo: str, url: str | None) -> Outcome | None:
    """Returns what became of the pull request at this address, if it is closed and GitHub answers."""
    if number := re.search(r"/pull/(\d+)$", url or ""):
        gh, route = _route(repo, f"pulls/{number[1]}")
        with suppress(GitHubError):
            if (pull := gh.get(route, _PullState)).state == "closed":
                return "merged" if pull.merged else "dropped"
    return None


def open_pulls(repository: Repository, repo: str, policy: HostPolicy) -> list[Branch]:
    """Returns every open pull request, or raises `GitHubError`. It never returns part of the list."""
    pulls = list(_pages(repo, "pulls?state=open&per_page=100", _Pull))
    heads = Counter((pull.head.ref, pull.head.label) for pull in pulls)
    shared = {ref for ref, count in Counter(ref for ref, _ in heads).items() if count > 1}
    branches: dict[str, Branch] = {}
    for pull in pulls:
        # A fork's branch is `owner:name` where its bare name would be taken for another.
        from_a_fork = pull.head.label.partition(":")[0] != pull.base.label.partition(":")[0]
        ambiguous = pull.head.ref in (*shared, pull.base.ref, repository.default_branch)
        name = pull.head.label if from_a_fork and ambiguous else pull.head.ref
        if name not in branches:
            base, areas = _changes(repository, repo, pull, policy)
            author = pull.user.login if pull.user else None
            branches[name] = Branch(name, areas, base, author, pull.title, pull.html_url)
    return list(branches.values())


def _changes(repository: Repository, repo: str, pull: _Pull, policy: HostPolicy) -> tuple[str, list[Area]]:
    """Uses git if the clone has the commits, because GitHub lists only whole files, and at most 3,000."""
    with suppress(GitError):
        head, target = (repository.commit(end.sha) for end in (pull.head, pull.base))
        if head and target and not repository.is_shallow:
            later = repository.refs_of(pull.base.ref, local=False).values()
            base = repository.git("merge-base", head, target, *later)
            span = Span(base, head, forks.newest_on_default(repository))
            changed = repository.changed_files(base, head)
            return base, AreaReader(repository.folder).areas(changed, span, policy)
    files = _pages(repo, f"pulls/{pull.number}/files?per_page=100", _File)
    names = {name for file in files for name in (file.filename, file.previous_filename) if name}
    return pull.base.sha, file_areas(names)
