"""Works out one caller's board. The inventories give its counts and orders, and its rows are read afresh."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from workreg_contracts.board import Board, BoardView, FolderMap, RankedItem, Totals
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.views import Overlap, SharedArea
from workreg_rules.board import selection, summaries
from workreg_rules.board.folder_map import folder_map
from workreg_rules.board.inventory import Inventory
from workreg_rules.board.path_filter import PathFilter, typed_areas
from workreg_rules.board.selection import SeenOverlap, Selection
from workreg_rules.items import item_views
from workreg_rules.ledger import entry_views
from workreg_rules.overlaps import overlap_views
from workreg_rules.paging import fitting_together
from workreg_rules.visibility import may_see
from workreg_store.database import Connection
from workreg_store.items import inventories, items
from workreg_store.ledger import ledger
from workreg_store.overlaps import overlaps
from workreg_workers.runtime.threads import MATCHES_INLINE, in_thread
from workreg_workers.services import Call

T = TypeVar("T")

_SHARED_AREAS_LISTED = 5


async def board_view(call: Call, request: Board, scopes: list[Inventory]) -> BoardView:
    org, size = call.org, sum(len(each.items) + len(each.overlaps) for each in scopes)
    seen = await _computed(call, size, partial(selection.visible, org, call.caller, scopes))
    repo = None if request.repo is None else selection.repo_meant(org, request.repo, seen.repos)

    def narrow() -> Selection:
        in_repo = seen.where(lambda each: each.repo == repo) if repo else seen
        return selection.by_people(org, in_repo, request.team, request.owner)

    chosen, on_path = await _computed(call, size, narrow), None
    if request.path:
        chosen, on_path = await _on_path(call, request.path, chosen, seen)
    lists = await _computed(call, size, partial(_Lists, call, seen, chosen))
    view = BoardView(
        revision=org.revision,
        repo=repo,
        totals=lists.totals,
        choices=lists.choices,
        waiting=[],
        repos=[],
        overlaps=[],
        work=[],
        entries=[],
        map=await _map(call, repo, chosen, on_path) if repo else None,
    )
    return await items.abandoning_expired(call.services.db, partial(lists.fill, view, request, on_path))


async def _computed(call: Call, size: int, work: Callable[[], T]) -> T:
    return await in_thread(call.org.id, call.caller.id, work, only_if=size > MATCHES_INLINE)


async def _on_path(call: Call, text: str, chosen: Selection, seen: Selection) -> tuple[Selection, PathFilter]:
    try:
        cleaned = await call.clean_areas(typed_areas(text), "path")
    except WorkError as error:
        raise WorkError(error.code, error.message.replace("path[0]", "path", 1), error.status) from None
    if cleaned.sensitive_count:
        raise WorkError(Code.INVALID, "path: it is sensitive, so the registry never shows who works on it")
    on_path = PathFilter(call.org, cleaned.hashed)
    repos = chosen.repos.union(side.repo for overlap in chosen.overlaps for side in overlap.sides)
    for live in await asyncio.gather(*(call.services.live_items.current(call.org.id, r) for r in repos)):
        near, _ = live.index.near(on_path.wanted, most=sys.maxsize)
        await _computed(call, len(near), partial(on_path.add, near, seen.items))
    touching = on_path.touching(chosen.overlaps)
    shared = await _shared_areas(call, touching)

    def narrow() -> Selection:
        kept = {each.id for each in touching if on_path.keeps(each, shared.get(each.id, ()))}
        return chosen.only(on_path.areas_of, kept)

    return await _computed(call, len(chosen.items) + len(touching), narrow), on_path


async def _shared_areas(call: Call, of: Sequence[SeenOverlap]) -> dict[str, list[SharedArea]]:
    async with call.services.db.connection() as conn:
        return await inventories.shared_areas(conn, [each.id for each in of if not each.is_restricted])


async def _map(call: Call, repo: str, chosen: Selection, on_path: PathFilter | None) -> FolderMap:
    if on_path:
        areas_of = {item: on_path.areas_of[item.id] for item in chosen.items.values()}
    else:
        holders = (
            (await call.services.live_items.current(call.org.id, repo)).index.holders if chosen.items else {}
        )
        areas_of = {
            item: holders[item.id].item.named_areas for item in chosen.items.values() if item.id in holders
        }
    shared = await _shared_areas(call, [each for each in chosen.overlaps if each.risk != "low"])
    pairs = (pair for of_one in shared.values() for pair in of_one)
    mapping = partial(folder_map, call.org, areas_of, pairs, on_path.wanted[0] if on_path else None)
    return await _computed(call, sum(map(len, areas_of.values())), mapping)


class _Lists:
    """The board's lists in their order, before they are cut and their rows are read."""

    def __init__(self, call: Call, seen: Selection, chosen: Selection) -> None:
        org, people = call.org, summaries.people_in(chosen)
        self._call = call
        self._waiting = sorted((each for each in seen.overlaps if each.awaits_viewer), key=SeenOverlap.rank)
        self._repos = summaries.repos(org, chosen, people)
        self._overlaps = sorted(chosen.overlaps, key=SeenOverlap.rank)
        self._risks = summaries.risk_of_items(chosen.overlaps)
        self._work = summaries.work(org, chosen, self._risks)
        self._entries = summaries.entries(chosen)
        self.choices = summaries.choices(org, seen)
        self.totals = Totals(
            waiting=len(self._waiting),
            waiting_unlisted=len(self._waiting) - sum(each.awaits_viewer for each in chosen.overlaps),
            repos=len(self._repos),
            overlaps=len(self._overlaps),
            work=len(self._work),
            entries=len(self._entries),
            people=len(set().union(*people.values())),
            live_items=len(chosen.items),
            unacknowledged=sum(each.sides_to_acknowledge > 0 for each in chosen.overlaps),
        )

    async def fill(
        self, view: BoardView, request: Board, on_path: PathFilter | None, conn: Connection
    ) -> BoardView:
        org, caller, ttl = self._call.org, self._call.caller, self._call.services.settings.ttl
        waiting, listed = self._waiting[: request.waiting_limit], self._overlaps[: request.overlap_limit]
        work, entries = self._work[: request.work_limit], self._entries[: request.entry_limit]
        stored = await overlaps.by_id(conn, {each.id for each in waiting + listed})
        sides_of = {(sides[0].id, sides[0].item_id): sides for sides in stored}
        rows = await items.by_id(conn, {*(item.id for item in work), *(item for _, item in sides_of)})
        entry_rows = {row.id: row for row in await ledger.by_id(conn, [entry.id for entry in entries])}

        def overlap_rows(of: list[SeenOverlap], first: PathFilter | None) -> list[Overlap]:
            found = []
            for seen in of:
                if sides := sides_of.get((seen.id, seen.sides[0].id)):
                    mine, theirs = (rows[side.item_id] for side in sides)
                    shown = overlap_views.stored(org, caller, sides, mine, theirs)
                    if shown.state == "open" and may_see(org, caller, mine):
                        own = overlap_views.other_side(org, mine, shown.acknowledged)
                        found.append(replace(shown, own=own, shared_areas=_first_areas(seen, shown, first)))
            return found

        lists: dict[str, Sequence[object]] = {
            "waiting": overlap_rows(waiting, None),
            "repos": self._repos[: request.repo_limit],
            "overlaps": overlap_rows(listed, on_path),
            "work": [
                RankedItem(item_views.listed(org, caller, row, ttl), self._risks.get(row.id))
                for row in (rows.get(item.id) for item in work)
                if row and row.live and may_see(org, caller, row)
            ],
            "entries": [
                entry_views.shown(org, caller, row)
                for row in (entry_rows.get(entry.id) for entry in entries)
                if row and may_see(org, caller, row)
            ],
        }
        return replace(view, **fitting_together(lists, beside=view))


def _first_areas(seen: SeenOverlap, shown: Overlap, on_path: PathFilter | None) -> list[SharedArea] | None:
    """Those on the path come first, since they are why the overlap is listed."""
    if shown.shared_areas is None:
        return None
    ordered = sorted(shown.shared_areas, key=lambda area: not (on_path and on_path.has(seen, area)))
    return ordered[:_SHARED_AREAS_LISTED]
