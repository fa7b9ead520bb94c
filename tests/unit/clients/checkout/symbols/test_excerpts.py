"""Parsing only the surroundings of a change."""

import pytest

from tests.unit.clients.checkout.symbols.edits import respelled
from tests.unit.clients.checkout.symbols.samples import SAMPLES, sample
from workreg.checkout.git.diffs import Hunk
from workreg.checkout.symbols import excerpt
from workreg.checkout.symbols.languages import format_of


@pytest.mark.parametrize("file", SAMPLES)
def test_parsing_an_excerpt_gives_what_parsing_it_all_does(file):
    head = 2 if file.endswith((".go", ".java")) else 0
    lines = sample(file)[:head]
    for copy in range(4):
        lines += [line.replace(b"Server", b"Server%d" % copy) for line in sample(file)[head:]] + [b""]
    syntax, left_out = format_of(file), 0
    for number in range(len(lines)):
        for hunk in (respelled(lines, number), Hunk(number, number, [b""])):
            left_out += len(excerpt.skippable(lines, [hunk]))
            assert syntax.touched(lines, [hunk]) == syntax._touched(lines, [hunk], []), hunk
    assert left_out > len(lines)
