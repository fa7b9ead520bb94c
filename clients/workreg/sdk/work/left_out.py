"""Hooks run in every repository, but send only the organisation's own and those that a person chooses."""

import hashlib
from contextlib import suppress
from pathlib import Path

from workreg.checkout.git.command import git
from workreg.checkout.git.repository import Repository
from workreg_adapters import places
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.paths.repos import is_among
from workreg_contracts.views import HostPolicy


class LeftOut(WorkError):
    def __init__(self) -> None:
        super().__init__(Code.FORBIDDEN, "this repository is not the organisation's")


def is_left_out(repository: Repository, org: str, policy: HostPolicy) -> bool:
    return not is_among(repository.name, policy.repos) and not any(
        each.settings.get("workreg.repo", "").strip() or org in _shared_with(each)
        for each in (repository, repository.named_after)
    )


def require_sent(repository: Repository, org: str, policy: HostPolicy) -> None:
    if is_left_out(repository, org, policy):
        raise LeftOut


def choose(repository: Repository, org: str) -> None:
    """The choice is kept in the clone, and holds for that organisation alone. Raises `GitError`."""
    if org not in (chosen := _shared_with(repository)):
        git(repository.folder, "config", "workreg.sharedWith", " ".join([*chosen, org]))


def _shared_with(repository: Repository) -> list[str]:
    return repository.settings.get("workreg.sharedwith", "").split()


def is_news(repo: str, org: str) -> bool:
    """Returns true only the first time that it is asked about a repository, in any session."""
    mark = Path(places.state_folder(), "left-out", hashlib.sha256(f"{org} {repo}".encode()).hexdigest()[:32])
    if mark.exists():
        return False
    with suppress(OSError):
        mark.parent.mkdir(exist_ok=True)
        mark.touch()
    return True
