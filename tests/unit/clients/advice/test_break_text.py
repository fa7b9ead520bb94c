"""What is said of a break: between two sides, against the target, after a rebase, and across machines."""

from types import SimpleNamespace

import pytest

from tests.support.names import Project, clashes
from tests.unit.clients.checkout.names import test_name_clashes as cases
from tests.unit.clients.checkout.names.test_breaks import broken_in_ci, diverged
from workreg.advice.break_text import mend, what_breaks
from workreg.advice.text import quoted
from workreg.findings.merges import Trial
from workreg.findings.verdict import Finding
from workreg_contracts import reasons
from workreg_contracts.views import SharedArea, ShownArea

ECHO = "def echo(message, file=None):\n    print(message, file=file, flush=True)\n"
FILES = {
    "utils.py": f"import os\n\n\n{ECHO}\n\ndef other():\n    pass\n",
    "cli.py": "def main():\n    pass\n",
}
CALL = {"cli.py": "from utils import echo\n\n\ndef main():\n    echo('a', file=None)\n"}
RENAME = {"utils.py": ("echo", "emit")}
FATES = {
    "renamed": (RENAME, 'renames "echo" to "emit" in "utils.py"', 'rename the call to "emit"'),
    "renamed, edited and put elsewhere": (
        {
            "utils.py": "def other():\n    pass\n\n\n"
            + ECHO.replace("echo", "emit").replace("=True", "=True, end='')#")
        },
        'renames "echo" to "emit" in "utils.py"',
        'rename the call to "emit"',
    ),
    "replaced by something else": (
        {"utils.py": (ECHO, "def home(user):\n    return os.path.expanduser(user)\n")},
        'removes "echo" from "utils.py"',
        'stop using "echo"',
    ),
    "moved": (
        {"utils.py": (ECHO, ""), "term.py": ECHO},
        'moves "echo" from "utils.py" to "term.py"',
        'import "echo" from "term.py"',
    ),
    "a new parameter": (
        {"utils.py": ("(message, file=None", "(message, color, file=None")},
        'makes "echo" in "utils.py" require "color"',
        'pass "color" to "echo"',
    ),
    "a renamed parameter": (
        {"utils.py": ("file=None", "stream=None")},
        'renames the parameter "file" of "echo" to "stream" in "utils.py"',
        'pass "stream" in place of "file"',
    ),
    "a dropped parameter": (
        {"utils.py": (", file=None", "")},
        'drops the parameter "file" of "echo" in "utils.py"',
        'call "echo" without "file"',
    ),
}


def words(finding):
    return what_breaks(finding, '"them"', quoted), mend(finding, quoted)


def of(breaks):
    return words(Finding("break", "high", trial=Trial(breaks=breaks)))


def between(project, mine, theirs):
    return project.names(mine)[0].breaks_with(project.names(theirs)[0])


@pytest.mark.parametrize("is_mine", [False, True])
@pytest.mark.parametrize("fate", FATES)
def test_a_break_says_what_became_of_the_name_until_after_a_rebase(tmp_path, fate, is_mine):
    (cause, done, step), project = FATES[fate], Project(tmp_path, FILES)
    sides, expected = (CALL, cause), (f'"them" {done}, and this work begins to use it at "cli.py:5"', step)
    if is_mine:
        sides = cause, CALL
        expected = f'this work {done}, and "them" begins to use it at "cli.py:5"', "update their new use too"

    assert of(between(project, *sides)) == expected
    project.clone.git("checkout", "-q", "main")
    assert of(broken_in_ci(diverged(project.clone, *sides))) == expected
    project.clone.git("rebase", "main")
    assert of(broken_in_ci(project.clone)) == expected


@pytest.mark.parametrize(
    ("language", "case", "expected"),
    [
        ("go", "a constant", 'renames "Limit" to "Most"'),
        ("go", "a field", 'renames "Options.Size" to "Length"'),
        ("go", "a method of a result", 'renames "Reader.Close" to "Stop"'),
        ("go", "a second parameter", 'changes the number of parameters of "NewReader" to 2'),
        ("go", "a parameter's type", 'changes the signature of "NewReader"'),
        (
            "go",
            "a deleted package",
            'removes "other/other.go", and this work begins to use it at "cmd/main.go:3"',
        ),
        ("go", "an interface", 'adds "Drop" to "Store" in "store/store.go", and this work implements it in'),
        ("python", "a method", 'renames "Cart.empty" to "clear"'),
        ("python", "a moved module", 'moves "src/shop/stock.py" to "src/shop/store.py"'),
        ("python", "a dropped import", 'drops the import of "os"'),
        ("python", "one name twice", 'defines "FEE" too'),
        ("scripts", "through an index", 'renames "total" to "sum"'),
        ("scripts", "no longer exported", 'makes "total" private'),
        ("scripts", "a method made private", 'makes "Cart.empty" private'),
        ("java", "a renamed method", 'renames "Cart.add" to "put"'),
        ("java", "a class in another package", 'to "src/main/java/till/Cart.java"'),
    ],
)
def test_each_language_has_its_fates(tmp_path, language, case, expected):
    files, own = cases.LANGUAGES[language]
    cause, need, _ = own[case]
    assert expected in of(between(Project(tmp_path, files), need, cause))[0]


