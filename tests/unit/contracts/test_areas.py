import pytest

from workreg_contracts.areas import Area, parse, split_symbol


@pytest.mark.parametrize(
    ("value", "file", "name"),
    [
        ("auth/login.go#Server.Login", "auth/login.go", "Server.Login"),
        ("C#/App.cs#Main", "C#/App.cs", "Main"),
        ("a.js#Widget.#count", "a.js", "Widget.#count"),
        ("notes/#1.md#abc", "notes/#1.md", "abc"),
        ("Makefile#all", "Makefile", "all"),
        ("a.py#<imports>", "a.py", "<imports>"),
    ],
)
def test_a_symbol_splits_at_the_mark_that_ends_its_file(value, file, name):
    assert split_symbol(value) == (file, name)


@pytest.mark.parametrize(
    ("kind", "value", "observed", "meant", "place"),
    [
        ("path", "a/*.py", False, "glob", ("a",)),
        ("path", "a/*.py", True, "path", ("a", "*.py")),
        ("path", "what?.md", False, "path", ("what?.md",)),
        ("path", ".", False, "directory", ()),
        ("directory", "packages/*/src", False, "glob", ("packages",)),
        ("glob", "src/{a,b}/x/**", False, "glob", ("src",)),
        ("glob", "SRC\\web\\", False, "glob", ("src", "web")),
        ("glob", "Makefile", False, "glob", ()),
    ],
)
def test_what_an_area_means(kind, value, observed, meant, place):
    meaning = parse(Area(kind, value), observed=observed)

    assert (meaning.kind, meaning.place) == (meant, place)
