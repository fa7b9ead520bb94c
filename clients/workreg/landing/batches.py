"""Merging any part of the chosen work into its target, and leaving out what cannot or may not be merged."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

import msgspec

from workreg.checkout.git.command import git_bytes, records
from workreg.checkout.git.file_areas import may_open
from workreg.findings.merges import SENSITIVE, Merge, TrialMerges
from workreg.findings.sides import Side


class LeftOut(msgspec.Struct):
    """`cause` is `conflict` with `others` in `files`, `stacked` on `others`, or `not-yours`."""

    cause: str
    others: Sequence[str] = ()
    files: Sequence[str] = ()


def by_target(sides: Sequence[Side]) -> list[dict[str, Side]]:
    """Detached worktrees may have folders of one name, and are then called by their paths."""
    groups: dict[str | None, dict[str, Side]] = defaultdict(dict)
    uses = Counter(side.name for side in sides)
    for side in sides:
        name = side.name if side.branch or uses[side.name] == 1 else str(side.folder)
        groups[side.target and side.target.name][name] = side
    return list(groups.values())


class Batch:
    """The sides of one target that merge together. Raises `GitError`.

    `beneath` has them in order, each with those that it is stacked on. `left_out` says why the rest are not.
    """

    def __init__(self, merges: TrialMerges, sides: Mapping[str, Side], *, only_own: bool) -> None:
        self.sides, self._merges, first = sides, merges, next(iter(sides.values()))
        self._folder, self.heads = first.folder, {side: merges.head(side) for side in sides.values()}
        self.target = first.target.name if first.target else "the target"
        self.ground = first.target.commit if first.target else first.fork.base
        self.beneath: dict[str, frozenset[str]] = {}
        self.left_out: dict[str, LeftOut] = {}
        merged, parents = self.ground, {name: self._parents(side) for name, side in sides.items()}
        for name in _in_order(parents):
            if only_own and _has_other_peoples_commits(sides[name], self.ground):
                self.left_out[name] = LeftOut("not-yours")
            elif missing := parents[name] & self.left_out.keys():
                self.left_out[name] = LeftOut("stacked", sorted(missing))
            elif (merge := self._land(sides[name], merged)).conflicts:
                self.left_out[name] = self._conflict(sides[name], merge.conflicts)
            else:
                merged, self.beneath[name] = merge.result, self.whole(parents[name] & self.beneath.keys())

    def whole(self, names: Collection[str]) -> frozenset[str]:
        return frozenset(names).union(*(self.beneath[name] for name in names))

    def commit(self, names: Collection[str]) -> str | None:
        """Returns `None` if these conflict, which they can without a side that mends it."""
        merge = Merge(self.ground)
        for name in self.beneath:
            if name in names and (merge := self._land(self.sides[name], merge.result)).conflicts:
                return None
        return merge.result

    def tree(self, commit: str) -> str:
        return self._git("rev-parse", f"{commit}^{{tree}}").strip()

    def changed(self, old: str, new: str) -> frozenset[str]:
        listing = self._git("diff-tree", "-r", "-z", "--name-only", "--no-renames", old, new)
        return frozenset(records(listing))

    def not_copied(self, side: Side) -> int:
        """Counts the uncommitted files and rolled-up folders that the side's head lacks."""
        return len(side.uncommitted - self.changed(side.fork.tip, self.heads[side]))

    def _parents(self, side: Side) -> frozenset[str]:
        below = set(self._git("rev-list", f"{side.fork.tip}^@", f"^{self.ground}").split())
        named = side.parent and side.parent.name
        return frozenset(name for name, each in self.sides.items() if name == named or each.fork.tip in below)

    def _land(self, side: Side, ground: str) -> Merge:
        if side.onto:  # The rewritten commits count as merged, in the form that they have now.
            if (base := self._merges.land(self._folder, side.onto.commit, ground)).conflicts:
                return base
            ground = self._merges.commit(self._folder, f"{base.result}^{{tree}}", base.result, side.fork.base)
        return self._merges.land(self._folder, self.heads[side], ground)

    def _conflict(self, side: Side, files: Sequence[str]) -> LeftOut:
        alone = self._land(side, self.ground).conflicts
        others = [name for name in self.beneath if not self.sides[name].files.isdisjoint(files)]
        shown = [file if may_open(file, self._merges.policy) else SENSITIVE for file in alone or files]
        return LeftOut("conflict", [self.target] if alone else others, shown)

    def _git(self, *arguments: str) -> str:
        return os.fsdecode(git_bytes(self._folder, *arguments, objects=self._merges.objects))


def _in_order(parents: Mapping[str, frozenset[str]]) -> list[str]:
    """Puts the parents of stacks first."""
    order: list[str] = []
    while waiting := sorted(parents.keys() - set(order)):
        order.append(min(waiting, key=lambda name: len(parents[name].difference(order))))
    return order


def _has_other_peoples_commits(side: Side, target: str) -> bool:
    """An agent may commit under any name, so a commit is also the user's if a reflog shows it made here.

    A commit is known by its author and date, since those outlast a rebase.
    """
    git = side.repository.git
    squashed = [side.fork.base] if side.onto and side.onto == side.target else []
    log = git("log", "--no-merges", "--format=%at <%ae>", side.fork.tip, "--not", target, *squashed, "--")
    user = git("var", "GIT_AUTHOR_IDENT", may_fail=True).lower()
    if not (others := {each for each in log.splitlines() if each.partition(" ")[2].lower() not in user}):
        return False
    made = ("--walk-reflogs", "--grep-reflog=^commit", "--grep-reflog=^revert", "--format=%at <%ae>")
    return not others.issubset(git("log", *made, "--branches", "HEAD", "--").splitlines())
