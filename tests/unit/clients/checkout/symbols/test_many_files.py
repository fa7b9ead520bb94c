"""Very many changed files are given as paths at once, and get their detail afterwards."""

import asyncio

import pytest

from tests.support.git import Clone
from tests.support.names import change
from workreg.checkout.names import reader as name_reader
from workreg.checkout.symbols.reader import AreaReader, CommitSpan
from workreg.sdk.work.rollup import fit
from workreg.sdk.work.watcher import CheckoutWatcher
from workreg_contracts import limits
from workreg_contracts.areas import Area
from workreg_contracts.views import HostPolicy

LINES = HostPolicy(line_ranges=True)
FILES = [f"pkg/m{n:03}.py" for n in range(120)]
SMALL = "zebra.py"


def source(indent):
    return "".join(f"def f{k}(x):\n{indent}y = [x + {k},\n        x]\n\n\n" for k in range(5))


@pytest.fixture
def formatted(tmp_path):
    clone = change(Clone.init(tmp_path), dict.fromkeys([*FILES, SMALL], source("    ")))
    span = CommitSpan(clone.commit())
    clone.git("checkout", "-q", "-b", "work")
    change(clone, dict.fromkeys(FILES, source("  "))).commit()
    return clone, span


def refine(reader):
    while reader.is_behind:
        reader.refine()


@pytest.mark.parametrize("policy", [LINES, HostPolicy()])
def test_paths_come_first_and_end_as_if_each_file_were_read_alone(formatted, policy):
    clone, span = formatted
    change(clone, {FILES[0]: None, "moved.py": source("    ")})
    files, reader = [*FILES, "moved.py"], AreaReader(clone.path)

    assert reader.areas(files, span, policy, promptly=True) == [Area("path", file) for file in sorted(files)]
    refine(reader)

    parts = (["moved.py", *FILES[:60]], FILES[60:])
    expected = [area for part in parts for area in AreaReader(clone.path).areas(part, span, policy)]
    assert reader.areas(files, span, policy, promptly=True) == expected
    assert not reader.is_behind


def test_an_edit_is_read_at_once_while_the_rest_waits(formatted):
    clone, span = formatted
    reader = AreaReader(clone.path)
    reader.areas(FILES, span, LINES, promptly=True)
    reader.refine()
    change(clone, {SMALL: ("+ 3", "+ 30"), FILES[0]: source("    ").replace("+ 1", "+ 10")})

    meanwhile = reader.areas([*FILES, SMALL], span, LINES, promptly=True)
    whole = reader.areas([*FILES, SMALL], span, LINES)

    assert [area.value for area in meanwhile] == [*FILES, f"{SMALL}#f3"]
    assert whole == AreaReader(clone.path).areas([*FILES, SMALL], span, LINES)
    assert [area.value for area in whole if area.file == FILES[0]] == [f"{FILES[0]}#f1"]


def test_what_is_known_stays_while_the_default_branch_moves(formatted):
    clone, span = formatted
    reader = AreaReader(clone.path)
    known = reader.areas(FILES, span, LINES)

    assert reader.areas(FILES, CommitSpan(span.base, newest=span.base), LINES, promptly=True) == known
    assert reader.is_behind


def test_detail_goes_to_the_smallest_changes_while_a_list_has_room(formatted, monkeypatch):
    clone, span = formatted
    monkeypatch.setattr(limits, "AREA_LIST_BYTES", 12_000)
    change(clone, {SMALL: ("+ 3", "+ 30")})
    reader = AreaReader(clone.path)

    areas = reader.areas([*FILES, SMALL], span, LINES)
    fitted, notes = fit(areas, observed=True)

    assert Area("path", FILES[-1], rolled_up=True) in areas
    assert {area.file for area in fitted} == {*FILES, SMALL}
    assert [area.lines for area in fitted if area.file == SMALL] == [((17, 1),)]
    assert "past the registry's limits" in notes[0]
    assert reader.areas(FILES[-1:], span, LINES)[0].lines  # A shorter list has room again.


@pytest.mark.parametrize("head", [None, "work"])
def test_names_are_read_in_only_so_much_source(formatted, monkeypatch, head):
    clone, span = formatted
    monkeypatch.setattr(name_reader, "_MOST_BYTES", 10 * len(source("  ")))

    found = name_reader.NameReader(clone.path).read(FILES, CommitSpan(span.base, head), LINES)

    assert found.notes == ["names were compared in only 10 of 120 changed source files"]


async def test_the_watcher_wakes_its_owner_until_areas_and_names_are_whole(formatted):
    watcher, given = CheckoutWatcher(formatted[0].path), []
    try:
        async with asyncio.timeout(60):
            while not given or watcher.is_refining or not watcher.names.of(watcher.snapshot):
                await watcher.wait()
                await watcher.refresh()
                given.append(await watcher.areas(watcher.snapshot, watcher.snapshot.files, LINES))
        watcher.note_changes([SMALL], delay=60)
        assert watcher._changed == {SMALL}
    finally:
        watcher.close()

    assert {area.kind for area in given[0]} == {"path"}
    assert len(given[-1]) == 5 * len(FILES)
