"""Installs the packages that a `package.json` of the tests names."""

import fcntl
import hashlib
import os
import shutil
import subprocess

from tests.support.programs import program
from workreg_workers.dev import obtain


def installed(name, packages):
    """Returns the folder that holds `node_modules`. It is cached until the file `packages` changes."""
    node, npm = program("node", "nodejs"), program("npm", "nodejs")
    folder = obtain.cache_folder() / f"{name}-{hashlib.sha256(packages.read_bytes()).hexdigest()[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("w") as lock:  # Tests run in several processes.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / ".complete").exists():
            shutil.copy(packages, folder)
            quietly = ["--no-audit", "--no-fund", "--no-update-notifier"]
            environment = os.environ | {"PATH": f"{node.parent}{os.pathsep}{os.environ['PATH']}"}
            subprocess.run(
                [npm, "install", "--ignore-scripts", *quietly], cwd=folder, env=environment, check=True
            )
            (folder / ".complete").touch()
    return folder
