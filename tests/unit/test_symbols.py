"""Which symbols an edit touches. In the samples, a comment names what its line belongs to."""

import difflib
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workreg.git.diffs import Hunk
from workreg.symbols import excerpt
from workreg.symbols.formats import format_of, lines_of
from workreg.symbols.outline import Unreadable
from workreg.symbols.ranges import LineMapping

SAMPLES = {
    "a.go": """
        package a

        import (
            "fmt" // <imports>
        )

        const (
            Small = iota

            Large = 2 + // Large
                3
        )

        // Login is documented.
        // And more. Server.Login
        func (s *Server[T]) Login(name string) {
            raw := `

        func NotOne() {

        `
            fmt.Println(raw) // Server.Login
        }

        type Server[T any] struct {
            port int // Server
        }

        func TestLogin(t *testing.T) {
            var shared = 1 // TestLogin
            cases := []struct{ name string }{
                {
                    name: "an empty name",
                    want: 1, // TestLogin / an empty name
                },
            }
            t.Run("twice", func(t *testing.T) {
                check(cases) // TestLogin / twice
            })
        }
    """,
    "a.py": """
        import os
        import re  # <imports>
        import sys

        LIMITS = [
            1,  # LIMITS
        ]


        class Server:
            # Said of the class. Server

            @property
            @cached  # Server.port
            async def port(self):
                def inner():
                    return 1  # Server.port

                return inner

            class Options:
                def get(self):
                    x = 1  # Server.Options.get
                    return x


        if os.name == "nt":

            def only_here():
                x = 1  # only_here
                return x
    """,
    "a.ts": """
        import {
          a, // <imports>
        } from "a";

        export const handler = async () => {
          await a(); // handler
        };

        export default class Server {
          /** Said of login. */
          @logged() // Server.login
          async login() {}

          #secret() {
            return 1; // Server.#secret
          }
        }

        export interface Options {
          retry(
            times: number, // Options.retry
          ): void;
        }

        describe("login", () => {
          beforeEach(() => {
            reset(); // login / beforeEach
          });

          it.each([1])("refuses a wrong word", () => {
            expect(1); // login / refuses a wrong word
          });
        });
    """,
    "a.jsx": """
        const {
          a, // <imports>
        } = require("a");

        Server.prototype.login = function () {
          return <b>{a}</b>; // Server.login
        };

        module.exports = {
          start() {
            run(); // module.exports.start
          },
        };
    """,
    "a.rs": """
        use std::{
            fmt, // <imports>
        };

        #[derive(Debug)]
        struct Server<T> {
            port: T, // Server
        }

        impl<T> fmt::Display for crate::Server<T> {
            fn fmt(&self) {
                todo!() // Server.fmt
            }
        }

        #[cfg(test)]
        mod tests {
            #[test]
            #[ignore] // tests.logs_in
            fn logs_in() {}
        }
    """,
    "A.java": """
        package a;

        import a.A;
        import a.B; // <imports>
        import a.C;

        public class Server {
            static final int[] PORTS = {
                80, // Server.PORTS
            };

            Server() {
                start(); // Server.Server
            }

            enum Mode {
                FAST;

                @Override
                public String toString() {
                    return ""; // Server.Mode.toString
                }
            }
        }
    """,
}
DOCUMENTS = {
    "package.json": (
        '{\n  "name": "a",\n  "dependencies": {\n    "left": "1",\n    "mid": "1",\n    "right": "1"\n  }\n}',
        {1: "name", 4: "dependencies.mid"},
    ),
    "ci.yaml": (
        "on: push\njobs:\n  test:\n    steps:\n      - run: a\n      - run: b\n\n  'lint':\n    x: 1",
        {4: "jobs.test.steps", 8: "jobs.lint.x"},
    ),
    "Cargo.toml": ('top = 1\n\n[dependencies]\na = "1"\n"b" = [\n  1,\n]', {0: "top", 5: "dependencies.b"}),
    "go.mod": (
        "module a\n\ngo 1.22\n\nrequire (\n\tx.example/b v1.0.0 // indirect\n)\nreplace c => ../c",
        {2: "go", 5: "require x.example/b", 7: "replace c"},
    ),
    "go.sum": ("x.example/a v1 h1:x\nx.example/b v1 h1:y", {1: "x.example/b"}),
    "Cargo.lock": ('[[package]]\nname = "a"\nversion = "1"\n\n[[package]]\nname = "b"', {2: "a"}),
    "yarn.lock": ('"@scope/a@^1":\n  version "1"\n\nb@2:\n  version "2"', {1: "@scope/a", 4: "b"}),
    "requirements.txt": ("a==1\nb[c]>=2", {1: "b"}),
    "tox.ini": ("[tox]\nenvs = a\n[test]\ndeps =\n  a\n  b", {1: "tox.envs", 4: "test.deps"}),
    "README.md": (
        "Title\n=====\nfirst\n\n## Use ##\n```sh\n# no heading\n```\nlast\n# End\nx",
        {2: "Title", 8: "Title / Use", 10: "End"},
    ),
    "guide.rst": (
        "=====\nTitle\n=====\n\nUse\n---\nx\n\n----\n\ny\n\nMore\n----\nz",
        {10: "Title / Use", 14: "Title / More"},
    ),
}


def sample(file):
    return lines_of(
        (DOCUMENTS[file][0] if file in DOCUMENTS else textwrap.dedent(SAMPLES[file]).strip()).encode()
    )


def touched(file, lines, *hunks):
    return format_of(file).touched(lines, hunks)


def respelled(lines, number):
    return Hunk(number, number + 1, [lines[number] + b" "])


def names(file, marked):
    """`-` marks a line that goes, and `+` one that comes."""
    marked = textwrap.dedent(marked).strip("\n").encode().split(b"\n")
    old, new = ([line[1:] for line in marked if line[:1] != gone] for gone in (b"+", b"-"))
    changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    hunks = [Hunk(a, b, new[c:d]) for tag, a, b, c, d in changes if tag != "equal"]
    return {name.sent for name in touched(file, old, *hunks)}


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


@pytest.mark.parametrize(
    "marked", ["-def f(): pass\n+def f(: pass", "-def f(: pass\n+def f(): pass", "-a()\n+b()"]
)
def test_a_file_that_does_not_parse_or_defines_nothing_is_unreadable(marked):
    with pytest.raises(Unreadable):
        names("a.py", marked)


@pytest.mark.parametrize("file", [*SAMPLES, *DOCUMENTS])
def test_hunks_that_git_would_find_in_conflict_always_share_a_name(file):
    lines = sample(file)
    outline = format_of(file).outline(lines)
    hunks = [Hunk(a, b) for a in range(len(lines) + 1) for b in range(a, min(a + 3, len(lines)) + 1)]
    of = {hunk: set(outline.touched_by(hunk)) for hunk in hunks}

    meeting = [(a, b) for a in hunks for b in hunks if a.start <= b.end and b.start <= a.end]
    assert [(a, b) for a, b in meeting if not of[a] & of[b]] == []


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

    [(first, length)] = LineMapping(upstream).lines([mine])

    covered = new[first - 1 : first - 1 + length] if length else []
    assert [line for line in covered if line in old] == [
        line for line in old[mine.start : mine.end] if line in new
    ]
    if not any(hunk.start <= mine.end and mine.start <= hunk.end for hunk in upstream):
        assert (first - bool(length), length) == (
            new.index(old[start - 1]) + 1 if start else 0,
            mine.end - start,
        )
