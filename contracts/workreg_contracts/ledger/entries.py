"""Ledger events, and the entries that they are once posted."""

from datetime import datetime
from typing import Annotated, Literal, get_args

from workreg_contracts.areas import Area, split_symbol, typed_path
from workreg_contracts.views import Owner, View, one_of

TITLE = "Agent Coordination Ledger"
CATEGORY = "Agent Coordination"

EventType = Literal[
    "claim", "scope-update", "release", "handoff", "blocker", "review-summary", "merge-summary"
]
Purpose = Literal["edit", "review", "merge"]
ScopeList = Literal["paths", "crates"]

EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)


class Scope(View, frozen=True):
    """`paths` has files, directories, globs, and symbols as `file.ext#Name`."""

    paths: tuple[str, ...] = ()
    crates: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.paths or self.crates)

    @property
    def areas(self) -> list[Area]:
        return [*map(_area, self.paths), *(Area("crate", name) for name in self.crates)]


def _area(path: str) -> Area:
    """A `#` starts a symbol only after an extension, since it may be part of a name such as `notes#1.md`."""
    file, symbol = split_symbol(path)
    is_symbol = symbol.strip() and "." in file.rpartition("/")[2] and typed_path(file).kind == "path"
    return Area("symbol", path) if is_symbol else typed_path(path)


class Lifetime(View, frozen=True):
    """How long a claim with no `expires_at` lasts: `seconds`, else `edit_seconds` if it is for editing."""

    seconds: int | None = None
    edit_seconds: int | None = None


class LedgerEvent(View, frozen=True, kw_only=True):
    """The fields of an `agent-coordination/v1` envelope, in its order, and the note that follows it."""

    type: Annotated[str, one_of(EventType)]
    agent: str
    repo: str | None = None
    context_id: str
    work_item: str | None = None
    branch: str | None = None
    after: str | None = None
    from_branch: str | None = None
    pr: str | None = None
    claim_released: bool = False
    released_comment: str | None = None
    intent: str | None = None
    next: str | None = None
    expires_at: datetime | None = None
    scope: Scope = Scope()
    clear: tuple[str, ...] = ()
    purpose: Annotated[str, one_of(Purpose)] | None = None
    replaces_comment: str | None = None
    supersedes: tuple[str, ...] = ()
    superseded_because: str | None = None
    picks_up: str | None = None
    category: str | None = None
    event_id: str | None = None
    note: str = ""

    @property
    def is_claim(self) -> bool:
        return self.type in ("claim", "scope-update")

    @property
    def is_sequence(self) -> bool:
        """Whether it records that `branch` lands after the branch `after`."""
        return self.type == "blocker" and bool(self.branch and self.after)

    def keeps(self, name: ScopeList) -> bool:
        """Returns whether, as an update, it leaves this list of its claim's scope as it was."""
        return not getattr(self.scope, name) and name not in self.clear


class Entry(LedgerEvent, frozen=True, kw_only=True):
    """`url` is how other events name it, as are the `earlierUrls` of a claim that has been updated.

    `owner` and `itemId` are the registry's. There, `author` is the owner's id; on GitHub, a login.
    An order is `landed` once its first branch, `after`, has merged.
    """

    url: str
    created_at: datetime
    author: str
    earlier_urls: tuple[str, ...] = ()
    owner: Owner | None = None
    item_id: str | None = None
    sensitive_areas_dropped: int = 0
    landed: bool = False
