"""Finding where a branch left its target, which is the default branch or the one that it is stacked on."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from workreg.checkout.git import ghstack, long_lived, rewrites
from workreg.checkout.git.command import GitError, git
from workreg.checkout.git.repository import Repository, is_ancestor, merge_base

_COMMITS_READ = 500
_SIBLINGS_READ = 20
# GitButler merges all of the user's branches into one of its own, which is stacked on none of them.
_WORKSPACES = ("gitbutler/workspace", "gitbutler/integration")


@dataclass(frozen=True)
class Fork:
    """The branch's own unmerged work runs from `base` to `tip`.

    `target` is `guessed` if only shared commits show it.

    `final_target` is the long-lived branch in which the work will land, if that is certain. `newest` is the
    last commit of that branch, or else of the default branch.

    If the commits up to `base` have been squashed or amended since, `onto` is the branch that has them now,
    as `git rebase --onto` takes it: `main`, or `origin/main` if the local branch is behind.
    """

    target: str | None
    base: str
    tip: str
    newest: str | None = None
    guessed: bool = False
    final_target: str | None = None
    onto: str | None = None


def find(
    repository: Repository, branch: str | None, tip: str, *, target: str | None = None, local: bool = True
) -> Fork:
    """Without `local`, only the remotes' branches count. Raises `GitError` if history cannot tell."""
    default, target = repository.default_branch, target or ghstack.base_of(repository, branch)
    on_default = branch is not None and branch == default
    # A pushed branch will be merged on the remote, where unpushed commits of the default one are its own.
    is_pushed = all(repository.refs_of(name, local=False) for name in (branch, default))
    local_trunk, guessed = local and not (on_default or is_pushed), False
    trunk = list(repository.refs_of(default, local=local_trunk).values())
    newest = _independent(repository.folder, *trunk)[0] if trunk else None
    if target and long_lived.is_target_if_aimed_at(repository, target):
        final_target: str | None = target
    elif target is None and branch and long_lived.is_target(repository, branch):
        final_target = branch
        if on_default:
            trunk = trunk[:1] or [tip]  # Work in a fork's copy of the default branch is not yet merged.
        else:
            target = branch
    else:
        may_be_stacked = branch and target is None and not branch.startswith(_WORKSPACES)
        recorded = _recorded_target(repository, branch, tip) if branch and may_be_stacked else target
        final_target = long_lived.target_of(repository, tip, recorded)
        target = recorded if local else target
        if final_target not in (None, default):
            trunk += repository.refs_of(final_target, local=local).values()
        if branch and may_be_stacked and target is None:
            target = _inferred_target(repository, branch, tip, trunk)
            guessed = target is not None
        target = target or (None if final_target == default else final_target)
    if final_target != default:
        newest = newest_on(repository, final_target) or newest
    local_target = local_trunk if target == default else local and target != branch
    others = list(repository.refs_of(target, local=local_target).values())
    # Given several commits, git answers for their merge, which is the latest point of leaving any of them.
    base = (others or trunk) and merge_base(repository.folder, tip, *dict.fromkeys([*others, *trunk]))
    if base:
        fork = Fork(target if others else default, base, tip, newest, guessed, final_target)
        return past_rewrites(repository, fork, local=local)
    if repository.is_shallow:
        raise GitError(
            "the clone is too shallow to show where the branch began; run `git fetch --unshallow`, "
            "or in GitHub Actions check out with `fetch-depth: 0`"
        )
    if not trunk:
        raise GitError("no default branch is here; fetch it, or set `git config workreg.defaultBranch NAME`")
    raise GitError("the branch shares no history with the default branch")


def past_rewrites(repository: Repository, fork: Fork, *, local: bool) -> Fork:
    """Moves a merge base past the commits that the targets have in another form. Raises `GitError`."""
    folder, tip = repository.folder, fork.tip
    home = _long_lived_among(repository, fork.final_target, fork.target)
    parents = _moved_copies(repository, fork.target, fork.base, local) if fork.target != home else {}
    for commit, ref in parents.items():
        old, is_in_reflog = rewrites.old_tip(folder, ref, commit, tip)
        # Of two copies of a branch, only the reflog can tell which is the rewritten one.
        for base, is_sure in ((old, is_in_reflog), (rewrites.last_landed(folder, tip, commit), False)):
            if base and (is_sure or base != fork.base) and is_ancestor(folder, fork.base, base):
                fork = replace(fork, base=base, onto=_short(ref))
    for commit, ref in _moved_copies(repository, home, fork.base, local).items():
        base = rewrites.last_landed(folder, tip, commit)
        if not (base and is_ancestor(folder, fork.base, base)):
            # The parent may have changed the same lines again before it was squashed.
            has_landed = any(rewrites.last_landed(folder, each, commit) == each for each in parents)
            base = fork.base if has_landed and not is_ancestor(folder, fork.base, commit) else None
        if base:
            fork = replace(fork, target=home, base=base, guessed=False, onto=_short(ref))
    return fork


