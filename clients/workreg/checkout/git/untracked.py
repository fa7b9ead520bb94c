"""Keeping a generated tree of untracked files from making every edit slow."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from workreg.checkout.git.checkout import Snapshot
from workreg_contracts import limits

_MOST_ENTRIES = 200


def rolled_up(snapshot: Snapshot) -> Snapshot:
    """If the untracked files are more than the registry takes, replaces the largest groups by their folders.

    A folder's entry ends in a slash. Tracked files always stay as they are.
    """
    if len(snapshot.untracked) <= limits.AREAS_PER_LIST:
        return snapshot
    entries = _entries(snapshot.untracked)
    return replace(snapshot, untracked=frozenset(entries), rolled_up=frozenset(entries) - snapshot.untracked)


def _entries(files: Collection[str]) -> list[str]:
    """Opens the smallest folders first, so that a few real files stay exact beside a generated tree."""
    entries: list[str] = []
    waiting = [(len(files), "", files)]
    while waiting:
        _, folder, inside = heapq.heappop(waiting)
        direct, subfolders = _children(folder, inside)
        # The root is opened if at all possible, because it would overlap all other work.
        room = _MOST_ENTRIES - len(entries) - len(waiting) if folder else limits.AREAS_PER_LIST
        if len(direct) + len(subfolders) > max(room, 1):
            entries.append(folder or "./")
            continue
        entries += direct
        for subfolder, beneath in subfolders.items():
            heapq.heappush(waiting, (len(beneath), subfolder, beneath))
    return entries


def _children(folder: str, files: Iterable[str]) -> tuple[list[str], dict[str, list[str]]]:
    groups = defaultdict(list)
    for file in files:
        groups[file[: file.find("/", len(folder)) + 1]].append(file)
    return groups.pop("", []), groups
