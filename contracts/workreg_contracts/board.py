"""The operation `board`: everything that the board shows, already filtered, counted and ranked."""

from typing import Annotated

from msgspec import Meta

from workreg_contracts import limits
from workreg_contracts.ledger.entries import Entry
from workreg_contracts.requests import Name, Repo, Request
from workreg_contracts.views import AnyRisk, ListedItem, Overlap, Owner, View

Rows = Annotated[int, Meta(ge=0, le=limits.PAGE_LARGEST)]


class Board(Request, frozen=True):
    """Reads what needs the caller, and the work that passes the filters, in one repository or in all.

    `repo` may be a bare name, if only one repository with work that the caller may see has it. `path` is
    matched as `check` would match it. `known` is the `digest` of an earlier reply to the same request.
    """

    repo: Repo | None = None
    team: Name | None = None
    owner: Name | None = None
    path: Annotated[str, Meta(min_length=1, max_length=limits.AREA_VALUE_CHARS)] | None = None
    known: Name | None = None
    waiting_limit: Rows = limits.BOARD_ROWS
    repo_limit: Rows = limits.BOARD_ROWS
    overlap_limit: Rows = limits.BOARD_ROWS
    work_limit: Rows = limits.BOARD_ROWS
    entry_limit: Rows = limits.BOARD_ROWS


class RepoSummary(View, frozen=True, kw_only=True):
    """`people` has the busiest few. `unacknowledged` counts by risk what either side has yet to see."""

    repo: str
    people: list[Owner]
    people_count: int
    live_items: int
    unacknowledged: dict[str, int]
    handoffs: int
    blockers: int


class RankedItem(View, frozen=True):
    """`risk` is that of the item's riskiest overlap, from medium up."""

    item: ListedItem
    risk: AnyRisk | None = None


class Share(View, frozen=True):
    owner: Owner
    areas: int


class Tile(View, frozen=True, kw_only=True):
    """A folder, file, service or crate in which people work. `path` is the filter that leads into it.

    `shares` has the busiest few people. `risk` is that of the riskiest overlap there, from medium up.
    """

    name: str
    path: str
    is_folder: bool
    areas: int
    people_count: int
    shares: list[Share]
    risk: AnyRisk | None
    tiles: list["Tile"]
    more_tiles: int


class FolderMap(View, frozen=True):
    """Two levels of the tree beneath the folder whose names are in `folder`."""

    folder: list[str]
    tiles: list[Tile]
    more_tiles: int


class Choices(View, frozen=True):
    """The values of the filters for which the caller may see some work."""

    repos: list[str]
    teams: list[str]
    people: list[Owner]


class Totals(View, frozen=True, kw_only=True):
    """The length of each list before it was cut, and figures for all that passes the filters.

    `waitingUnlisted` counts the overlaps in `waiting` that do not pass the filters.
    """

    waiting: int
    waiting_unlisted: int
    repos: int
    overlaps: int
    work: int
    entries: int
    people: int
    live_items: int
    unacknowledged: int


class BoardView(View, frozen=True, kw_only=True):
    """`waiting` has the caller's unacknowledged overlaps from medium risk up, whatever the filters.

    Every overlap has `own`, which is the caller's side if it has one, and at most five `sharedAreas`.
    `map` comes with a `repo`. `revision` changes whenever the organisation's file or its members do.
    """

    revision: int
    repo: str | None
    totals: Totals
    choices: Choices
    waiting: list[Overlap]
    repos: list[RepoSummary]
    overlaps: list[Overlap]
    work: list[RankedItem]
    entries: list[Entry]
    map: FolderMap | None


class BoardReply(View, frozen=True):
    """`board` is left out if its `digest` is the one that the request gave as `known`."""

    digest: str
    board: BoardView | None = None
