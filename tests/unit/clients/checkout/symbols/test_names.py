"""Which symbols an edit touches."""

import pytest

from tests.unit.clients.checkout.symbols.edits import names, respelled, touched
from tests.unit.clients.checkout.symbols.marked_samples import MARKED, unmarked
from tests.unit.clients.checkout.symbols.samples import DOCUMENTS, SAMPLES, sample
from workreg.checkout.git.diffs import Hunk
from workreg.checkout.symbols.languages import format_of


@pytest.mark.parametrize("ending", [b"", b"\r"], ids=["lf", "crlf"])
@pytest.mark.parametrize("file", SAMPLES)
def test_an_edit_inside_a_definition_is_that_symbol_alone(file, ending):
    lines = [line + ending for line in sample(file)]
    wanted, found = {}, {}
    for number, line in enumerate(map(bytes.decode, lines)):
        comment = line.rpartition("#" if file.endswith(".py") else "//")
        if comment[1] and not comment[2].strip().endswith("."):
            wanted[number] = [comment[2].rpartition(". ")[2].strip()]
            edited = touched(file, lines, respelled(lines, number))
            found[number] = [name.local for name in edited if not name.sent.startswith("<before")]
    assert len(wanted) > 2
    assert found == wanted


@pytest.mark.parametrize("file", DOCUMENTS)
def test_the_parts_of_documents_leave_as_digests(file):
    lines = sample(file)
    for number, local in DOCUMENTS[file][1].items():
        first, *edges = touched(file, lines, respelled(lines, number))
        assert first.local == local
        for name in (first, *edges):
            assert name.sent.strip("<>").split()[-2] in ("key", "heading")
            assert len(bytes.fromhex(name.sent.strip("<>").split()[-1])) == 4


def test_a_tests_title_and_a_string_that_names_a_method_are_digests():
    found = names(
        "a.js",
        """
         it("knows the word hunter2", () => {
        -  a();
        +  b();
         });

         const routes = {
        -  hunter2: 1,
        +  hunter2: 2,

           "/admin/hunter2"() {
        -    a();
        +    b();
           },
         };
    """,
    )
    assert {name.split()[-2].strip("<") for name in found} == {"key", "name", "test"}
    assert "hunter2" not in "".join(found)


def test_an_insertion_is_the_gap_and_what_it_defines():
    assert names(
        "a.py",
        """
         def first():
             pass
        +def new():
        +    return

         def last():
             pass
    """,
    ) == {"<after first>", "new"}


def test_a_renamed_definition_is_both_names():
    assert names(
        "a.go",
        """
         package a
         // Doc.
        -func Old() {
        +func New() {
         }
    """,
    ) == {"Old", "New"}


def test_definitions_of_one_line_meet_only_if_nothing_lies_between_them():
    lines = [b"A = 1", b"B = 2", b"", b"C = 3"]
    a, b, c = (touched("a.py", lines, respelled(lines, number)).keys() for number in (0, 1, 3))

    assert a & b
    assert not b & c


@pytest.mark.parametrize("file", [*SAMPLES, *DOCUMENTS, *MARKED])
def test_hunks_that_git_would_find_in_conflict_always_share_a_name(file):
    lines = unmarked(file)[0] if file in MARKED else sample(file)
    outline = format_of(file).outline(lines)
    hunks = [Hunk(a, b) for a in range(len(lines) + 1) for b in range(a, min(a + 3, len(lines)) + 1)]
    of = {hunk: set(outline.touched_by(hunk)) for hunk in hunks}

    meeting = [(a, b) for a in hunks for b in hunks if a.start <= b.end and b.start <= a.end]
    assert [(a, b) for a, b in meeting if not of[a] & of[b]] == []
