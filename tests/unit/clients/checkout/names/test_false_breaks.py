"""What looks broken between a branch and its target and is not, beside its nearest true break."""

import pytest

from tests.support.names import Project, change
from tests.unit.clients.checkout.names.test_breaks import LIB, RENAME, USE, broken, broken_in_ci, diverged
from workreg.checkout.names.reader import NameReader
from workreg.checkout.symbols.reader import CommitSpan
from workreg_contracts.views import HostPolicy

LIBS = {
    "py": LIB["lib.py"],
    "js": "exports.old = () => 1;\nexports.other = () => 2;\n",
    "ts": "export function old() {}\nexport function other() {}\n",
}
IMPORTS = {
    "py": "import lib\n",
    "js": 'const lib = require("./lib");\n',
    "ts": 'import * as lib from "./lib";\n',
}
GUARDED = [
    ("py", "try:\n    from lib import new\nexcept ImportError:\n    from lib import old as new"),
    ("py", "try:\n    from lib import old\nexcept:\n    pass"),
    ("py", "try:\n    lib.new()\nexcept (KeyError, AttributeError):\n    lib.old()"),
    ("py", "def f():\n    if hasattr(lib, 'old'):\n        lib.old()"),
    ("py", "def f():\n    if hasattr(lib, 'new'):\n        return lib.new()\n    return lib.old()"),
    ("py", "HAS = hasattr(lib, 'old')\ndef f():\n    return lib.old() if HAS else 0"),
    ("py", "f = getattr(lib, 'new', None) or lib.old"),
    ("py", "with pytest.raises(AttributeError):\n    lib.old()"),
    ("py", "with contextlib.suppress(ImportError):\n    from lib import old"),
    ("py", "case.assertRaises(AttributeError, lambda: lib.old())"),
    ("py", "if TYPE_CHECKING:\n    from lib import old"),
    ("py", "if lib.__version__ >= '2':\n    pass\nelse:\n    lib.old()"),
    ("js", 'if (typeof lib.old === "function") lib.old();'),
    ("js", 'const { old } = require("./lib");\nif (typeof old === "function") old();'),
    ("js", 'function f() { return "old" in lib ? lib.old() : 0; }'),
    ("js", "lib.old?.();"),
    ("js", "if (lib.old) lib.old();"),
    ("js", "(lib.new ?? lib.old)();"),
    ("ts", 'if ("old" in lib) lib.old();'),
    ("ts", "// @ts-expect-error\nlib.old();"),
    ("ts", '// @ts-ignore\nimport { old } from "./lib";'),
]
UNGUARDED = [
    ("py", "try:\n    lib.old()\nexcept ImportError:\n    pass"),
    ("py", "try:\n    pass\nexcept AttributeError:\n    pass\nelse:\n    lib.old()"),
    ("py", "with pytest.raises(ValueError):\n    lib.old()"),
    ("py", "def f():\n    return hasattr(lib, 'old')\ndef g():\n    lib.old()"),
    ("py", "if hasattr(thing, 'old'):\n    lib.old()"),
    ("js", "if (lib.other) lib.old();"),
    ("js", "lib.old()?.size;"),
    ("ts", "lib.old?.();"),
    ("ts", "// @ts-expect-error\nfunction f(a) {\n  lib.old();\n}"),
]


@pytest.mark.parametrize(("extension", "code"), GUARDED + UNGUARDED)
def test_a_guarded_use_is_no_break(tmp_path, extension, code):
    lib, expected = f"lib.{extension}", ["old"] * ((extension, code) in UNGUARDED)
    use = {f"app.{extension}": f"{IMPORTS[extension]}{code}\n"}
    clone = diverged(Project(tmp_path, {lib: LIBS[extension]}).clone, use, {lib: ("old", "new")})
    assert [each.name for each in broken_in_ci(clone)] == expected

    clone.git("rebase", "main")

    assert [each.name for each in broken_in_ci(clone)] == expected


@pytest.mark.parametrize("ending", ["catch", "finally"])
def test_a_module_whose_absence_is_caught_is_no_break(tmp_path, ending):
    use = {"app.js": f'try {{ require("./lib"); }} {ending} {{}}\n'}
    clone = diverged(Project(tmp_path, {"lib.js": LIBS["js"]}).clone, use, {"lib.js": None})

    assert bool(broken(clone)) == (ending == "finally")


def migration(name, *after):
    return {f"app/migrations/{name}.py": f"dependencies = {[('app', each) for each in after]}\n"}


@pytest.mark.parametrize("last", ["0002_theirs", "0003_more"])
def test_a_merge_migration_mends_a_shared_number_until_the_target_adds_another(tmp_path, last):
    theirs = migration("0002_theirs", "0001_start") | migration(last, "0001_start")
    clone = Project(tmp_path, migration("0001_start")).clone
    diverged(clone, migration("0002_mine", "0001_start"), theirs).git("merge", "--no-edit", "main")
    assert broken(clone)

    assert broken(change(clone, migration("0004_merge", "0002_mine", last))) == []
    clone.commit()
    assert broken_in_ci(clone) == []

    clone.git("checkout", "-q", "main")
    change(clone, migration("0004_later", last)).commit()
    assert [each.name for each in broken_in_ci(clone)] == ["0004"]


@pytest.mark.parametrize(
    ("mine", "theirs", "file"),
    [
        (USE, RENAME, "app.py"),
        (RENAME, USE, "lib.py"),
        ({"lib.py": None}, USE, "app.py"),
        ({"db/0002_a.sql": "a\n"}, {"db/0002_b.sql": "b\n"}, "db/0002_a.sql"),
    ],
)
def test_a_marked_file_has_no_breaks(tmp_path, mine, theirs, file):
    clone = diverged(Project(tmp_path, LIB).clone, mine, theirs)
    clone.git("rebase", "main")
    reader, target = NameReader(tmp_path), clone.git("rev-parse", "main")
    asked = [*mine, file], CommitSpan(target, None), HostPolicy(), target
    [found] = reader.read(*asked).broken
    text = (tmp_path / file).read_text()
    change(clone, {file: f"{text}# workreg: not broken (another_name)\n"})
    assert reader.read(*asked).broken

    change(clone, {file: f"{text}# {found.excuse}\n"})

    assert not reader.read(*asked).broken
    assert broken_in_ci(clone)
    clone.commit()
    assert broken_in_ci(clone) == []


def test_a_mark_of_the_target_hides_nothing(tmp_path):
    marked = {"lib.py": "# workreg: not broken (old)\n"}
    clone = diverged(Project(tmp_path, LIB).clone, USE, marked)
    clone.git("rebase", "main")

    assert broken(clone)


@pytest.mark.parametrize("is_the_targets", [True, False])
def test_a_removal_by_an_unmerged_parent_is_not_the_targets(tmp_path, is_the_targets):
    clone, other = Project(tmp_path, LIB).clone, {"lib.py": ("other", "more")}
    target = change(clone, RENAME if is_the_targets else other).commit()
    parent = change(clone, other if is_the_targets else RENAME).commit()
    span = CommitSpan(parent, change(clone, USE).commit())

    assert bool(NameReader(tmp_path).read(USE, span, HostPolicy(), target).broken) == is_the_targets
