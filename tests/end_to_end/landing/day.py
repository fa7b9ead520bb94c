"""A small project, and what seven agents do to it in one day."""

import sys

from tests.support.names import change

CHECK = (sys.executable, "check.py")
FILES = {
    "CHANGELOG.md": "# Changes\n\n## Unreleased\n\n## 1.0\n\n- First release.\n",
    "check.py": (
        "import glob, importlib\n\n"
        "for file in sorted(glob.glob('tool/[a-z]*.py')):\n"
        "    getattr(importlib.import_module(file[:-3].replace('/', '.')), 'check', int)()\n"
    ),
    ".gitignore": "__pycache__\n",
    "tool/__init__.py": "",
    "tool/config.py": 'WIDTH = 80\n\n\ndef name():\n    return "tool"\n',
    "tool/utils.py": "def echo(text, end='\\n'):\n    print(text, end=end)\n",
    "tool/termui.py": (
        "from tool import utils\n\n\n"
        "def confirm(text):\n    return input(text) == 'y'\n\n\n"
        "def pause():\n    input()\n\n\n"
        'def clear():\n    utils.echo("")\n'
    ),
}
TABLE = "from tool.config import WIDTH\n\nCOLUMNS = 8\n\n\ndef check():\n    assert WIDTH % COLUMNS == 0\n"
BANNER = 'from tool.utils import echo\n\n\ndef check():\n    echo("Welcome")\n'
EDITS = {
    "confirm-attempts": [
        ("tool/termui.py", "input(text) == 'y'", "any(input(text) == 'y' for _ in range(3))")
    ],
    "confirm-default": [("tool/termui.py", "input(text) == 'y'", "input(text) in ('y', str())")],
    "rename-echo": [
        ("tool/utils.py", "def echo", "def emit"),
        ("tool/termui.py", "utils.echo", "utils.emit"),
    ],
    "banner": [("tool/banner.py", "", BANNER)],
    "wider": [("tool/config.py", "80", "100")],
    "table": [("tool/table.py", "", TABLE)],
    "format": [("tool/termui.py", "'", '"'), ("tool/utils.py", "'", '"')],
}
READS = ("tool/termui.py", "tool/utils.py", "tool/config.py")


def project_of(remote):
    project = change(remote.clone("project"), FILES)
    project.commit()
    project.push()
    return project


async def work(agent, clone, name):
    """Reads the code, makes the branch's edits, notes them in the changelog, and commits."""
    for file in READS:
        await agent.read(file)
    entry = [] if name == "format" else [("CHANGELOG.md", "## Unreleased\n", f"## Unreleased\n- {name}\n")]
    for file, old, new in [*EDITS[name], *entry]:
        (clone.path / file).touch()
        await agent.read(file)
        await agent.change(file, old, new)
    clone.commit()
    await agent.fire("after_shell")


def catch_up(clone, name):
    """Rebases as the agent would: it keeps both changelog entries, and makes its edit again."""
    entries = clone.git("show", "main:CHANGELOG.md").replace("## Unreleased\n", f"## Unreleased\n- {name}\n")
    clone.git("rebase", "--strategy-option=ours", "main")
    if name == "format":
        change(clone, {file: (clone.path / file).read_text().replace("'", '"') for file, *_ in EDITS[name]})
    else:
        change(clone, {"CHANGELOG.md": entries + "\n"})
    if name == "banner":
        change(clone, {"tool/banner.py": BANNER.replace("echo", "emit")})
    if name == "confirm-default":
        change(clone, {"tool/termui.py": ("== 'y'", "in ('y', str())")})
    clone.commit()
