"""The names that a checkout newly uses and the default branch has taken away, as of the user's last fetch."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from workreg.checkout.git.checkout import Snapshot
from workreg.checkout.git.command import GitError
from workreg.checkout.names.changes import taken_away
from workreg.checkout.names.keys import BROKEN_BY, ChangedName
from workreg.checkout.names.lists import ChangedNames
from workreg.checkout.names.sources import Objects, Sources, edits_between, listing_of
from workreg_contracts.views import HostPolicy

_MOST_FILES_TO_CONFIRM = 200


class Gone(NamedTuple):
    """`theirs` is the change on `branch` that breaks `mine`."""

    mine: ChangedName
    theirs: ChangedName
    branch: str


def gone_from_default(snapshot: Snapshot, own: ChangedNames, policy: HostPolicy) -> list[Gone]:
    """Returns each name once for each file that uses it."""
    needed = [name for name in own.names if name.change in BROKEN_BY]
    if not (needed and snapshot.fork and (branch := snapshot.default_branch)):
        return []
    # Only these files can take a name away, so the rest of what the branch has changed is not parsed.
    files = frozenset(file for name in needed for file in (name.file, name.origin))
    repository, found = snapshot.repository, {}
    for commit in set(repository.refs_of(branch).values()) - {snapshot.fork.base, snapshot.fork.tip}:
        with suppress(GitError):
            base = repository.git("merge-base", snapshot.fork.tip, commit)
            taken = _taken_away(repository.folder, base, commit, files, policy)
            if any((BROKEN_BY[name.change], name.key) in taken for name in needed):
                # The branch's other files may show that the name has only moved.
                changed = frozenset(edits_between(repository.folder, base, commit))
                if len(changed) <= _MOST_FILES_TO_CONFIRM:
                    taken = _taken_away(repository.folder, base, commit, changed, policy)
            for name in needed:
                if theirs := taken.get((BROKEN_BY[name.change], name.key)):
                    found[name.file, name.shown] = Gone(name, theirs, branch)
    return [found[key] for key in sorted(found)]


@lru_cache(maxsize=8)
def _taken_away(
    folder: Path, base: str, commit: str, files: frozenset[str], policy: HostPolicy
) -> dict[tuple[str, str], ChangedName]:
    edits = edits_between(folder, base, commit)
    if not (changed := sorted(files.intersection(edits))):
        return {}
    objects, listing = Objects(folder, policy), listing_of(folder, base)
    old, new = (
        objects.facts({file: blob for file in changed if (blob := blobs.get(file))}, bodies=True)
        for blobs in (listing.blobs, edits)
    )
    names = taken_away(Sources(objects, listing, {}, old), Sources(objects, listing, edits, new))
    return {(name.change, name.key): name for name in names}
