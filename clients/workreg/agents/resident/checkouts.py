"""The checkouts in which the user has sessions, and which of them a path belongs to."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from workreg.agents.resident.items import SessionItems
from workreg.agents.resident.participant import Participant
from workreg.agents.resident.session import Session
from workreg.agents.resident.shared_checkout import SharedCheckout
from workreg.checkout.git.roots import root_above


class Checkouts:
    def __init__(self, items: SessionItems) -> None:
        self._items = items
        self._by_root: dict[str, SharedCheckout] = {}

    def all(self) -> list[SharedCheckout]:
        self._by_root = {root: shared for root, shared in self._by_root.items() if not shared.closed}
        return list(self._by_root.values())

    def at(self, path: str) -> SharedCheckout | None:
        shared = self._by_root.get(root_above(path) or "")
        return shared if shared and not shared.closed else None

    def of(self, session: Session) -> list[tuple[SharedCheckout, Participant]]:
        return [(shared, found) for shared in self.all() if (found := shared.participant_of(session))]

    def join(self, session: Session, paths: Iterable[str]) -> dict[SharedCheckout, list[str]]:
        """Adds the session to each path's checkout, and returns the paths there as git names them."""
        found = {self._open(root): files for root, files in _by_root(paths).items()}
        for shared in found:
            shared.join(session)
        return found

    def read_in(
        self, session: Session, paths: Iterable[str], folders: list[str]
    ) -> dict[SharedCheckout, list[str]]:
        """Returns the paths that are in checkouts where the session works, or may be about to."""
        found = {}
        for root, files in _by_root(paths).items():
            shared = self.at(root)
            if not (shared and shared.participant_of(session)):
                if not self._may_work_in(root, session, folders):
                    continue
                shared = self._open(root)
                shared.add_reader(session)
            found[shared] = files
        return found

    def _may_work_in(self, root: str, session: Session, folders: list[str]) -> bool:
        """A session may go on to edit a repository beneath its folder, or a free worktree of its own one."""
        own = [shared.watcher.checkout for shared, _ in self.of(session) if shared.watcher.checkout]
        if own and (shared := self.at(root)) and shared.participants:
            return False
        with suppress(OSError, ValueError):
            git_dir = Path(root, Path(root, ".git").read_text().removeprefix("gitdir:").strip()).resolve()
            if any(git_dir.is_relative_to(checkout.common_dir) for checkout in own):
                return True
        return any(Path(root).is_relative_to(os.path.realpath(folder)) for folder in folders)

    def _open(self, root: str) -> SharedCheckout:
        if root not in self._by_root or self._by_root[root].closed:
            self._by_root[root] = SharedCheckout(Path(root), self._items)
        return self._by_root[root]


def _by_root(paths: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in paths:
        if root := root_above(path):
            found.setdefault(root, []).append(os.path.relpath(os.path.realpath(path), root))
    return found
