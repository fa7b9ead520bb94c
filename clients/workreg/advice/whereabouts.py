"""Saying where other work is, and which command shows its change.

Every command only reads files on this machine, so it also works in an agent's sandbox.
"""

import re
import shlex
from collections.abc import Sequence

from workreg.advice.text import quoted
from workreg.advice.wording import short_name
from workreg.checkout.git.repository import Repository
from workreg.findings.sides import Side
from workreg.findings.verdict import Finding
from workreg_contracts.views import ItemHead, OtherSide

_MOST_FILES = 3
# A command cannot be quoted as data, so another person's words enter one only if they are this plain.
_PLAIN = re.compile(r"[\w.][\w./@+=,\[\]()-]{0,200}")


def describe(finding: Finding) -> str:
    """Returns sentences with the other side's names, its folder, and a command that shows its change."""
    mine, base = finding.mine, finding.base
    if base is None:
        return of_work(finding.others, finding.side, mine, finding.their_files)
    is_lacking = mine and mine.fork.base != base.commit and finding.is_certain
    command = diff_command("HEAD", base.ref, finding.their_files) if is_lacking else None
    return f"To see its change: `{command}`" if command else ""


def of_work(
    items: Sequence[OtherSide | ItemHead], side: Side | None, mine: Side | None, files: Sequence[str] = ()
) -> str:
    """Without `mine`, there is no checkout in which a command could be run."""
    if mine is None:
        return ""
    facts = []
    if names := list(dict.fromkeys(filter(None, map(short_name, items)))):
        facts.append(f"known as {' and '.join(names[:3])}")
    if side and side.is_checked_out:
        is_here = side.folder == mine.folder
        facts.append(
            "in this same checkout" if is_here else f"in the folder {quoted(str(side.folder), longest=400)}"
        )
    sentences = [f"It is {', '.join(facts)}."] if facts else []
    if side and (side.is_checked_out or not side.as_fetched):
        sentences += (
            [f"To see its change: `{command}`"] if (command := _local_command(side, mine, files)) else []
        )
    elif (
        files and items and items[0].kind != "claim" and (remote := _remote(items[0], mine.repository, files))
    ):
        sentences.append(remote)
    return " ".join(sentences)


def _local_command(side: Side, mine: Side, files: Sequence[str]) -> str | None:
    """`git diff` does not show an untracked file, so `cat` does."""
    files = [file for file in files if file in side.files][:_MOST_FILES]
    commands = []
    if tracked := [file for file in files if file not in side.untracked]:
        commits = [side.fork.base] if side.is_checked_out else [side.fork.base, side.fork.tip]
        diff = ["diff", *(commit[:12] for commit in commits), "--"]
        if side.is_checked_out or side.folder != mine.folder:
            commands.append(["git", "-C", str(side.folder), *diff, *tracked])
        else:
            commands.append(["git", *diff, *(f":/{file}" for file in tracked)])
    if untracked := [str(side.folder / file) for file in files if file in side.untracked]:
        commands.append(["cat", *untracked])
    return safe_command(*commands)


def _remote(item: OtherSide | ItemHead, repository: Repository, files: Sequence[str]) -> str | None:
    branch, default = item.branch, repository.default_branch
    trunk = next(iter(repository.refs_of(default, local=False)), None)
    if not (trunk and branch and _PLAIN.fullmatch(branch)) or branch == default:
        return None
    pushed = next(iter(repository.refs_of(branch, local=False)), None)
    if not (pushed or item.kind == "branch"):
        return None
    ref = pushed or f"refs/remotes/{repository.remotes[0]}/{branch}"
    command = diff_command(trunk, ref, list(filter(_PLAIN.fullmatch, files)))
    when = "as of the last fetch" if pushed else "once its branch has been fetched"
    return command and f"To see what it has pushed, {when}: `{command}`"


def short_ref(ref: str) -> str:
    return re.sub("^refs/(remotes|heads)/(?!-)", "", ref)


def diff_command(old: str, new: str, files: Sequence[str]) -> str | None:
    """Returns a command that shows what the ref `new` has changed since it left `old`, from any folder."""
    paths = (f":/{file}" for file in list(dict.fromkeys(files))[:_MOST_FILES])
    return safe_command(["git", "diff", f"{short_ref(old)}...{short_ref(new)}", "--", *paths])


def safe_command(*commands: list[str]) -> str | None:
    """Returns `None` if the text could pass for a host's markup, or end the backticks around it."""
    text = "; ".join(map(shlex.join, commands))
    return text if text and text.isprintable() and not re.search("[<>`]", text) else None