def _moved_copies(repository: Repository, branch: str | None, base: str, local: bool) -> dict[str, str]:
    """Returns a ref, the local one if it can, for each last commit of a branch other than `base`."""
    refs = {commit: ref for ref, commit in repository.refs_of(branch, local=local).items()}
    return {commit: refs[commit] for commit in _independent(repository.folder, *refs) if commit != base}


def _short(ref: str) -> str:
    return re.sub("^refs/(heads|remotes)/", "", ref)


class Target(NamedTuple):
    """The long-lived branch in which work will land. `ref` is that of its copies which has `commit`."""

    name: str
    ref: str
    commit: str


def find_target(repository: Repository, *candidates: str | None) -> Target | None:
    """Takes the first candidate that may live long, or else the default branch, at its newest commit."""
    name = _long_lived_among(repository, *candidates)
    if not (name and (copies := repository.refs_of(name))):
        return None
    newest = _independent(repository.folder, *copies.values())[0]
    return Target(name, next(ref for ref in copies if copies[ref] == newest), newest)


def _long_lived_among(repository: Repository, *candidates: str | None) -> str | None:
    names = (name for name in candidates if name and long_lived.may_live_long(repository, name))
    return next(names, repository.default_branch)


def newest_on(repository: Repository, branch: str | None) -> str | None:
    """Returns the branch's last commit on a remote, or failing that in this clone."""
    return next(iter(repository.refs_of(branch).values()), None)


@lru_cache(maxsize=64)
def _independent(folder: Path, *commits: str) -> list[str]:
    """Returns those of the commits that are not an ancestor of another."""
    ahead = git(folder, "merge-base", "--independent", *commits) if len(set(commits)) > 1 else commits
    return [commit for commit in commits if commit in ahead]


def _recorded_target(repository: Repository, branch: str, tip: str) -> str | None:
    """Returns the target that the branch's settings name, or the branch that it was created from."""
    settings = repository.settings
    if f"refs/heads/{branch}" not in repository.refs:
        return None
    if chosen := settings.get(f"branch.{branch}.gh-merge-base"):
        return chosen

    def another_branch(ref: str) -> str | None:
        name = _short(ref)
        names = [name, *(name.removeprefix(f"{remote}/") for remote in repository.remotes)]
        return None if branch in names else next(filter(repository.refs_of, names), None)

    def reflog(ref: str) -> list[str]:
        return repository.git("log", "--walk-reflogs", "--format=%gs", ref, "--", may_fail=True).split("\n")

    tracked = another_branch(settings.get(f"branch.{branch}.merge", ""))
    if tracked and tracked != repository.default_branch:
        return tracked
    source = reflog(f"refs/heads/{branch}")[-1].removeprefix("branch: Created from ")
    if source == "HEAD":
        moves = (re.fullmatch(r"checkout: moving from (\S+) to (\S+)", entry) for entry in reflog("HEAD"))
        sources = [move[1] for move in moves if move and move[2] == branch]
        source = sources[-1] if sources else ""
    # Unless that branch is pushed or checked out, nothing else would report its changes. Commits that it
    # has rewritten since are nobody's work.
    parent = another_branch(source)
    is_seen = parent in (repository.default_branch, *repository.checked_out) or repository.refs_of(
        parent, local=False
    )
    copies = repository.refs_of(parent).items()
    is_base = is_seen or any(rewrites.old_tip(repository.folder, *copy, tip)[1] for copy in copies)
    return parent if is_base else None


def _inferred_target(repository: Repository, branch: str, tip: str, trunk: list[str]) -> str | None:
    """Returns the remote branch whose unmerged commits this one builds on.

    If both have moved on, the shared commits count as the other branch's only if its author wrote them.
    """
    if not (trunk and repository.remotes):
        return None
    log = repository.git(
        "log", "--first-parent", f"-{_COMMITS_READ}", "--format=%H %ae", tip, "--not", *trunk
    )
    authors = dict(line.partition(" ")[::2] for line in log.split("\n") if line)
    if len(authors) < 2:
        return None
    prefix, newest_first = f"refs/remotes/{repository.remotes[0]}/", list(authors)
    siblings = repository.git(
        "for-each-ref",
        f"--count={_SIBLINGS_READ}",
        f"--contains={newest_first[-1]}",
        "--format=%(objectname) %(refname) %(authoremail:trim)",
        prefix,
    )
    found = []
    for commit, ref, author in (line.split(" ", 2) for line in siblings.split("\n") if line):
        fork = repository.git("merge-base", tip, commit, may_fail=True)
        shares_a_start = ref != prefix + branch and fork in newest_first[1:]
        if shares_a_start and (fork == commit or authors[fork] == author != authors[tip]):
            found.append((newest_first.index(fork), fork != commit, ref.removeprefix(prefix)))
    return min(found)[2] if found else None
