"""A session's place in one checkout: the files that its own tools edited, and its item."""

import time
from dataclasses import dataclass, field

from workreg.git.checkout import Snapshot
from workreg.resident.session import Session
from workreg.work.keeper import Work
from workreg_contracts import limits
from workreg_contracts.areas import Area
from workreg_contracts.views import Advisory, Item, known_areas


@dataclass(eq=False)
class Seat:
    """`work` is absent until git has been read. `edits` has when each file was last written.

    A file that a tool is about to write is there at time zero, so that if git sees the write before
    the next hook does, no other session is taken for its author.
    """

    session: Session
    work: Work | None = None
    edits: dict[str, float] = field(default_factory=dict)
    checked_files: set[str] = field(default_factory=set)
    checked: set[Area] = field(default_factory=set)
    found: list[Advisory] = field(default_factory=list)
    predecessor: Item | None = None
    pause_regardless: bool = False

    @property
    def item_id(self) -> str | None:
        return self.work.item.id if self.work and self.work.item else None

    def describe(self, work: Work) -> None:
        """What the session has not said of its work stays as the earlier session on the branch said it."""
        session, earlier = self.session, self.predecessor
        intent, url, declared = session.intent, session.work_item_url, session.declared_areas
        if earlier:
            intent, url = intent or earlier.intent, url or earlier.work_item_url
            declared = declared or known_areas(earlier.declared_areas)
        default_intent = (work.content.branch or "")[: limits.INTENT_CHARS] or None
        work.update(intent=intent or default_intent, work_item_url=url, declared_areas=declared)

    def note_edit(self, file: str, *, done: bool) -> None:
        self.edits[file] = time.monotonic() if done else self.edits.get(file, 0)

    def own_files(self, snapshot: Snapshot, read_at: float) -> set[str]:
        """Git has the last word on an edit that it has had the chance to see."""
        changed = snapshot.files
        return {file for file, at in self.edits.items() if at >= read_at or file in changed}