def test_a_java_class_is_renamed_with_its_file(tmp_path):
    rename = {
        cases.CART: None,
        "src/main/java/shop/Basket.java": cases.JAVA[cases.CART].replace("Cart", "Basket"),
    }
    assert of(between(Project(tmp_path, cases.JAVA), cases.ADDING, rename))[1] == 'rename the use to "Basket"'


def test_a_file_that_is_rewritten_whole_is_not_searched_for_renames(tmp_path):
    old, new = ("".join(f"{prefix}{n} = {n}\n" for n in range(300)) for prefix in "AB")
    project = Project(tmp_path, {"lib.py": old})
    assert (
        of(between(project, {"app.py": "from lib import A7\n"}, {"lib.py": new}))[1]
        == 'update the use of "A7"'
    )


def test_the_new_one_of_several_uses_is_named_and_its_line_is_no_news(tmp_path):
    project = Project(tmp_path, FILES | CALL)
    near, far = (
        between(
            project,
            {"cli.py": CALL["cli.py"] + f"{gap}    echo('b')\n"},
            RENAME | {"cli.py": ("echo", "emit")},
        )
        for gap in ("", "\n\n")
    )

    assert (
        of(near)[0]
        == '"them" renames "echo" to "emit" in "utils.py", and this work begins to use it at "cli.py:6"'
    )
    assert '"cli.py:8"' in of(far)[0]
    assert set(near) == set(far)


@pytest.mark.parametrize("is_mine", [False, True])
@pytest.mark.parametrize("call", ["echo(2)", "pkg.echo(2)"])
def test_an_import_that_is_renamed_along_is_not_called_dropped(tmp_path, call, is_mine):
    cli = "import pkg\nfrom .utils import echo\n\necho(1)\n\n\ndef main():\n    pass\n"
    files = {"pkg/utils.py": ECHO, "pkg/cli.py": cli, "pkg/__init__.py": "from .utils import echo as echo\n"}
    sides = [{"pkg/cli.py": ("pass", call)}, dict.fromkeys(files, ("echo", "emit"))]
    clone = diverged(Project(tmp_path, files).clone, *(sides[::-1] if is_mine else sides))
    before = of(broken_in_ci(clone))

    clone.git("rebase", "main")

    cause, user = ("this work", '"them"') if is_mine else ('"them"', "this work")
    use = f'{user} begins to use it at "pkg/cli.py:8"'
    assert before[0] == f'{cause} renames "echo" to "emit" in "pkg/utils.py", and {use}'
    assert of(broken_in_ci(clone)) == before


def test_across_machines_each_side_adds_what_it_knows(tmp_path):
    project = Project(tmp_path, FILES)
    (renamer, removed), (caller, used) = project.names(RENAME), project.names(CALL)
    clash = clashes(removed, used)[0]
    defined, use = (ShownArea(each.area.kind, each.area.value) for each in (clash.mine, clash.theirs))

    def seen_by(names, mine, theirs, defined_in=defined.value):
        area = SharedArea(mine, theirs, "dependency", "high", clash.reason, defined_in=defined_in)
        return words(Finding("break", "high", SimpleNamespace(names=names), areas=[area]))

    assert seen_by(renamer, defined, use) == (
        'this work renames "echo" to "emit" in "utils.py", and "them" begins to use it in "cli.py"',
        "update their new use too",
    )
    assert seen_by(caller, use, defined) == (
        '"them" removes or changes "echo" in "utils.py", and this work begins to use it at "cli.py:5"',
        'update the use of "echo"',
    )
    assert seen_by(None, use, defined, None)[0].endswith('begins to use, in "cli.py" and "utils.py"')
    assert seen_by(None, use, defined)[0].startswith('"them" removes or changes a name in "utils.py"')


def test_a_number_comes_with_the_next_free_one():
    files = ShownArea("path", "db/0004_x.py"), ShownArea("path", "db/0004_y.py")
    area = SharedArea(*files, "directory", "medium", reasons.SAME_NUMBER, next_number="0005")

    assert words(Finding("break", "medium", areas=[area])) == (
        '"them" takes the number of "db/0004_x.py" for "db/0004_y.py"',
        'renumber "db/0004_x.py" to "0005"',
    )
