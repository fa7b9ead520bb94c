"""Finding a checkout without the cost of asking git. Hooks import this, so it imports little."""

import os


def root_above(path: str) -> str | None:
    """Returns the real path of the checkout that holds a path. A path inside `.git` is in no checkout.

    Nor is the folder whose `.git` is or names a bare repository, and which only holds its worktrees.
    A workspace of Jujutsu counts even without `.git`, so that its user can be told that git cannot read it.
    """
    folder, name = os.path.realpath(path), "."
    while name and name != ".git":
        if os.path.lexists(f"{folder}/.git") or os.path.lexists(f"{folder}/.jj"):
            return None if _is_bare(_git_folder(folder)) else folder
        folder, name = os.path.split(folder)
    return None


def common_folder(root: str) -> str:
    """Returns the real path of the git folder that all worktrees of a checkout's clone share."""
    own = _git_folder(root)
    return os.path.realpath(os.path.join(own, _text(f"{own}/commondir")))


def _git_folder(root: str) -> str:
    return os.path.join(root, _text(f"{root}/.git").removeprefix("gitdir: ") or ".git")


def _is_bare(git_folder: str) -> bool:
    """The git folder of a linked worktree has no `config`."""
    settings = f"{_text(f'{git_folder}/config')}\n{_text(f'{git_folder}/config.worktree')}"
    return "bare=true" in settings.replace(" ", "").split()


def _text(file: str) -> str:
    try:
        if os.path.isfile(file):
            with open(file, "rb") as opened:
                return os.fsdecode(opened.read()).strip().replace("\0", "")
    except OSError:
        pass
    return ""
