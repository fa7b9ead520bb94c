"""Finding a checkout without the cost of asking git. Hooks import this, so it imports little."""

import os


def root_above(path: str) -> str | None:
    """Returns the real path of the checkout that holds a path. A path inside `.git` is in no checkout."""
    folder, name = os.path.realpath(path), "."
    while name and name != ".git":
        if os.path.lexists(os.path.join(folder, ".git")):
            return folder
        folder, name = os.path.split(folder)
    return None
