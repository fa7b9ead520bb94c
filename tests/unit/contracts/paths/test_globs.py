import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.model import glob_regex
from workreg_contracts.areas import Area, parse
from workreg_contracts.paths.globs import expand_braces

NAMES = ["".join(letters) for length in range(1, 7) for letters in itertools.product("ab", repeat=length)]
PATHS = ["/".join(parts) for depth in range(1, 7) for parts in itertools.product("ab", repeat=depth)]
one_segment = st.text("ab*?", min_size=1, max_size=3).filter(lambda text: "**" not in text)
segments = st.lists(st.sampled_from(["a", "b", "*", "**"]), min_size=2, max_size=3).map("/".join)


def pattern(glob):
    """A glob that ends in a plain name has a second pattern, for what is beneath that name."""
    return parse(Area("glob", glob)).patterns[0]


@pytest.mark.parametrize(
    ("text", "expansions"),
    [
        ("a.{ts,tsx}", ["a.ts", "a.tsx"]),
        ("{a,b}/{c,d}", ["a/c", "a/d", "b/c", "b/d"]),
        ("{a,b{c,d}}e", ["ae", "bce", "bde"]),
        ("a{,.min}.js", ["a.js", "a.min.js"]),
        ("{{cookiecutter.name}}/*", ["{{cookiecutter.name}}/*"]),
        ("{a,b", ["{a,b"]),
        ("a,b}{x{1,2}}", ["a,b}{x1}", "a,b}{x2}"]),
    ],
)
def test_braces_expand(text, expansions):
    assert expand_braces(text) == expansions


@settings(max_examples=400)
@given(one_segment, one_segment)
def test_segments_intersect_exactly_when_some_name_matches_both(left, right):
    a, b = glob_regex(f"d/{left}"), glob_regex(f"d/{right}")

    some_name = any(a.fullmatch(f"d/{name}") and b.fullmatch(f"d/{name}") for name in NAMES)

    assert pattern(f"d/{left}").intersects(pattern(f"d/{right}")) == some_name


@settings(max_examples=400)
@given(segments, segments)
def test_globs_intersect_exactly_when_some_path_matches_both(left, right):
    a, b = glob_regex(left), glob_regex(right)

    assert pattern(left).intersects(pattern(right)) == any(a.fullmatch(p) and b.fullmatch(p) for p in PATHS)


@settings(max_examples=200)
@given(st.lists(one_segment | st.just("**"), min_size=1, max_size=5).map("/".join))
def test_a_glob_matches_the_paths_that_its_regex_does(glob):
    paths = [*PATHS[:62], *NAMES[:14], "ab/ba", "aab/b/abb"]

    matched = [path for path in paths if pattern(glob).matches(tuple(path.split("/")))]

    assert matched == list(filter(glob_regex(glob).fullmatch, paths))


def test_awkward_patterns_do_not_backtrack():
    stars, deep = pattern("d/" + "*a" * 400 + "b"), pattern("**/a/" * 150 + "b")

    assert not stars.matches(("d", "a" * 1000))
    assert not stars.intersects(pattern("d/" + "?" * 1000 + "c"))
    assert not deep.matches(("a",) * 500)
    assert not deep.intersects(pattern("**/c/" * 150 + "?"))
    assert deep.intersects(pattern("**/c/" * 150 + "?/?"))


def test_a_star_in_a_file_name_is_only_a_star():
    assert not pattern("d/a.py").matches(("d", "*.py"))
    assert not pattern("d/x/a.py").matches(("d", "**", "a.py"))
