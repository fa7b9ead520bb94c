"""What is broken between a branch and its target, before a rebase, after it, and once it is mended."""

import shutil
from functools import cache

import pytest

from tests.support.git import Clone
from tests.support.names import Project, change, clashes
from tests.unit.clients.checkout.names import test_name_clashes as cases
from tests.unit.clients.checkout.names.test_name_clashes import LANGUAGES
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.repository import changed_files
from workreg.checkout.names.breaks import Break
from workreg.checkout.names.reader import NameReader
from workreg.checkout.symbols.reader import CommitSpan
from workreg_contracts.reasons import BROKEN_NAME, DEFINED_TWICE, MISSING_METHOD, SAME_NUMBER
from workreg_contracts.views import HostPolicy

# A rebased branch does not show these: types of arguments are not known, and nothing uses the Go type.
NOT_SEEN_AFTER_A_REBASE = {("go", "a parameter's type"), ("go", "an interface")}
EVERY_CASE = [(language, case) for language, (_, own) in LANGUAGES.items() for case in own]
LIB = {"lib.py": "def old():\n    pass\n\n\ndef other():\n    pass\n"}
RENAME, USE = {"lib.py": ("old", "new")}, {"app.py": "from lib import old\n\nold()\n"}


@pytest.fixture(scope="module")
def project_in(tmp_path_factory):
    return cache(lambda language: Project(tmp_path_factory.mktemp(language), LANGUAGES[language][0]))


def diverged(clone, mine, *theirs):
    """Leaves the clone on a branch that has my change, while main has gained theirs."""
    clone.git("branch", "work")
    for edits in theirs:
        change(clone, edits).commit()
    clone.git("checkout", "-q", "work")
    change(clone, mine).commit()
    return clone


def broken(clone, policy=None):
    found = NameReader(clone.path).of_snapshot(Checkout.at(clone.path).snapshot(), policy or HostPolicy())
    assert not found.notes
    return list(found.broken)


def broken_in_ci(clone):
    """Reads the commits alone, so that neither the worktree nor a reflog can help."""
    head, target = clone.git("rev-parse", "work", "main").split()
    base = clone.git("merge-base", head, target)
    files = changed_files(clone.path, base, head)
    return list(NameReader(clone.path).read(files, CommitSpan(base, head), HostPolicy(), target).broken)


def told(breaks):
    return {(each.reason, each.name, each.is_mine_the_cause) for each in breaks}


@pytest.mark.parametrize(("language", "case"), EVERY_CASE)
def test_two_changes_break_each_other_as_in_the_registry(project_in, language, case):
    (mine, sent), (theirs, received) = map(project_in(language).names, LANGUAGES[language][1][case][:2])

    assert {(each.reason, each.file, each.their_file) for each in mine.breaks_with(theirs)} == {
        (each.reason, each.mine.area.file, each.theirs.area.file) for each in clashes(sent, received)
    }


@pytest.mark.parametrize("is_mine", [True, False])
@pytest.mark.parametrize(("language", "case"), EVERY_CASE)
def test_a_break_outlasts_a_rebase(project_in, tmp_path, language, case, is_mine):
    cause, need, clash = LANGUAGES[language][1][case]
    project, expected = project_in(language), set()
    if clash:
        how, name = clash.split()
        reason = {"removed": BROKEN_NAME, "extended": MISSING_METHOD, "added": DEFINED_TWICE}[how]
        expected = {(reason, "" if "/" in name else name, is_mine and how != "added")}
    project.clone.git("checkout", "-q", "main")
    clone = Clone(shutil.copytree(project.clone.path, tmp_path / "clone"))
    if cause == need:  # The commit would otherwise be the same on both sides.
        cause = cause | {"notes.txt": "more\n"}
    diverged(clone, *((cause, need) if is_mine else (need, cause)))
    assert told(broken_in_ci(clone)) == expected

    clone.git("rebase", "main")

    assert told(broken_in_ci(clone)) == (set() if (language, case) in NOT_SEEN_AFTER_A_REBASE else expected)


