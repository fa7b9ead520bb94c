"""The code of a release, taken from git's history."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

CURRENT = "479cce8"
FIRST = "adf8a2e"  # Only the data that it stored must still work.


class Release:
    """Its commands are in `bin`. They find its code through `environment`, and use today's dependencies."""

    def __init__(self, repository, commit, folder):
        git = ["git", "-c", f"safe.directory={repository}", "-C", repository]
        if subprocess.run([*git, "cat-file", "-e", f"{commit}^{{commit}}"], capture_output=True).returncode:
            pytest.skip(f"the released commit {commit} is not in this clone; `git fetch --unshallow` gets it")
        archive = subprocess.check_output([*git, "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        project = tomllib.loads((folder / "pyproject.toml").read_text())
        packages = [
            folder / path for path in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
        ]
        self.commit, self.folder, self.bin = commit, folder, folder / "bin"
        self.environment = {"PYTHONPATH": os.pathsep.join(str(package.parent) for package in packages)}
        self.bin.mkdir()
        for name, entry_point in project["project"]["scripts"].items():
            self._write_command(name, *entry_point.split(":"))
        self._check_that_python_finds(packages)

    def _write_command(self, name, module, function):
        """The command refuses to run if Python has found today's code in place of the release's."""
        (self.bin / name).write_text(
            f"#!{sys.executable}\n"
            f"import sys, {module}\n"
            f"assert {module}.__file__.startswith({str(self.folder)!r}), {module}.__file__\n"
            f"sys.exit({module}.{function}())\n"
        )
        (self.bin / name).chmod(0o755)

    def _check_that_python_finds(self, packages):
        script = "import sys; print(*(__import__(name).__path__[0] for name in sys.argv[1:]), sep='\\n')"
        command = [sys.executable, "-P", "-c", script, *(package.name for package in packages)]
        found = subprocess.check_output(command, env=os.environ | self.environment, text=True)
        assert list(map(Path, found.splitlines())) == packages

    def spawn(self, program, *arguments, env, **options):
        return subprocess.Popen([self.bin / program, *arguments], env=env | self.environment, **options)

    def run(self, program, *arguments, env):
        command = [self.bin / program, *map(str, arguments)]
        return subprocess.run(command, env=env | self.environment, capture_output=True, text=True, timeout=60)
