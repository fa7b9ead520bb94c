"""The record that the report keeps of one overlap, and how changes and verdicts alter it."""

import posixpath
from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from workreg_contracts.areas import Area, file_of
from workreg_contracts.views import RISK_RANK, Risk, SharedArea
from workreg_rules.model import ItemRow, Side
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.overlaps.overlap_views import ending_of

NO_TEAM = ""


class UncountedChange(Struct, frozen=True, array_like=True, gc=False):
    """A row of `uncounted_changes`, which schema.sql describes. One with an `ending` is only an end."""

    overlap_id: str
    at: datetime
    item_id: str | None
    risk: Risk | None
    level: str | None
    reason: str | None
    is_capped: bool | None
    is_acknowledged: bool | None
    has_ended: bool | None
    before: Side | None
    conflicts: bool | None
    ending: str | None
    merged_at: datetime | None


class OverlapRecord(Struct, gc=False):
    """An overlap that first reached medium risk at `raised_at`. `risk` is the highest that it has had.

    `files` were last shared at medium risk or more. `has_only_files` says that nothing else was,
    so a rule on those files would silence the overlap. `acknowledged_by` has the ids of items. The last four
    fields have one entry for each side.
    """

    id: str
    org: str
    raised_at: datetime
    risk: Risk
    reason: str = ""
    ending: str = "open"
    merged_at: datetime | None = None
    acknowledged_at: datetime | None = None
    acknowledged_by: tuple[str, ...] = ()
    conflicts: bool | None = None
    files: tuple[str, ...] = ()
    has_only_files: bool = False
    bots: tuple[str, ...] = ()
    repos: tuple[str, ...] = ()
    owners: tuple[str, ...] = ()
    declared_by: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()


def team_of(org: Organisation, owner: str) -> str:
    return org.principal(owner).team or NO_TEAM


def updated(
    org: Organisation,
    before: OverlapRecord | None,
    changes: Iterable[UncountedChange],
    side: Side,
    items: tuple[ItemRow, ItemRow],
) -> OverlapRecord | None:
    """Returns the record after these changes, or none if the overlap has never reached medium risk.

    `side` and `items` are as they are stored now, which can be later than the changes.
    """
    record = replace(before) if before else None
    for change in changes:
        if record is None and change.risk is not None and change.risk != "low":
            record = OverlapRecord(side.id, org.id, change.at, change.risk)
        if record:
            _apply(record, change, side, items)
    if record is None:
        return None
    if side.risk != "low":
        record.files, record.has_only_files = _risky_files(side)
    ordinary = tuple(file for file in record.files if not is_sensitive(org, file))
    if ordinary != record.files:
        record.files, record.has_only_files = ordinary, False
    record.bots = tuple(
        sorted({item.author for item in items if item.author and item.author.endswith("[bot]")})
    )
    record.repos = tuple(org.renamed(item.repo) for item in items)
    record.owners = tuple(item.owner for item in items)
    record.declared_by = tuple(item.declared_by for item in items)
    record.teams = tuple(team_of(org, item.owner) for item in items)
    return record


def is_sensitive(org: Organisation, file: str) -> bool:
    """Whether a file that was once stored matches a pattern that the organisation has added since."""
    return bool(
        org.definition.sensitive_paths and org.sensitive_paths.secret_in(Area("path", file), observed=True)
    )


def _apply(
    record: OverlapRecord, change: UncountedChange, side: Side, items: tuple[ItemRow, ItemRow]
) -> None:
    if change.conflicts is not None:
        record.conflicts = record.conflicts or change.conflicts
    if change.before:
        record.files, record.has_only_files = _risky_files(change.before)
    if change.risk == "low":
        if record.ending == "open":
            record.ending = "capped" if change.is_capped else "cleared"
    elif change.risk:
        if RISK_RANK[change.risk] >= RISK_RANK[record.risk]:
            record.risk = change.risk
            record.reason = change.reason or f"not recorded, at the level {change.level}"
        if change.is_acknowledged and change.item_id and change.item_id not in record.acknowledged_by:
            record.acknowledged_by += (change.item_id,)
            record.acknowledged_at = record.acknowledged_at or change.at
        record.ending, record.merged_at = (
            ending_of(side.end_reason, items) if change.has_ended else ("open", None)
        )


def _risky_files(side: Side) -> tuple[tuple[str, ...], bool]:
    """Returns the files that the side shares at medium risk or more, and whether they are all of that."""
    risky = [_files_in(area) for area in side.shared_areas if area.risk != "low"]
    # Spellings that differ only in case are one file.
    files = {
        file.casefold(): file for file in sorted({file for found, _ in risky for file in found}, reverse=True)
    }
    # Secrets, and the areas past the most that an overlap lists, are counted but not named.
    # The branches have one place, as does each risky area. An overlap that ended long ago may have none.
    low_count = len(side.shared_areas) - len(risky)
    risky_count = len(side.places) - 1 if side.places else side.shared_count - low_count
    has_only_files = 0 < risky_count <= len(files) and all(is_whole for _, is_whole in risky)
    return tuple(sorted(files.values())), has_only_files


def _files_in(shared: SharedArea) -> tuple[list[str], bool]:
    """Returns the files that a shared area names, and whether a rule on those would cover it."""
    named = {
        posixpath.normpath(file_of(area.kind, area.value).replace("\\", "/"))
        for area in (shared.mine, shared.theirs)
        if area.kind == "symbol" or (area.kind == "path" and "*" not in area.value)
    } - {"."}
    # A path can name a directory, in which the other side's file lies.
    files = [path for path in named if not any(other.startswith(f"{path}/") for other in named)]
    return files, 0 < len(files) == len(named)
