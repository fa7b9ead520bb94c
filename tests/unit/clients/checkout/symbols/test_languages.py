"""The tables of languages: what each names, which files each reads, and that each loads only when met."""

import codecs
import subprocess
import sys

import pytest

from tests.unit.clients.checkout.symbols.edits import local_names, names, respelled, touched
from tests.unit.clients.checkout.symbols.marked_samples import MARKED, unmarked
from tests.unit.clients.checkout.symbols.samples import DOCUMENTS, SAMPLES
from workreg.checkout.symbols import languages
from workreg.checkout.symbols.formats import lines_of
from workreg.checkout.symbols.languages import format_of, touched_in
from workreg_contracts.areas import Area, parse, split_symbol

SAVED_AS = {
    "plain": lambda lines: lines,
    "crlf": lambda lines: [line + b"\r" for line in lines],
    "bom": lambda lines: [codecs.BOM_UTF8 + lines[0], *lines[1:]],
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("file", MARKED)
def test_an_edit_inside_a_part_is_that_symbol_alone(file, saved):
    lines, wanted = unmarked(file)
    lines = SAVED_AS[saved](lines)

    found = {number: local_names(file, lines, number) for number in wanted}

    assert wanted
    assert found == {number: [name] for number, name in wanted.items()}


@pytest.mark.parametrize("file", MARKED)
def test_the_registry_reads_each_symbol_as_it_was_sent(file):
    lines, wanted = unmarked(file)
    for name in touched(file, lines, *(respelled(lines, number) for number in wanted)):
        value = f"{file}#{name.sent}"
        assert split_symbol(value) == (file, name.sent)
        assert not parse(Area("symbol", value), observed=True).patterns


def test_every_language_has_a_sample():
    sampled = [format_of(file) for file in (*MARKED, *SAMPLES, *DOCUMENTS, "a.tsx", "a.cmake")]
    for kind, files in languages.FILES.items():
        first = format_of(files.split()[0].replace("*", "a"))
        assert any(first is each for each in sampled), kind


@pytest.mark.parametrize(
    ("file", "marked"),
    [
        ("a.rb", '-it("hunter2") { 1 }\n+it("hunter2") { 2 }'),
        ("a.rb", '-get "/hunter2", to: "a"\n+get "/hunter2", to: "b"'),
        ("a.rb", '-ENV["hunter2"] = "a"\n+ENV["hunter2"] = "b"'),
        ("a.kt", "-fun `knows hunter2`() = 1\n+fun `knows hunter2`() = 2"),
        ("a.php", " <?php\n-return ['hunter2' => 1];\n+return ['hunter2' => 2];"),
        ("a.cpp", '-TEST_CASE("hunter2") { a(); }\n+TEST_CASE("hunter2") { b(); }'),
        ("a.tf", ' a = {\n-  "hunter2" = 1\n+  "hunter2" = 2\n }'),
        ("a.sql", "-CREATE ROLE hunter2;\n+CREATE ROLE hunter2 LOGIN;"),
        ("a.sh", "-if [ $a = hunter2 ]; then :; fi\n+if [ $b = hunter2 ]; then :; fi"),
        ("a.css", "-#hunter2 { top: 0 }\n+#hunter2 { top: 1px }"),
        ("a.xml", '-<a name="hunter2">1</a>\n+<a name="hunter2">2</a>'),
        ("a.html", '-<a id="hunter2">1</a>\n+<a id="hunter2">2</a>'),
        ("a.properties", "-hunter2=1\n+hunter2=2"),
        ("build.gradle", "-password 'hunter2'\n+password 'hunter2' // Old."),
        (".gitignore", "-hunter2\n+hunter2/"),
    ],
)
def test_a_name_that_is_file_content_leaves_as_a_digest(file, marked):
    found = names(file, marked)

    assert found
    assert "hunter2" not in "".join(found)


@pytest.mark.parametrize(
    "file",
    [
        *("dev-requirements.txt", "requirements-dev.txt", "test_requirements.txt", "Requirements.Dev.txt"),
        *("requirements.in", "api/requirements/base.txt", "requirements/ci.in", "constraints-3.12.txt"),
    ],
)
def test_the_kin_of_requirements_txt_name_a_package_as_it_does(file):
    marked = " alpha==1.0\n-beta==1.0\n+beta==2.0"

    assert names(file, marked) == names("requirements.txt", marked)


def test_prose_about_requirements_keeps_its_headings():
    marked = " Memory\n ======\n-Some\n+More"

    assert names("system-requirements.txt", marked) == names("a.rst", marked)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
@pytest.mark.parametrize("file", ["a.cs", "a.sql", "a.csproj", "a.properties", "a.sh"])
def test_utf_16_has_no_parts_since_git_merges_it_as_binary(file, encoding):
    content = b"\n".join(unmarked(file)[0]).decode().encode(encoding)

    assert touched_in(file, content, [respelled(lines_of(content), 2)]) == {}


def test_a_grammar_is_imported_only_to_parse_one_of_its_files():
    program = """
import sys
from workreg.checkout.git.diffs import Hunk
from workreg.checkout.symbols.languages import format_of, touched_in

def loaded():
    return [name for name in sys.modules if name.startswith("tree_sitter_") and "." not in name]

assert format_of("a.swift") and loaded() == []
assert touched_in("a.rb", b"def a; end", [Hunk(0, 1)]) and loaded() == ["tree_sitter_ruby"]
assert "workreg.checkout.symbols.languages.kotlin" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
