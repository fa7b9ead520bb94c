"""Finding a checkout without the cost of asking git. Hooks import this, so it imports little."""

import os


def root_above(path: str) -> str | None:
    """Returns the real path of the checkout that holds a path. A path inside `.git` is in no checkout.

    A workspace of Jujutsu counts even without `.git`, so that its user can be told that git cannot read it.
    """
    folder, name = os.path.realpath(path), "."
    while name and name != ".git":
        if os.path.lexists(f"{folder}/.git") or os.path.lexists(f"{folder}/.jj"):
            return folder
        folder, name = os.path.split(folder)
    return None
