"""Asking git whether two pull requests can both be merged. It touches no worktree, index or ref."""

from dataclasses import dataclass

from workreg.branches.forges.forge import Pull
from workreg.branches.pulls import target_commits
from workreg.git.command import GitError, git, git_bytes
from workreg.git.repository import Repository

_IDENTITY = ("user.name=workreg", "user.email=workreg@localhost")


@dataclass(frozen=True)
class Verdict:
    """`conflicts` has the files that git cannot merge. If git could not try, `obstacle` says why."""

    conflicts: tuple[str, ...] = ()
    obstacle: str | None = None


class TrialMerges:
    """Each pull request is first merged into the target, and then the two results are merged.

    Merging the two heads directly would blame the pair for conflicts with the target's own later commits.
    """

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._landed: dict[tuple[str, str], str | None] = {}
        self._verdicts: dict[frozenset[int], Verdict] = {}

    def verdict(self, one: Pull, other: Pull) -> Verdict:
        pair = frozenset((one.number, other.number))
        if pair not in self._verdicts:
            try:
                self._verdicts[pair] = self._try(*sorted((one, other), key=lambda pull: pull.number))
            except GitError:
                self._verdicts[pair] = Verdict(obstacle="it needs both histories, and git 2.39 or later")
        return self._verdicts[pair]

    def _try(self, one: Pull, other: Pull) -> Verdict:
        if one.target != other.target:
            return Verdict(obstacle="they have different targets")
        targets = target_commits(self._repository, one)
        if not (targets and all(self._repository.commit(pull.head) for pull in (one, other))):
            return Verdict(obstacle="their commits could not be fetched")
        first, second = (self._land(pull.head, targets[0]) for pull in (one, other))
        if first is None or second is None:
            return Verdict(obstacle="one of them conflicts with the target already")
        _, is_clean, conflicts = self._merge(first, second)
        return Verdict(() if is_clean else conflicts or (".",))

    def _land(self, head: str, target: str) -> str | None:
        """Returns a commit of the head merged into the target, or `None` if they conflict."""
        if (head, target) not in self._landed:
            tree, is_clean, _ = self._merge(target, head)
            command = ("commit-tree", "--no-gpg-sign", "-p", target, "-p", head, "-m", "Trial", tree)
            self._landed[head, target] = (
                git(self._repository.folder, *command, settings=_IDENTITY) if is_clean else None
            )
        return self._landed[head, target]

    def _merge(self, one: str, other: str) -> tuple[str, bool, tuple[str, ...]]:
        """Returns the merged tree, whether the merge is clean, and the files that conflict."""
        # With --stdin, a conflict is reported in the output and not as a failure.
        command = ("merge-tree", "--write-tree", "--stdin", "--name-only", "--no-messages")
        output = git_bytes(self._repository.folder, *command, stdin=f"{one} {other}\n".encode())
        is_clean, tree, *files = output.decode(errors="replace").split("\0")
        return tree, is_clean == "1", tuple(filter(None, files))