GO_CLAIM = {"store/memory.go": cases.GO_MEMORY + "\nvar _ Store = memory{}\n"}
APP = "src/main/java/app/App.java"
MENDS = {
    "a Go call": ("go", "a second parameter", {"cmd/main.go": ('""', '"", 1')}),
    "a Go name": ("go", "a constant", {"cmd/main.go": ("Limit", "Most")}),
    "a Go name twice": ("go", "one name in two files", {"store/b.go": ("clean", "tidy")}),
    "a Go interface": (
        "go",
        (cases.GO_NEW_METHOD, GO_CLAIM),
        {"store/memory.go": ("\nvar _", "func (memory) Drop() {}\n\nvar _")},
    ),
    "a Python name": ("python", "a renamed function", {"tests/test_shop.py": ("total", "amount")}),
    "a Python name put back": (
        "python",
        "a renamed function",
        cases.in_prices("class Cart", "total = amount\nclass Cart"),
    ),
    "a Python keyword": ("python", "a renamed keyword", {"tests/test_shop.py": ("tax", "vat")}),
    "a Python module": ("python", "a moved module", {"tests/test_shop.py": None}),
    "a Python import": ("python", "a dropped import", cases.in_prices("from abc", "import os\nfrom abc")),
    "a Python name twice": ("python", "one name twice", cases.in_prices("FEE = 2\n", "")),
    "a Python base": (
        "python",
        "an abstract method",
        {"tests/test_shop.py": ("...", "...\n    def close(self): ...")},
    ),
    "a Python parameter": (
        "python",
        (
            cases.in_prices("empty(self):", "empty(this):"),
            cases.in_prices("        pass", "        pass\n        self.owner"),
        ),
        cases.in_prices("pass\n        self.", "pass\n        this."),
    ),
    "a TypeScript name": ("scripts", "through an index", {"src/app.tsx": ("total", "sum")}),
    "a TypeScript call": ("scripts", "a required parameter", {"src/app.tsx": ("[]", "[], 1")}),
    "a TypeScript interface": ("scripts", "an interface", {"src/app.tsx": ("{ load", "{ save() {} load")}),
    "a Java method": ("java", "a renamed method", {APP: ("add", "put")}),
    "a Java class": ("java", "a class in another package", {APP: ("shop.Cart", "till.Cart")}),
    "a Java interface": ("java", "an interface", {APP: ("{ public", "{ public void save() { } public")}),
}


@pytest.mark.parametrize("is_mine", [True, False])
@pytest.mark.parametrize("mend", MENDS)
def test_a_break_lasts_through_a_merge_until_it_is_mended(tmp_path, mend, is_mine):
    language, case, edits = MENDS[mend]
    files, own = LANGUAGES[language]
    cause, need = own[case][:2] if isinstance(case, str) else case
    clone = diverged(Project(tmp_path, files).clone, *((cause, need) if is_mine else (need, cause)))
    before = broken(clone)

    clone.git("merge", "--no-edit", "main")

    assert before
    assert broken(clone) == before
    assert broken(change(clone, edits)) == []


def test_a_fresh_clone_finds_a_break_beneath_later_commits(tmp_path):
    later = [{"lib.py": ("other", f"other_{n}")} for n in range(5)]
    clone = diverged(Project(tmp_path / "first", LIB).clone, USE, RENAME, *later)
    clone.git("rebase", "main")
    clone.git("clone", "-q", "--bare", ".", tmp_path / "ci")

    assert broken_in_ci(Clone(tmp_path / "ci")) == [Break(BROKEN_NAME, "old", "app.py", "lib.py", False)]


@pytest.mark.parametrize(("mine", "theirs"), [(USE, RENAME), (RENAME, USE)])
def test_a_break_in_uncommitted_work_outlasts_a_rebase(tmp_path, mine, theirs):
    clone = change(diverged(Project(tmp_path, LIB).clone, {"notes.txt": ""}, theirs), mine)
    before = broken(clone)

    clone.git("rebase", "--autostash", "main")

    assert [each.name for each in before] == ["old"]
    assert broken(clone) == before


NO_BREAKS = {
    "a name that is not written yet": ([RENAME], {"app.py": "from lib import later\n"}),
    "a fault of the target": ([USE, RENAME], {"app.py": ("old()", "old()\nprint(1)")}),
    "a fault of the target that is moved": ([USE, RENAME], {"app.py": None, "main.py": USE["app.py"]}),
    "a name that is now the built-in one": (
        [{"lib.py": ("old", "anext")}, {"lib.py": ("anext", "old")}],
        {"lib.py": ("other():", "other():\n    anext(1)")},
    ),
    "a module that is now generated": ([{"lib.py": None, ".gitignore": "lib.py\n"}], USE),
    "a rename with its uses": ([USE], RENAME | {"app.py": ("old", "new")}),
    "half a rename of what came with its use": (
        [{"lib.py": ("other", "more"), "app.py": "from lib import more\n"}],
        {"lib.py": ("more", "most")},
    ),
    "a property's setter": (
        [{"lib.py": ("def other", "@property\ndef size")}],
        {"lib.py": ("def size():", "def size(): ...\n@size.setter\ndef size():")},
    ),
}


