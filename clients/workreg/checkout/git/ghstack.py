"""ghstack pushes each change as three branches, of which `gh/USER/N/head` stands for it.

`base` has the content beneath the change. `orig` has the author's own commit, and only there does history
show which changes form a stack.
"""

import re

from workreg.checkout.git.repository import Repository

_BRANCH = re.compile(r"(gh/[^/]+/\d+/)(base|head|orig)")


def _twin(repository: Repository, branch: str | None, role: str, wanted: str) -> str | None:
    found = _BRANCH.fullmatch(branch or "")
    return found[1] + wanted if found and found[2] == role and repository.refs_of(found[1] + wanted) else None


def base_of(repository: Repository, branch: str | None) -> str | None:
    return _twin(repository, branch, "head", "base")


def head_of(repository: Repository, branch: str) -> str:
    """Returns the branch that stands for this one, which for any but a `base` or an `orig` is itself."""
    return _twin(repository, branch, "orig", "head") or _twin(repository, branch, "base", "head") or branch


def original(repository: Repository, commit: str) -> str:
    """Returns the author's own commit for the last one of a `head`, and any other commit as it is."""
    for ref in (ref for ref, tip in repository.refs.items() if tip == commit):
        if (found := _BRANCH.search(ref)) and ref.endswith("/head"):
            return repository.refs.get(ref[: found.end(1)] + "orig", commit)
    return commit
