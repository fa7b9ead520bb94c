"""One meaning for a typed path, in `check`, `agent-comms` and the MCP tools."""

import json

import mcp
import pytest

from tests.support.git import Clone
from tests.support.users import WORKREG
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.typed_paths import resolve
from workreg_contracts.areas import Area
from workreg_contracts.matching import overlapping

FILES = [
    "README.md",
    "src/README.md",
    "src/auth.py",
    "src/a.b#c.go",
    "packages/web/src/i.ts",
    "apps/v1.2/x/y.go",
]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The working directory is `src`."""
    clone = Clone.init(tmp_path.resolve() / "project", *FILES)
    clone.git("remote", "add", "origin", "https://github.com/acme/api.git")
    (tmp_path / "link").symlink_to(clone.path)
    monkeypatch.chdir(clone.path / "src")
    monkeypatch.setenv("HOME", str(tmp_path))
    return clone


def meaning(*texts, **options):
    resolved = resolve(Checkout.at(), texts, **options)
    return [f"{area.kind} {area.value}" for area in resolved.areas], resolved.hints


def test_every_way_to_reach_a_file_gives_its_name_from_the_root(project, tmp_path):
    other = project.worktree("other")
    spellings = [
        *(
            "auth.py",
            "./auth.py",
            "../src/auth.py",
            "src/auth.py",
            "/src/auth.py",
            "src\\auth.py",
            " auth.py ",
        ),
        *(
            "auth.py:12",
            "auth.py:12:3",
            "src/auth.py#L3-L9",
            "~/project/src/auth.py",
            "../../other/src/auth.py",
        ),
        *(
            f"{root}/src/auth.py"
            for root in (project.path, tmp_path / "link", other.path, project.path.as_uri())
        ),
    ]

    assert {text: meaning(text) for text in spellings} == dict.fromkeys(spellings, (["path src/auth.py"], []))


@pytest.mark.parametrize(
    ("text", "areas", "hint"),
    [
        (".", ["directory src"], None),
        ("packages/web/", ["directory packages/web"], None),
        ("auth.py#Login.check", ["symbol src/auth.py#Login.check"], None),
        ("src/auth.py#login", ["symbol src/auth.py#login"], None),
        ("a.b#c.go", ["path src/a.b#c.go"], None),
        ("SRC/Auth.py", ["path SRC/Auth.py"], None),
        ("*.py", ["glob src/*.py"], None),
        ("*.ts", ["glob *.ts"], None),
        ("packages/*/src", ["glob packages/*/src"], None),
        ("apps/v*", ["glob apps/v*/"], None),
        ("./README.md", ["path src/README.md"], None),
        ("README.md", ["path src/README.md", "path README.md"], "both"),
        ("src/new.py", ["path src/new.py"], "matches nothing"),
        ("new.py", ["path src/new.py", "path new.py"], "matches nothing"),
        ("./i.ts", ["path src/i.ts"], "did you mean packages/web/src/i.ts?"),
        ("src/auth.py src/README.md", ["path src/auth.py src/README.md"], "several paths"),
        ("src/auth.py,src/README.md", ["path src/auth.py,src/README.md"], "several paths"),
        ("src/**/*.rs", ["glob src/**/*.rs"], "matches nothing"),
    ],
)
def test_what_a_name_means_in_a_subfolder(project, text, areas, hint):
    found, hints = meaning(text)

    assert found == areas
    assert [hint in each for each in hints] == ([True] if hint else [])


def test_what_is_outside_the_clone_is_not_taken_for_a_file_in_it(project, tmp_path):
    stranger = Clone.init(tmp_path / "stranger", "src/auth.py")
    texts = ["/etc/hostname", "../..", str(stranger.path / "src/auth.py"), "a\0b"]

    assert resolve(Checkout.at(), texts).outside == texts


@pytest.mark.parametrize(
    ("glob", "covered"),
    [
        ("packages/*/src", True),
        ("**/src", True),
        ("packages/{web,api}", True),
        ("packages/*", False),
        ("*/*.ts", False),
    ],
)
def test_a_glob_that_ends_in_a_plain_name_covers_what_is_beneath_it(glob, covered):
    assert bool(overlapping([Area("glob", glob)], [Area("path", "packages/web/src/a/i.ts")])) == covered


@pytest.mark.parametrize("home", [pytest.param("github", marks=pytest.mark.slow), "registry"])
async def test_a_claim_meets_what_check_would(request, org, new_user, project, home):
    more = request.getfixturevalue("discussions").environment if home == "github" else {}
    alice, bob = (new_user(org, name, AGENT_COMMS_LEDGER=home, **more) for name in ("alice", "bob"))
    folder, claim = project.path / "src", ("claim", "--context=a", "--intent=b", "--branch=theirs")
    paths = ("./auth.py#login", "a.b#c.go", "packages/*/src", "packages/web/", "*.py")

    await bob.comms(*claim, *(f"--path={path}" for path in paths), cwd=folder)

    [listed] = json.loads((await alice.comms("active-claims", "--json", "--path=a.b#c.go", cwd=folder)).out)
    assert listed["scope"]["paths"] == [
        "src/auth.py#login",
        "src/a.b?c.go",
        "packages/*/src",
        "packages/web/",
        "*.py",
    ]
    assert "outside the repository" in (await bob.comms(*claim, "--path=/etc/x", cwd=folder, status=1)).err
    server = mcp.StdioServerParameters(command=WORKREG, args=["mcp"], env=alice.environment, cwd=folder)
    async with mcp.Client(server) as client:
        arguments = {"context_id": "c", "intent": "d", "paths": [str(folder / "auth.py"), "./none.txt"]}
        answer = (await client.call_tool("claim", arguments)).content[0].text
    assert '"src/auth.py#login"' in answer and "./none.txt matches nothing" in answer


def test_a_numbered_file_is_new_unless_the_default_branch_has_it(project):
    project.commit("db/0042_users.sql")
    project.branch("work").commit("db/0043_orders.sql")

    areas = resolve(Checkout.at(), ["db/0042_users.sql", "db/0043_orders.sql", "db/0044_carts.sql"]).areas

    assert [area.change for area in areas] == ["edited", None, None]