@pytest.mark.parametrize("case", NO_BREAKS)
def test_what_is_no_break(tmp_path, case):
    history, mine = NO_BREAKS[case]
    clone = Project(tmp_path, LIB).clone
    for edits in history:
        change(clone, edits).commit()

    assert broken(diverged(clone, mine)) == []


@pytest.mark.parametrize("branch", ["main", "work"])
def test_a_rename_in_progress_is_no_break(tmp_path, branch):
    clone = Project(tmp_path, LIB).clone
    change(clone, USE).commit()
    clone.git("checkout", "-q", "-B", branch)

    assert broken(change(clone, RENAME)) == []


def test_unpushed_commits_of_the_target_do_not_clash_with_themselves(tmp_path):
    clone = Project(tmp_path / "origin", LIB).clone
    clone.git("clone", "-q", ".", tmp_path / "clone")
    clone = Clone(tmp_path / "clone")
    change(clone, {"lib.py": ("def other", "LIMIT = 1\ndef other")}).commit()

    assert broken(change(clone, {"lib.py": ("= 1", "= 2")})) == []


def test_a_squashed_parent_does_not_clash_with_its_child(tmp_path):
    clone = diverged(Project(tmp_path, LIB).clone, USE, USE | {"notes.txt": ""})
    parent, head = clone.git("rev-parse", "HEAD"), change(clone, RENAME | {"app.py": ("old", "new")}).commit()
    reader, span = NameReader(tmp_path), CommitSpan(parent, head)

    assert not reader.read(["app.py", "lib.py"], span, HostPolicy(), clone.git("rev-parse", "main")).broken


def test_a_member_whose_name_is_put_in_quotes_is_still_there(tmp_path):
    project = Project(tmp_path, cases.SCRIPTS)
    clone = diverged(
        project.clone, cases.in_cart("empty", '"empty"'), cases.typescript("new Cart().empty();")
    )

    assert broken(clone) == []


def test_a_sensitive_file_is_not_looked_into(tmp_path):
    clone, policy = (
        diverged(Project(tmp_path, LIB).clone, RENAME, USE),
        HostPolicy(sensitive_paths=("app.py",)),
    )
    assert broken(clone, policy) == []

    clone.git("rebase", "main")

    assert broken(clone)
    assert broken(clone, policy) == []


FIRST = {"db/0001_start.sql": "1\n"}


@pytest.mark.parametrize(
    ("mine", "theirs", "number"),
    [
        ("db/0002_users.sql", "db/0002_orders.sql", "0002"),
        ("db/0002_users/up.sql", "db/0002_orders/up.sql", "0002"),
        ("db/V2__users.sql", "db/V2__orders.sql", "2"),
        ("db/0002_users.down.sql", "db/0002_users.up.sql", None),
        ("db/0003_users.sql", "db/0002_orders.sql", None),
        ("db/0002_users.sql", "other/0002_orders.sql", None),
        ("db/0001_start.sql", "db/0001_orders.sql", None),
    ],
)
def test_a_number_is_taken_until_the_file_is_renumbered(tmp_path, mine, theirs, number):
    project = Project(tmp_path, FIRST)
    expected = [Break(SAME_NUMBER, number, mine, theirs, False)] if number else []
    assert project.names({mine: "a\n"})[0].breaks_with(project.names({theirs: "b\n"})[0]) == expected
    project.clone.git("checkout", "-q", "main")
    clone = diverged(project.clone, {mine: "a\n"}, {theirs: "b\n"})
    assert broken(clone) == expected

    clone.git("rebase", "main")

    assert broken(clone) == broken_in_ci(clone) == expected
    assert broken(change(clone, {mine: None, "db/0009_users.sql": "a\n"})) == []


def test_a_numbered_file_that_is_retitled_takes_no_number(tmp_path):
    clone = Project(tmp_path, FIRST).clone
    change(clone, {"db/0002_a.sql": "a\n", "db/0002_b.sql": "b\n"}).commit()

    assert broken(diverged(clone, {"db/0002_a.sql": None, "db/0002_c.sql": "a\n"})) == []
