"""Finding the other sides that a clone has at hand: its worktrees, and the branches that it has fetched."""

import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cachetools import LRUCache

from workreg.checkout.git import forks
from workreg.checkout.git.checkout import Checkout, Snapshot, rolled_up
from workreg.checkout.git.command import GitError
from workreg.checkout.git.repository import Repository
from workreg.checkout.names.reader import NameReader
from workreg.checkout.symbols.reader import CommitSpan
from workreg.findings.sides import Side
from workreg_contracts.views import Advisory, HostPolicy

# A file's time comes from a coarser clock than ours.
CLOCK_SLACK_SECONDS = 0.02
_OWN_STATE = ("HEAD", "MERGE_HEAD", "logs/HEAD", "reftable")

_branches: LRUCache[object, Side] = LRUCache(256)


class Place(NamedTuple):
    """Where the work of an item is on this machine. It `has_plans` if the item declares areas."""

    folder: Path
    common_dir: Path
    branch: str | None
    has_plans: bool = False


def roots(common_dir: Path) -> list[Path]:
    """Lists the clone's worktrees that exist. Hooks wait for this, so it only reads git's files."""
    links = [common_dir] if common_dir.name == ".git" else []
    for link in common_dir.glob("worktrees/*/gitdir"):
        with suppress(OSError):
            links.append(link.parent / link.read_text(errors="surrogateescape").removesuffix("\n"))
    return [link.parent.resolve() for link in links if link.exists()]


def has_moved(checkout: Checkout, snapshot: Snapshot, since: float, also: Iterable[str | None] = ()) -> bool:
    """Returns whether the worktree is gone, or HEAD or a branch that matters to it has been written since."""
    prefixes = ("refs/heads", *(f"refs/remotes/{remote}" for remote in snapshot.repository.remotes))
    refs = {f"{prefix}/{name}" for name in (*snapshot.branches, *also) if name for prefix in prefixes}
    own = (f"{checkout.git_dir}/{name}" for name in _OWN_STATE)
    for file in (*own, *(f"{checkout.common_dir}/{name}" for name in (*refs, "packed-refs", "reftable"))):
        with suppress(OSError):
            if since <= os.lstat(file).st_ctime <= time.time():
                return True
    return not os.path.lexists(f"{checkout.root}/.git")


class Worktree:
    """A worktree that is read only when its owner asks. It has no `side` while git cannot read it."""

    def __init__(self, root: Path) -> None:
        self.checkout: Checkout | None = None
        self.snapshot: Snapshot | None = None
        self.side: Side | None = None
        self.problem: GitError | None = None
        self.read_at = self.seconds = 0.0
        self._root, self._names = root, NameReader(root)

    @property
    def has_moved(self) -> bool:
        if self.checkout and self.snapshot:
            return has_moved(self.checkout, self.snapshot, self.read_at)
        return not self.read_at

    def read(self, policy: HostPolicy) -> None:
        started = time.time() - CLOCK_SLACK_SECONDS
        try:
            self.checkout = self.checkout or Checkout.at(self._root)
            snapshot = rolled_up(self.checkout.snapshot())
            side = Side.of_worktree(snapshot, started, self._names.of_snapshot(snapshot, policy))
            self.side, self.problem, self.snapshot = side, None, snapshot
        except GitError as error:
            self.side, self.problem, self.snapshot = None, error, None
        self.read_at, self.seconds = started, time.time() - started


def at_hand(
    mine: Side,
    worktrees: Iterable[Side],
    places: Mapping[str, Place],
    advisories: Iterable[Advisory],
    policy: HostPolicy,
) -> list[Side]:
    """Returns the other sides with their items. `places` is by the item's id.

    Besides the worktrees, they are the branches that work here was left on, and the fetched branches that the
    registry has named.
    """
    repository, sides = mine.repository, {side.key: side for side in worktrees}
    for item_id, place in places.items():
        key = mine.key_of(place.branch, place.folder)
        side = sides.get(key) or _of_branch(repository, place.branch, f"refs/heads/{place.branch}", policy)
        if side and side.branch == place.branch:
            has_plans = side.has_plans or place.has_plans
            sides[key] = replace(side, item_ids=side.item_ids | {item_id}, has_plans=has_plans)
    for other in (each.other for each in advisories if each.other and each.level != "service"):
        name, ref = other.branch or "", next(iter(repository.refs_of(other.branch, local=False)), "")
        if (
            name not in sides
            and other.kind != "claim"
            and (side := _of_branch(repository, name, ref, policy))
        ):
            sides[name] = replace(side, as_fetched=True)
        if other.kind == "branch" and (side := sides.get(name)) and side.fork.tip == repository.refs.get(ref):
            sides[name] = replace(side, item_ids=side.item_ids | {other.item_id}, as_fetched=True)
    return [side for key, side in sides.items() if key != mine.key or side.item_ids & places.keys()]


def _of_branch(repository: Repository, name: str | None, ref: str, policy: HostPolicy) -> Side | None:
    if ref not in repository.refs or name == repository.default_branch:
        return None
    tip, folder = repository.refs[ref], repository.folder
    key = folder, ref, tip, *repository.refs_of(repository.default_branch).values(), policy
    with suppress(GitError):
        if key not in _branches:
            side = Side.of_commits(repository, name, forks.find(repository, name, tip))
            names = NameReader(folder).read(side.files, CommitSpan(side.fork.base, tip), policy)
            _branches[key] = replace(side, names=names)
        return _branches[key]
    return None
