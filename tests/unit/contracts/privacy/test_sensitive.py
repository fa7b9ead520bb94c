import fnmatch
import gzip
import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import cases
from workreg_contracts.areas import Area
from workreg_contracts.privacy import sensitive
from workreg_contracts.privacy.sensitive import SensitivePaths

CASES = cases("sensitive-paths")
PATHS = SensitivePaths()
PLAIN_SECRETS = CASES["drop"][: CASES["drop"].index(".ENV")]
LOOKALIKES = {
    **dict(zip("aceijopsxy", "\u0430\u0441\u0435\u0456\u0458\u043e\u0440\u0455\u0445\u0443", strict=True)),
    **dict(zip("AEKMNPTY", "\u0391\u0415\u041a\u041c\u039d\u0420\u0422\u03a5", strict=True)),
    "v": "\u03bd",
    "l": "\u2113",
    "d": "\u0501",
    "I": "\u0406",
    "1": "\u05d5",
    ".": "\u2024",
    "/": "\u2215",
    "m": "\u217f",
    "f": "\u017f",
    "_": "\u07fa",
    "-": "\u2010",
    "0": "\u0966",
}


def is_secret(value, kind="path"):
    return PATHS.secret_in(Area(kind, value)) is not None


def at(draw, text, change):
    """Changes a drawn set of the characters."""
    chosen = draw(st.sets(st.integers(0, len(text) - 1), min_size=1, max_size=6))
    return "".join(change(char) if n in chosen else char for n, char in enumerate(text))


@st.composite
def disguised(draw):
    """The path is reshaped first; the disguises of its characters then stack in any order."""
    text = draw(st.sampled_from(PLAIN_SECRETS))
    text = text.replace("/", draw(st.sampled_from(["/", "//", "\\", "/./", "/x/../"])))
    text = draw(st.sampled_from(["", "./", "a/b/", "a/../", "../", "C:\\"])) + text
    text += draw(st.sampled_from(["", ".", " ", ". .", "::$DATA", ":a.txt", ":x:$DATA", "/", "/.", "/x/.."]))
    invisible = st.sampled_from("\u200b\u200d\u00ad\ufeff\u2060\ufe0f\u202e\U000e0041\u034f")
    disguises = [
        lambda char: char.swapcase() if len(char.swapcase()) == 1 and char != "\u017f" else char,
        lambda char: LOOKALIKES.get(char, char),
        lambda char: chr(ord(char) + 0xFEE0) if "!" <= char <= "~" else char,
        lambda char: char + draw(invisible),
        lambda char: "".join(f"%{byte:02x}" for byte in char.encode()),
    ]
    for disguise in draw(st.lists(st.sampled_from(disguises), max_size=6)):
        text = at(draw, text, disguise)
    return text


@pytest.mark.parametrize("kind", ["path", "directory", "glob", "symbol", "service"])
def test_the_cases_hold_for_every_kind(kind):
    suffix = "#Name" if kind == "symbol" else ""

    assert [path for path in CASES["drop"] if not is_secret(path + suffix, kind)] == []
    assert [path for path in CASES["keep"] if is_secret(path + suffix, kind)] == []


@settings(max_examples=1000)
@given(disguised(), st.sampled_from(["path", "directory", "glob"]))
def test_no_disguise_lets_a_secret_through(path, kind):
    assert is_secret(path, kind)


@pytest.mark.parametrize(
    ("kind", "value", "secret"),
    [
        ("symbol", "tls/server.go#Server.key", False),
        ("symbol", "config.py#settings.env", False),
        ("symbol", "a.b#c/.env#KEY", True),
        ("path", "server.pem#x", True),
        ("path", "a:b.pem", True),
        ("path", ".env.a%2Fb", True),
        ("path", "ID_RSA", True),
        ("path", "SERVER.PEM", True),
        ("path", "a.\u338eey", False),
        ("path", "ku\u0184econ\ufb01g", True),
        ("path", "%" + "25" * 40 + "2Eenv", True),
        ("path", "docs/50%25%20off.md", False),
        ("glob", "**/*.pem", True),
        ("glob", "config/{app.yaml,.env}", True),
        ("glob", "tls/server.pem*", True),
        ("glob", "secrets/**", True),
        ("glob", "secrets/**/*.{go,py}", False),
        ("glob", "**", False),
    ],
)
def test_edges(kind, value, secret):
    assert is_secret(value, kind) == secret


