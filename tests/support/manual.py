"""The manual's pages, as a source of commands to run."""

import re
import subprocess

from tests.conftest import ROOT


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands(text, having):
    """What is typed in the one console block that has these words."""
    [block] = [each for each in blocks(text, "console") if having in each]
    return re.findall(r"^\$ (.*)", block, re.MULTILINE)


def output_of(user, *command):
    done = subprocess.run(command, cwd=user.home, env=user.environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
