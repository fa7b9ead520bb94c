"""Asking git whether work can be merged. The repository's index, refs and objects stay as they are."""

import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from cachetools import LRUCache

from workreg.checkout.git import diffs, scratch_index
from workreg.checkout.git.command import GitError, git, git_bytes, literally, records
from workreg.checkout.git.file_areas import may_open
from workreg.checkout.git.forks import Target
from workreg.checkout.git.repository import is_ancestor
from workreg.checkout.names.breaks import Break
from workreg.findings.sides import Footprint, Side
from workreg_contracts import reasons
from workreg_contracts.views import HostPolicy

SENSITIVE = "(a sensitive file)"
_SETTINGS = (*scratch_index.SETTINGS, "user.name=workreg", "user.email=workreg@localhost")
_LARGEST_FILE = 8 * 2**20
_FILES_WITH_LINES = 5
_ANSWERS_KEPT = 4_096


@dataclass(frozen=True)
class Trial:
    """What merging would do. If git gave no verdict, `obstacle` says why.

    `conflicts` has the files that git cannot merge, each with the lines at which it fails on this side.
    `shared` has the files that both have changed since their last common commit.
    """

    conflicts: Mapping[str, Sequence[int]] = field(default_factory=dict)
    breaks: Sequence[Break] = ()
    shared: frozenset[str] = frozenset()
    obstacle: str | None = None

    @property
    def is_decided(self) -> bool:
        return self.obstacle in (None, DIFFERENT_TARGETS, OUT_OF_DATE)


DIFFERENT_TARGETS = "they have different targets"
# Git found no conflict between the two, but one has to be brought up to date before either result counts.
OUT_OF_DATE = "one of them conflicts with the target already"
ONLY_PLANNED = "this side has only asked about these files"
_NOT_OPENED = "both change a file that is sensitive or huge, and that change is not committed"
_FAILED = "it needs both histories with their files, and git 2.39 or later"


class Trials(NamedTuple):
    """One side's trials. `bases` has its target, and the branch that it is stacked on."""

    mine: Side
    bases: Mapping[Target, Trial]
    others: Mapping[Side, Trial]


class Merge(NamedTuple):
    """`result` is a tree or a commit. It has markers in the files that conflict."""

    result: str
    conflicts: tuple[str, ...] = ()


