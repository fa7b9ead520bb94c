import subprocess
import sys

from tests.conftest import ROOT


def demo(folder):
    return subprocess.run([sys.executable, ROOT / "examples/demo.py", folder], capture_output=True, text=True)


def test_the_demo_warns_both_sides_and_leaves_the_repository_alone(remote):
    clone = remote.clone("clone")
    clone.commit("src/db.py")

    done = demo(clone.path)

    assert done.returncode == 0, done.stderr
    assert done.stdout.count('Shared (medium risk): "src/db.py"') == 2
    assert 'keeps "src/db.py", and drops 1 secret file' in done.stdout
    assert done.stdout.count("overlap.ended (finished)") == 2
    assert clone.git("status", "--short", "--branch") == "## main...origin/main [ahead 1]"


def test_a_folder_that_is_no_repository_is_refused(tmp_path):
    assert demo(tmp_path).stderr.startswith("demo: not a git repository")
