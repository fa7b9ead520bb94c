import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from workreg import Area
from workreg.sdk.work.rollup import fit
from workreg_contracts import limits
from workreg_contracts.areas import file_of


def paths(*values):
    return [Area("path", value) for value in values]


def test_a_list_within_the_limits_is_kept_as_it_is():
    areas = paths(*(f"Z/{n}" for n in range(limits.AREAS_PER_LIST, 0, -1)))

    assert fit(areas, observed=True) == (areas, [])


def test_a_few_edits_stay_exact_beside_a_generated_tree():
    edits = [*paths("src/Auth.py", "src/db.py"), Area("symbol", "main.go#Run"), Area("service", "mail")]
    generated = paths(*(f"node_modules/p{n % 6_000}/{n}.js" for n in range(12_000)))

    fitted, notes = fit(edits + generated, observed=True)

    assert set(fitted) == {*edits, Area("directory", "node_modules", rolled_up=True)}
    assert notes == ["12004 areas are past the registry's limits, and were rolled up into 5"]


def test_symbols_roll_up_into_their_file_and_globs_into_their_directory():
    symbols = [Area("symbol", f"gen.go#F{n}") for n in range(6_000)]
    globs = [Area("glob", f"docs/*.{n}") for n in range(201)]

    assert fit(symbols, observed=True)[0] == [Area("path", "gen.go", rolled_up=True)]
    assert fit(globs, observed=False)[0] == [Area("directory", "docs", rolled_up=True)]


def test_a_path_that_is_too_long_becomes_its_directory():
    assert fit(paths("a/b/" + "c" * 2_000), observed=True)[0] == [Area("directory", "a/b", rolled_up=True)]


@settings(max_examples=12)
@given(st.lists(st.integers(1, 300), min_size=1, max_size=3), st.integers(0, 200))
def test_the_result_fits_and_covers_every_file(widths, padding):
    files = ["/".join([*(f"d{n % width}" for width in widths), f"{'x' * padding}{n}"]) for n in range(5_500)]

    fitted, _ = fit(paths(*files), observed=True)

    assert len(fitted) <= limits.AREAS_PER_LIST and len(msgspec.json.encode(fitted)) <= limits.AREA_LIST_BYTES
    kept = {area.value for area in fitted}
    assert all(kept & {"/".join(file.split("/")[:n]) or "." for n in range(5)} for file in files)


def test_the_largest_file_loses_its_anchors_and_then_its_lines_before_any_other_does():
    def changed(file, count, anchors="0" * 80):
        lines = tuple((2 * n + 1, 1) for n in range(count))
        return Area("path", file, "1" * 40, lines, digests=("0" * 16,) * count, anchors=(anchors,) * count)

    small = changed("small", 3)

    [thinned, kept], notes = fit([changed("large", 5_000), small], observed=True)
    assert (len(thinned.digests), thinned.anchors, kept, notes) == (5_000, (), small, [])
    [thinned, kept], notes = fit([changed("large", 20_000), small], observed=True)
    assert (thinned, kept.digests, len(notes)) == (Area("path", "large"), small.digests, 1)


def symbols_with_lines(file, count):
    return [
        Area("symbol", f"{file}#F{n}", "1" * 40, ((4 * n + 1, 1),), digests=(f"{n:016x}",), result="2" * 16)
        for n in range(count)
    ]


def test_a_large_branch_gives_up_symbols_and_keeps_every_range():
    large = [area for n in range(20) for area in symbols_with_lines(f"large{n}.c", 300)]
    small, rename = symbols_with_lines("small.c", 3), Area("symbol", "large0.c#<renamed>", change="renamed")

    fitted, notes = fit([*large, rename, *small], observed=True)

    assert notes == [] and {*small, rename} <= set(fitted)
    assert len(fitted) <= limits.AREAS_PER_LIST and len(msgspec.json.encode(fitted)) <= limits.AREA_LIST_BYTES
    assert ranges_in(fitted) == ranges_in(large + small)


def ranges_in(areas):
    return {
        (file_of(area.kind, area.value), area.base, area.result, *pair)
        for area in areas
        for pair in zip(area.lines, area.digests, strict=True)
    }


def test_an_edited_numbered_file_that_goes_as_a_path_claims_no_number():
    [path], _ = fit(symbols_with_lines("migrations/0042_users.sql", 6_000), observed=True)

    assert (path.kind, path.change, len(path.lines)) == ("path", "edited", 6_000)


def test_only_the_files_whose_ranges_cannot_fit_in_any_form_lose_them():
    lines = tuple((2 * n + 1, 1) for n in range(20_000))
    huge = Area("symbol", "huge.c#Table", "1" * 40, lines, digests=("0" * 16,) * len(lines))
    large = symbols_with_lines("large.c", 6_000)

    fitted, notes = fit([huge, *large], observed=True)

    assert fitted[0] == huge.name_only and ranges_in(fitted) == ranges_in(large) and len(notes) == 1
