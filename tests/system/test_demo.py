import subprocess
import sys

import pytest

from tests.conftest import ROOT


def demo(folder, python=sys.executable):
    return subprocess.run([python, ROOT / "examples/demo.py", folder], capture_output=True, text=True)


@pytest.mark.slow
def test_from_the_wheel_the_demo_warns_both_sides_and_leaves_the_repository_alone(remote, installed):
    clone = remote.clone("clone")
    clone.commit("src/db.py")

    done = demo(clone.path, installed / "python")

    assert done.returncode == 0, done.stderr
    assert done.stdout.count('Shared (medium risk): "src/db.py"') == 2
    assert 'keeps "src/db.py", and drops 1 secret file' in done.stdout
    assert done.stdout.count("overlap.ended (finished)") == 2
    assert clone.git("status", "--short", "--branch") == "## main...origin/main [ahead 1]"


def test_a_folder_that_is_no_repository_is_refused(tmp_path):
    assert demo(tmp_path).stderr.startswith("demo: not a git repository")


@pytest.mark.slow
def test_on_the_board_it_gives_a_link_and_waits_between_the_acts(remote):
    command = [sys.executable, ROOT / "examples/demo.py", "--board", remote.clone("clone").path]

    shown = subprocess.run(command, input="\n" * 4, capture_output=True, text=True, check=True).stdout

    assert ("/board/enter?code=" in shown, shown.count("Press Enter")) == (True, 4)
