"""Saying where other work is, and which command shows its change.

Every command only reads files on this machine, so it also works in an agent's sandbox.
"""

import re
import shlex
from collections.abc import Sequence

from workreg.advice.text import quoted
from workreg.advice.wording import short_name
from workreg.checkout.git.checkout import Snapshot
from workreg.sdk.work.local_work import LocalWork
from workreg_contracts.views import ItemHead, OtherSide

_MOST_FILES = 3
# A command cannot be quoted as data, so another person's words enter one only if they are this plain.
_PLAIN = re.compile(r"[\w.][\w./@+=,\[\]()-]{0,200}")


def describe(
    sides: Sequence[OtherSide | ItemHead], local: LocalWork | None, snapshot: Snapshot, files: Sequence[str]
) -> str:
    """Returns sentences with the work's names, its folder and, if `files` are given, a command."""
    facts = []
    if names := list(dict.fromkeys(filter(None, map(short_name, sides)))):
        facts.append(f"known as {' and '.join(names[:3])}")
    if local and local.checked_out:
        is_here = local.root == snapshot.repository.folder
        facts.append(
            "in this same checkout" if is_here else f"in the folder {quoted(str(local.root), longest=400)}"
        )
    sentences = [f"It is {', '.join(facts)}."] if facts else []
    if files and local and (command := _local_command(local, files)):
        sentences.append(f"To see its change: `{command}`")
    elif files and not local and sides[0].kind != "claim" and (remote := _remote(sides, snapshot, files)):
        sentences.append(remote)
    return " ".join(sentences)


def _local_command(local: LocalWork, files: Sequence[str]) -> str | None:
    """`git diff` does not show an untracked file, so `cat` does."""
    files = [file for file in files if file in local.files][:_MOST_FILES]
    commands = []
    if local.fork and (tracked := [file for file in files if file not in local.untracked]):
        commits = [local.fork.base] if local.checked_out else [local.fork.base, local.fork.tip]
        commands.append(["git", "-C", str(local.root), "diff", *(c[:12] for c in commits), "--", *tracked])
    if untracked := [str(local.root / file) for file in files if file in local.untracked]:
        commands.append(["cat", *untracked])
    return safe_command(*commands)


def _remote(sides: Sequence[OtherSide | ItemHead], snapshot: Snapshot, files: Sequence[str]) -> str | None:
    repository, branch = snapshot.repository, sides[0].branch
    trunk = next(iter(repository.refs_of(snapshot.default_branch, local=False)), None)
    if not (trunk and branch and _PLAIN.fullmatch(branch)) or branch == snapshot.default_branch:
        return None
    pushed = next(iter(repository.refs_of(branch, local=False)), None)
    if not (pushed or sides[0].kind == "branch"):
        return None
    ref = pushed or f"refs/remotes/{repository.remotes[0]}/{branch}"
    plain = list(filter(_PLAIN.fullmatch, files))
    command = diff_command(trunk, ref, plain)
    when = "as of the last fetch" if pushed else "once its branch has been fetched"
    return command and f"To see what it has pushed, {when}: `{command}`"


def diff_command(old: str, new: str, files: Sequence[str]) -> str | None:
    """Returns a command that shows what the ref `new` has changed since it left `old`, from any folder."""
    old, new = (re.sub("^refs/(remotes|heads)/", "", ref) for ref in (old, new))
    return safe_command(
        ["git", "diff", f"{old}...{new}", "--", *(f":/{file}" for file in files[:_MOST_FILES])]
    )


def safe_command(*commands: list[str]) -> str | None:
    """Returns `None` if the text could pass for a host's markup, or end the backticks around it."""
    text = "; ".join(map(shlex.join, commands))
    return text if text and text.isprintable() and not re.search("[<>`]", text) else None
