"""Restating line ranges against a later version of a file."""

import difflib

from hypothesis import given, settings
from hypothesis import strategies as st

from workreg.checkout.git.diffs import Hunk
from workreg.checkout.symbols.ranges import LineMapping


@settings(max_examples=300)
@given(st.lists(st.sampled_from("=-+"), max_size=14), st.integers(0, 14), st.integers(0, 3))
def test_a_restated_range_covers_the_same_lines_of_the_later_file(fates, start, count):
    """Upstream keeps, drops or adds a line at each step."""
    old = [number for number, fate in enumerate(fates) if fate != "+"]
    new = [number for number, fate in enumerate(fates) if fate != "-"]
    changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    upstream = [Hunk(a, b, new[c:d]) for tag, a, b, c, d in changes if tag != "equal"]
    start = min(start, len(old))
    mine = Hunk(start, min(start + count, len(old)))

    top, bottom = LineMapping(upstream).span(mine)

    assert [line for line in new[top:bottom] if line in old] == [
        line for line in old[mine.start : mine.end] if line in new
    ]
    if not any(hunk.start <= mine.end and mine.start <= hunk.end for hunk in upstream):
        assert (top, bottom - top) == (
            new.index(old[start - 1]) + 1 if start else 0,
            mine.end - start,
        )
