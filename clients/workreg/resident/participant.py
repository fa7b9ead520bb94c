"""A session's part in one checkout, with its item there and the files that its own tools edited."""

import time
from dataclasses import dataclass, field

from workreg.git.checkout import Snapshot
from workreg.resident.session import Session
from workreg.work.keeper import Work
from workreg_contracts import limits
from workreg_contracts.areas import Area
from workreg_contracts.views import Advisory, Item, known_areas


@dataclass(eq=False)
class Participant:
    """`work` is `None` until git has been read. `edits` holds the time when each file was last written.

    A file that a tool is about to write is entered with the time zero. If git then sees the write before the
    next hook reports it, no other session is taken for its author.
    """

    session: Session
    work: Work | None = None
    edits: dict[str, float] = field(default_factory=dict)
    checked_files: set[str] = field(default_factory=set)
    checked: set[Area] = field(default_factory=set)
    found: list[Advisory] = field(default_factory=list)
    predecessor: Item | None = None
    pause_requested: bool = False

    @property
    def item_id(self) -> str | None:
        return self.work.item.id if self.work and self.work.item else None

    def describe(self, work: Work) -> None:
        """Sets the intent, URL and declared areas. Any that the session has not given stay as they were."""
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
        """Returns the edited files that git lists as changed, or that were edited since git was read."""
        changed = snapshot.files
        return {
            file
            for file, at in self.edits.items()
            if at >= read_at or file in changed or snapshot.is_rolled_up(file)
        }
