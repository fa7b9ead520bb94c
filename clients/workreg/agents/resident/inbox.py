"""What one agent's context has been told, and the news that waits for a hook that can deliver it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from cachetools import LRUCache

from workreg.advice.adviser import Adviser
from workreg.advice.groups import OwnerBranch, owner_branch
from workreg_contracts.views import Advisory, OtherSide, Risk

# Codex takes about 2,500 tokens from a hook, and Claude Code 10,000 characters.
_MOST_CHARACTERS = 6_500
_MOST_LINES = 5
_READS_KEPT = 200


@dataclass
class Party:
    """Other work of which the agent has been told. It is `warned` if the agent's own changes overlap it.

    `version` is that of its item when the registry last confirmed that it holds the files.
    """

    other: OtherSide
    files: set[str] = field(default_factory=set)
    warned: bool = False
    version: object = None
    confirmed_at: float = 0


@dataclass
class Told:
    """What the agent has been told about one checkout. Files are spelled as in areas.

    `other_versions` has the other items as they were when the files in `read` were last checked, and
    `gone_at` the time when the agent was told that a party was gone.
    """

    adviser: Adviser
    parties: dict[OwnerBranch, Party] = field(default_factory=dict)
    read: LRUCache[str, None] = field(default_factory=lambda: LRUCache(_READS_KEPT))  # The keys are files.
    other_versions: dict[str, object] = field(default_factory=dict)
    facts: set[object] = field(default_factory=set)
    gone_at: dict[OwnerBranch, float] = field(default_factory=dict)

    def note_reads(self, files: Iterable[str]) -> None:
        self.read.update(dict.fromkeys(files))

    def knows(self, advisory: Advisory) -> bool:
        """Returns whether the agent has been told that the other side is in all of these files."""
        party = self.parties.get(owner_branch(advisory.other)) if advisory.other else None
        return party is not None and all(
            area.mine.value in party.files for area in advisory.shared_areas or ()
        )

    def has_gone_since(self, advisory: Advisory, asked_at: float) -> bool:
        """Returns whether a check's result is older than the news that its other side is gone."""
        gone_at = self.gone_at.get(owner_branch(advisory.other)) if advisory.other else None
        return gone_at is not None and asked_at <= gone_at

    def is_new(self, fact: object) -> bool:
        """Returns true only the first time that it is given a fact."""
        known = fact in self.facts
        self.facts.add(fact)
        return not known


class Inbox:
    """The model and the person are served separately, as the end of a turn can reach only the person."""

    def __init__(self, min_risk: Risk, shown: set[str] | None = None) -> None:
        self.min_risk = min_risk
        self.briefing: str | None = None
        self.shown = set() if shown is None else shown
        self.texts: list[str] = []
        self.lines: list[str] = []
        self._told: dict[Path, Told] = {}

    def about(self, root: Path) -> Told:
        return self._told.setdefault(root, Told(Adviser(self.min_risk)))

    def forget(self) -> None:
        """Call this when the host has compacted the context. Whatever still holds is then told again."""
        self._told = {
            root: Told(Adviser(self.min_risk), read=told.read, gone_at=told.gone_at)
            for root, told in self._told.items()
        }

    def add(self, text: str | None, lines: Iterable[str] = ()) -> None:
        if text and text not in self.texts:
            self.texts.append(text)
        self.lines += [line for line in dict.fromkeys(lines) if line not in self.shown]
        self.shown.update(self.lines)

    def put_back(self, text: str | None, lines: str | None) -> None:
        """Takes back what `take_text` and `take_lines` gave to a hook that never received it."""
        self.texts[:0] = [text] if text else []
        self.lines[:0] = lines.split("\n") if lines else []

    def take_text(self) -> str | None:
        """Returns as much as a host takes from one hook. The rest waits for the next."""
        taken, self.briefing = [self.briefing] if self.briefing else [], None
        while self.texts and (not taken or sum(map(len, taken)) + len(self.texts[0]) <= _MOST_CHARACTERS):
            taken.append(self.texts.pop(0))
        return "\n\n".join(taken) or None

    def take_lines(self) -> str | None:
        lines, self.lines = self.lines, []
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = [f"workreg: and {len(lines) - _MOST_LINES} more; see `workreg overlaps`"]
        return "\n".join(lines) or None