def test_disguises_of_one_secret_fold_to_one_path():
    spellings = ["deploy/prod.env", "DEPLOY\\x\\..\\pr\u043ed%2Eenv::$DATA", "./deploy//prod.env. "]

    assert {PATHS.secret_in(Area("path", spelling)) for spelling in spellings} == {"deploy/prod.env"}


def test_an_organisations_patterns_are_folded_as_the_paths_are():
    paths = SensitivePaths(["*.Mobileprovision", "ops/prod/**", "caf\u00e9/", "board/{minutes,pay}-????.md"])

    def dropped(path):
        return paths.secret_in(Area("path", path)) is not None

    assert dropped("ios/App.M\u041eBILEPROVISION") and dropped("ops\\PROD\\a\\b.tf") and dropped("ops/prod")
    assert dropped("x/cafe\u0301/menu") and dropped("board/pay-m026.md") and dropped(".env")
    assert not any(
        map(dropped, ["ops/production/a.tf", "vendor/ops/prod/a.tf", "board/pay-26.md", "cafe/menu"])
    )


@pytest.mark.parametrize(
    ("pattern", "caught", "spared"),
    [
        ("[Pp]rivate/**", ["private/a.md", "Private/b/c", "[Pp]rivate/a"], ["src/private/a", "xrivate/a"]),
        ("*.[oa]", ["lib/x.o", "y.a"], ["x.c"]),
        ("dump-20[0-9][0-9].sql", ["db/dump-2019.sql"], ["dump-20ab.sql"]),
        ("notes[!x].md", ["notes1.md"], ["notes.md"]),
        ("app/[id]/token.ts", ["app/[id]/token.ts"], ["app/x/token.ts"]),
        (r"pay\ roll/", ["hr/pay roll/may.csv"], ["hr/payroll/may.csv"]),
        (r"\#draft#", ["a/#draft#"], ["a/draft"]),
        (r"ops\prod", ["ops/prod/a.tf"], ["ops/test/a.tf"]),
    ],
)
def test_a_pattern_from_a_gitignore_protects_what_it_would_ignore(pattern, caught, spared):
    paths = SensitivePaths([pattern])

    assert [path for path in caught + spared if paths.secret_in(Area("path", path))] == caught


@pytest.mark.parametrize(
    ("area", "is_code"),
    [
        *((Area("path", file), True) for file in ("a/credentials.py", "CredentialsForm.tsx", "v/secrets.go")),
        (Area("symbol", "secrets/credentials.py#load"), True),
        *((Area("path", file), False) for file in ("credentials", "credentials.json", "secrets.yaml")),
        *((Area("path", file), False) for file in (".aws/credentials.py", ".env.py", "own/secrets.go")),
        (Area("path", "secrets.yaml:x.py"), False),
        (Area("glob", "credentials*.py"), False),
    ],
)
def test_source_code_is_told_from_a_secret_of_the_same_name(area, is_code):
    paths = SensitivePaths(["own/"])

    assert paths.secret_in(area) is not None
    assert paths.is_only_source_code(area) == is_code


def matches_a_pattern(path):
    *directories, name = path.lower().split("/")
    return (
        any(fnmatch.fnmatchcase(name, pattern) for pattern in (*sensitive.FILE_NAMES, *sensitive.BROAD_NAMES))
        or bool({*directories, name} & set(sensitive.DIRECTORIES))
        or (
            bool(set(directories) & set(sensitive.CODE_DIRECTORIES))
            and not name.endswith(sensitive.SOURCE_CODE)
        )
    )


WORDS = (
    "src env environment key keys secret secrets pem git github id service account aws test tf v1 lib kube"
)


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(WORDS.split()) | st.sampled_from([*"//._-", ".py", ".json"]), min_size=1))
def test_an_ordinary_path_is_dropped_only_if_it_matches_a_pattern(pieces):
    path = "/".join(part.rstrip(".") or "x" for part in "".join(pieces).split("/"))

    assert is_secret(path) == matches_a_pattern(path)


@pytest.mark.skipif(
    "WORKREG_TEST_MERGES" not in os.environ, reason="WORKREG_TEST_MERGES names no folder of merges"
)
def test_a_real_path_is_dropped_only_if_it_matches_a_pattern():
    paths = set()
    for file in Path(os.environ["WORKREG_TEST_MERGES"]).glob("*.jsonl.gz"):
        with gzip.open(file) as lines:
            paths.update(
                path for pair in map(json.loads, lines) for side in "ab" for path in pair[side]["paths"]
            )

    assert paths
    assert [path for path in paths if is_secret(path) != matches_a_pattern(path)] == []
