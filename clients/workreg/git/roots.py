"""Finding a checkout without the cost of asking git. Hooks import this, so it imports little."""

import os


def root_above(path: str) -> str | None:
    """The real path of the checkout that holds a path. Git's own folder is in none."""
    folder, name = os.path.realpath(path), "."
    while name and name != ".git":
        if os.path.lexists(os.path.join(folder, ".git")):
            return folder
        folder, name = os.path.split(folder)
    return None