class TrialMerges:
    """Each side is first merged into the target, and then the two results are merged.

    Merging the two heads directly would blame the pair for conflicts with the target's own later commits.
    For the same reason, the branches on which the sides are stacked are merged into the target before them.
    Git's answers are kept by the commits and trees that they are about. Use it in one thread at a time.
    """

    def __init__(self, policy: HostPolicy) -> None:
        self.policy = policy
        self.answers = 0
        self._scratch = tempfile.TemporaryDirectory(prefix="workreg-")
        self.objects = Path(self._scratch.name)
        self._git = lru_cache(_ANSWERS_KEPT)(self._run)
        self._trees: LRUCache[object, str] = LRUCache(_ANSWERS_KEPT)
        self._share_objects = cache(self._add_alternate)
        self.head = cache(self._commit_worktree)

    def of(self, mine: Side, others: Iterable[Side]) -> Trials:
        self.head.cache_clear()
        parent = mine.parent  # If it is checked out, it is one of the others.
        if parent and parent.name in mine.repository.checked_out and not mine.onto:
            parent = None
        bases = {each: self._with_base(mine, each) for each in (mine.target, parent) if each and mine.files}
        return Trials(mine, bases, {theirs: self._with_other(mine, theirs) for theirs in others})

    def changed_since_parting(self, side: Side, other: Side) -> frozenset[str]:
        """Leaves out the files that the side holds only for commits that the other has too."""
        with suppress(GitError):
            self._share_objects(other.folder)
            if common := self._shared_work(side, other):
                return (
                    side.uncommitted
                    | side.files & Footprint.between(side.folder, common, side.fork.tip).files
                )
        return side.files

    def _shared_work(self, side: Side, other: Side) -> str | None:
        """Returns the last of the side's own commits that the other has too."""
        base = side.fork.base
        common = (
            base if base == side.fork.tip else self._merge_base(side.folder, side.fork.tip, other.fork.tip)
        )
        return common if common != base and self._merge_base(side.folder, common, base) == base else None

    def _with_base(self, mine: Side, base: Target) -> Trial:
        breaks = mine.names.broken if mine.names and base == mine.target else ()
        if base.commit == mine.fork.base:
            return Trial(breaks=breaks)
        try:
            gained = mine.gained_by(base)
            is_stacked = not is_ancestor(mine.folder, mine.fork.base, base.commit)
            if not (is_stacked or gained.meets(mine.footprint)):
                return Trial(breaks=breaks)
            merged, files = self.land(mine.folder, self.head(mine), base.commit)
            return self._judged(
                Trial(breaks=breaks, shared=gained.files & mine.files), mine, merged, files, [mine]
            )
        except GitError:
            return Trial(breaks=breaks, obstacle=_FAILED)

    def _with_other(self, mine: Side, theirs: Side) -> Trial:
        if len({mine.fork.final_target, theirs.fork.final_target} - {None}) > 1:
            return Trial(obstacle=DIFFERENT_TARGETS)
        if mine.key == theirs.key:
            return Trial(obstacle="they are on one branch")
        if not (mine.files and theirs.files):
            return Trial()
        breaks = mine.names.breaks_with(theirs.names) if mine.names and theirs.names else []
        try:
            if breaks and mine.target and is_ancestor(mine.folder, theirs.fork.tip, mine.target.commit):
                # Their commits have merged, and so are part of the target's finding.
                breaks = [each for each in breaks if each.their_file in theirs.uncommitted]
            meet = self._footprint(mine).meets(self._footprint(theirs))
            if not (meet or breaks):
                return Trial()
            own, other = self.changed_since_parting(mine, theirs), self.changed_since_parting(theirs, mine)
            if breaks and (self._shared_work(mine, theirs) or self._shared_work(theirs, mine)):
                # What a commit that both have defines is defined only once.
                breaks = [
                    each
                    for each in breaks
                    if each.file in own and each.their_file in other and each.reason != reasons.DEFINED_TWICE
                ]
            trial = Trial(breaks=breaks, shared=own & other)
            return self._merged(trial, mine, theirs) if meet else trial
        except GitError:
            return Trial(breaks=breaks, shared=mine.files & theirs.files, obstacle=_FAILED)

    def _footprint(self, side: Side) -> Footprint:
        """A change to a file that the target has moved will land under its new name."""
        own = side.footprint
        if side.target is None or side.gained_by(side.target).removed.isdisjoint(own.reach):
            return own
        landed = self.land(side.folder, self.head(side), side.target.commit).result
        listing = self._git(side.folder, "diff-tree", "-r", "-z", "--name-only", side.target.commit, landed)
        return Footprint.of(own.files.union(records(listing)), own.removed)

    def _merged(self, trial: Trial, mine: Side, theirs: Side) -> Trial:
        folder, ground = mine.folder, mine.target.commit if mine.target else mine.fork.base
        for side in (mine, theirs):
            ground = self.land(folder, side.onto.commit if side.onto else side.fork.base, ground).result
            if side.onto:  # The rewritten commits count as merged, in the form that they have now.
                ground = self.commit(folder, f"{ground}^{{tree}}", ground, side.fork.base)
        heads = self.head(mine), self.head(theirs)
        first, second = (self.land(folder, head, ground) for head in heads)
        tree, files = self._merge(folder, first.result, second.result)
        if first.conflicts or second.conflicts:
            # Conflict markers can clash with each other, so the two heads must conflict in the file as well.
            tree, direct = self._merge(folder, *heads) if files else (tree, ())
            if not (files := tuple(file for file in files if file in direct)):
                trial = replace(trial, obstacle=OUT_OF_DATE)
        return self._judged(trial, mine, tree, files, [mine, theirs])

    def _judged(
        self, trial: Trial, mine: Side, merged: str, files: Sequence[str], sides: list[Side]
    ) -> Trial:
        if not files:
            unopened = (
                not self._may_copy(side, file) for side in sides for file in trial.shared & side.uncommitted
            )
            trial = replace(trial, obstacle=_NOT_OPENED) if any(unopened) else trial
        conflicts: dict[str, Sequence[int]] = {}
        for file in files:
            if not may_open(file, self.policy):
                conflicts[SENSITIVE] = ()
            else:
                conflicts[file] = (
                    self._lines(mine, merged, file) if len(conflicts) < _FILES_WITH_LINES else ()
                )
        shared = (file if may_open(file, self.policy) else SENSITIVE for file in trial.shared)
        return replace(trial, conflicts=conflicts, shared=frozenset(shared))

    def _lines(self, mine: Side, merged: str, file: str) -> list[int]:
        command = ("diff-tree", "-r", "--diff-filter=M", *diffs.OPTIONS, self.head(mine), merged)
        edit = diffs.edit_in(os.fsencode(self._git(mine.folder, *command, "--", *literally([file]))))
        hunks = edit.hunks if edit else ()
        return [hunk.start + 1 for hunk in hunks if any(line.startswith(b"<" * 7) for line in hunk.added)]

    def _may_copy(self, side: Side, file: str) -> bool:
        with suppress(OSError):
            if (side.folder / file).lstat().st_size > _LARGEST_FILE:
                return False
        return not file.endswith("/") and may_open(file, self.policy)

    def _commit_worktree(self, side: Side) -> str:
        """Returns a commit of the worktree as it is now, even in files that were written after git's list."""
        self._share_objects(side.folder)
        stamps = []
        for file in side.files if side.is_checked_out and not side.is_midway else ():
            try:
                found = os.lstat(f"{side.folder}/{file}")
            except OSError:
                found = None
            if file in side.uncommitted or (found and found.st_ctime >= side.read_at):
                stamps.append((file, found and (found.st_ino, found.st_size, found.st_ctime_ns)))
        changed, tip = sorted(stamp for stamp in stamps if self._may_copy(side, stamp[0])), side.fork.tip
        if not changed:
            return tip
        if (key := (side.folder, tip, diffs.digest(ascii(changed).encode()))) not in self._trees:
            self._trees[key] = self._write_tree(side.folder, tip, [file for file, _ in changed])
        return self.commit(side.folder, self._trees[key], tip)

    def _write_tree(self, folder: Path, tip: str, files: list[str]) -> str:
        names = "".join(f"{file}\0" for file in files)
        with scratch_index.of_entries(folder) as index:
            self._run(folder, "read-tree", tip, index=index)
            command = ("update-index", "--add", "--remove", "--replace", "-z", "--stdin")
            self._run(folder, *command, stdin=names, index=index)
            return self._run(folder, "write-tree", "--missing-ok", index=index)

    def land(self, folder: Path, head: str, target: str) -> Merge:
        """Returns a commit of the head merged into the target."""
        shared = self._merge_base(folder, head, target)
        if shared in (head, target):
            return Merge(target if shared == head else head)
        tree, conflicts = self._merge(folder, target, head)
        return Merge(self.commit(folder, tree, target, head), conflicts)

    def _merge_base(self, folder: Path, one: str, other: str) -> str:
        return one if one == other else self._git(folder, "merge-base", one, other)

    def commit(self, folder: Path, tree: str, *parents: str) -> str:
        options = (word for parent in parents for word in ("-p", parent))
        return self._git(folder, "commit-tree", "--no-gpg-sign", *options, "-m", "Trial", tree)

    def _merge(self, folder: Path, one: str, other: str) -> Merge:
        # With --stdin, a conflict is reported in the output and not as a failure.
        command = ("merge-tree", "--write-tree", "--stdin", "--name-only", "--no-messages")
        output = self._git(folder, *command, stdin=" ".join(sorted((one, other))) + "\n")
        is_clean, tree, *files = output.split("\0")
        return Merge(tree, () if is_clean == "1" else tuple(filter(None, files)) or (".",))

    def _run(self, folder: Path, *arguments: str, stdin: str = "", index: Path | None = None) -> str:
        self._share_objects(folder)
        self.answers += 1
        output = git_bytes(
            folder,
            *arguments,
            stdin=os.fsencode(stdin),
            settings=_SETTINGS,
            index=index,
            objects=self.objects,
        )
        return os.fsdecode(output).removesuffix("\n")

    def _add_alternate(self, folder: Path) -> None:
        """Lets git read the clone's objects through the scratch folder, so two clones can be merged too."""
        objects = (folder / git(folder, "rev-parse", "--git-path", "objects")).resolve()
        (self.objects / "info").mkdir(exist_ok=True)
        with (self.objects / "info/alternates").open("ab") as listing:
            listing.write(bytes(objects) + b"\n")
