"""An error costs only the changes near it their symbols."""

import re
from contextlib import suppress

import pytest

from tests.unit.clients.checkout.symbols.edits import local_names, names, respelled, touched
from tests.unit.clients.checkout.symbols.marked_samples import MARKED, unmarked
from tests.unit.clients.checkout.symbols.samples import sample
from workreg.checkout.git.diffs import Hunk
from workreg.checkout.symbols.formats import lines_of
from workreg.checkout.symbols.outline import Unreadable


@pytest.mark.parametrize(
    "marked", ["-def f(): pass\n+def f(: pass", "-def f(: pass\n+def f(): pass", "-a()\n+b()"]
)
def test_a_file_that_does_not_parse_or_defines_nothing_is_unreadable(marked):
    with pytest.raises(Unreadable):
        names("a.py", marked)


# Each has a sound definition, a broken one, and another sound one. `return 1` and `return 3` are in those.
BROKEN = {
    "a.py": "def first():\n    return 1\n\ndef broken():\n    a = = 2\n    b = 2\n\n"
    "def last():\n    return 3",
    "a.go": "package a\n\nfunc first() int {\n\treturn 1\n}\n\nfunc broken() {\n\ta := := 2\n\tb := 2\n}\n\n"
    "func last() int {\n\treturn 3\n}",
    "a.ts": "function first() {\n  return 1;\n}\n\nfunction broken() {\n  a = = 2;\n  b = 2;\n}\n\n"
    "function last() {\n  return 3;\n}",
    "a.cs": "class A {\n  int first() {\n    return 1;\n  }\n\n"
    "  void broken() {\n    a = = 2;\n    b = 2;\n  }\n\n"
    "  int last() {\n    return 3;\n  }\n}",
    "a.vue": "<script>\nfunction first() {\n  return 1;\n}\n\n"
    "function broken() {\n  a = = 2;\n  b = 2;\n}\n\n"
    "function last() {\n  return 3;\n}\n</script>",
}


@pytest.mark.parametrize("file", BROKEN)
def test_an_error_costs_only_the_definition_that_has_it(file):
    lines = lines_of(BROKEN[file].encode())
    for number, line in enumerate(lines):
        if b"return" in line:
            [name] = local_names(file, lines, number)
            assert name.removeprefix("A.") == ("first" if b"1" in line else "last")
        elif b"2" in line or b"broken" in line:
            with pytest.raises(Unreadable):
                local_names(file, lines, number)


def test_an_insertion_below_a_broken_definition_is_unreadable():
    lines = lines_of(BROKEN["a.py"].encode())
    with pytest.raises(Unreadable):
        touched("a.py", lines, Hunk(7, 7, [b"X = 1"]))


@pytest.mark.parametrize(
    "file",
    ["a.go", "a.py", "a.ts", "a.rs", "A.java", "a.cs", "a.kt", "a.swift", "a.rb", "a.php", "a.cpp", "a.tf"],
)
def test_a_lost_bracket_never_gives_a_change_the_wrong_name(file):
    """Someone else may have the file without the error, and must share a name or meet the whole path."""
    lines = unmarked(file)[0] if file in MARKED else sample(file)
    sound = {number: set(touched(file, lines, respelled(lines, number))) for number in range(len(lines))}
    wrong, kept = [], 0
    for at, line in enumerate(lines):
        for bracket in re.finditer(rb"[{}()]|\bend$", line):
            broken = [*lines[:at], line[: bracket.start()] + line[bracket.end() :], *lines[at + 1 :]]
            for number in (n for n, each in enumerate(lines) if abs(n - at) > 1 and each.strip()):
                with suppress(Unreadable):
                    if not sound[number] & set(touched(file, broken, respelled(broken, number))):
                        wrong.append((at, bracket[0], number))
                    kept += 1
    assert kept
    assert wrong == []


@pytest.mark.parametrize(
    ("file", "valid"),
    [
        ("a.ts", 'export type * from "./shapes";'),
        ("a.ts", 'export type * as shapes from "./shapes";'),
        ("a.ts", 'mock("./db", async (load) => ({ ...(await load<typeof import("./db")>()) }));'),
        ("a.tsx", 'const Menu = () => <a href="/find?a=1&b=2">Fish & Chips</a>;'),
        ("a.jsx", 'const Menu = () => <a href="/find?a=1&b=2" id="m">Q&A</a>;'),
    ],
)
def test_valid_code_that_a_grammar_rejects_costs_not_even_the_next_line(file, valid):
    assert "total" in names(file, f" {valid}\n-const total = 1;\n+const total = 2;")


@pytest.mark.parametrize("end", ["}", "// Last.\n}", "/* Last. */ }"])
def test_json_may_have_trailing_commas(end):
    lines = lines_of(f'{{\n  "a,]": [1,],\n  "b": [[1,],],\n  "c": true,\n{end}'.encode())

    assert [local_names("tsconfig.json", lines, number) for number in (1, 2, 3)] == [["a,]"], ["b"], ["c"]]
