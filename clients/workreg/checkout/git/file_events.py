"""Hearing from the file system that a checkout has changed, so that git need not be polled."""

import asyncio
import atexit
import logging
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import watchfiles

from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.command import git, records
from workreg.checkout.git.installed import is_installed

log = logging.getLogger("workreg")

# Linux spends one of the user's limited watches on each folder, so ignored ones must be left out there.
_RECURSIVE = sys.platform != "linux"
_STEP_MILLISECONDS = 200
_LONGEST_RETRY_SECONDS = 300
_OWN_STATE = re.compile(
    r"(MERGE_|CHERRY_PICK_)?HEAD|index|SQUASH_MSG|BISECT_START|rebase-\w+|config\.worktree"
)
_SHARED_STATE = re.compile(r"config|packed-refs|shallow|info/exclude|refs/stash|(refs/remotes|reftable)/.+")


class FileEvents:
    """Calls `on_change` in the event loop with the changed files, or with `None` for anything else.

    Of the local branches, only those in `branches` count, so that a commit does not wake every worktree.
    While `watching` is false, as when the system has no watches left, the owner has to poll.
    """

    def __init__(self, checkout: Checkout, on_change: Callable[[set[str] | None], None]) -> None:
        self.watching = False
        self.branches: Collection[str | None] = ()
        self._checkout = checkout
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="workreg files", daemon=True)
        self._thread.start()
        atexit.register(self._join)  # Python may abort if it exits while the thread is in native code.

    def close(self) -> None:
        self._stop.set()

    def _join(self) -> None:
        self.close()
        self._thread.join(2)

    def _run(self) -> None:
        retry = 1
        while not self._stop.is_set():
            try:
                self._stop.wait(self._watch())
                retry = 1
            except Exception as error:
                log.debug("a checkout cannot be watched: %s", error)
                self.watching = False
                self._report(None)
                self._stop.wait(retry)
                retry = min(2 * retry, _LONGEST_RETRY_SECONDS)
        atexit.unregister(self._join)

    def _watch(self) -> float:
        """Reports changes until a folder is made or removed. Returns how long to rest before a restart."""
        started = time.monotonic()
        folders, checkout = self._folders(), self._checkout
        rest = 4 * (time.monotonic() - started)
        tops = {str(checkout.root), str(checkout.git_dir), str(checkout.common_dir)}
        batches = watchfiles.watch(
            *(folders & tops if _RECURSIVE else folders),
            watch_filter=lambda _, path: path.rpartition("/")[0] in folders,
            recursive=_RECURSIVE,
            step=_STEP_MILLISECONDS,
            debounce=_STEP_MILLISECONDS,
            rust_timeout=_STEP_MILLISECONDS,
            yield_on_timeout=True,
            stop_event=self._stop,
            force_polling=False,
        )
        for number, batch in enumerate(batches):
            paths = {path for _, path in batch}
            if number == 0:  # Whatever happened before the watch began has been missed.
                self.watching = True
                self._report(None)
            if any(path in folders or self._is_new_folder(path) for path in paths):
                self._report(None)
                break
            if paths and (files := self._files_in(paths)) != set():
                self._report(files)
            if any(path.endswith(("/.gitignore", "/info/exclude")) for path in paths):
                break
        return rest

    def _folders(self) -> set[str]:
        """Returns the folders that git looks into, and those of its own that hold refs and settings."""
        root, common = self._checkout.root, self._checkout.common_dir
        found = {
            str(self._checkout.git_dir),
            *(str(common / name) for name in ("", "info", "refs", "reftable")),
        }
        found.update(
            folder for kind in ("heads", "remotes") for folder, _, _ in os.walk(common / "refs" / kind)
        )
        if (root / ".git").exists():
            listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
            ignored = {f"{root}/{entry}" for entry in records(git(root, *listing)) if entry.endswith("/")}
            for folder, subfolders, files in os.walk(root):
                is_checkout = ".git" in (*subfolders, *files)
                if folder != str(root) and (is_checkout or is_installed(folder)):
                    subfolders.clear()
                    continue
                found.add(folder)
                subfolders[:] = [
                    name for name in subfolders if name != ".git" and f"{folder}/{name}/" not in ignored
                ]
        return set(filter(os.path.isdir, found))

    def _is_new_folder(self, path: str) -> bool:
        in_git = Path(path).parent in (self._checkout.git_dir, self._checkout.common_dir)
        return not in_git and Path(path).is_dir()

    def _files_in(self, paths: set[str]) -> set[str] | None:
        root, own, shared = (
            f"{folder}/"
            for folder in (self._checkout.root, self._checkout.git_dir, self._checkout.common_dir)
        )
        files = set()
        for path in paths:
            if path.startswith((own, shared)):
                name = path.removeprefix(shared)
                if _OWN_STATE.fullmatch(path.removeprefix(own)) or _SHARED_STATE.fullmatch(name):
                    return None
                if name.startswith("refs/heads/") and name.removeprefix("refs/heads/") in self.branches:
                    return None
            elif path.endswith(("/.git", "/.gitignore", "/.gitattributes")):
                return None
            else:
                files.add(path.removeprefix(root))
        return files

    def _report(self, files: set[str] | None) -> None:
        with suppress(RuntimeError):  # The loop may have closed.
            self._loop.call_soon_threadsafe(self._on_change, files)
