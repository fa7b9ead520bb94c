"""The words of a pull request's comment and status. They hold no time or commit, so they seldom change."""

import re

from workreg.advice.area_names import in_words
from workreg.advice.text import counted, inert, listed, quoted
from workreg.ci.findings import Finding, Findings
from workreg.ci.forges.forge import Status
from workreg.ci.merges import MergeVerdict
from workreg_contracts.reasons import explanation
from workreg_contracts.views import ShownArea

MARKER = "<!-- workreg: overlaps -->"
CLEARED = f"{MARKER}\n**workreg:** the overlaps that were listed here have cleared."

_MOST_NAMED = 15
_MOST_AREAS = 5
_MOST_IDS = 50
_LONGEST_TEXT = 160
_PLAIN_WORDS = re.compile(r"[a-z0-9 ,']{1,160}")


def code(text: str) -> str:
    """Puts other people's text in a code span of one line, where no forge finds mentions, links or markup."""
    if len(text) > _LONGEST_TEXT:
        text = f"{text[: _LONGEST_TEXT // 2]}...{text[-_LONGEST_TEXT // 2 :]}"
    return "`" + (inert(text).replace("`", "\\u0060").strip() or " ") + "`"


def _prose(text: str) -> str:
    return text if _PLAIN_WORDS.fullmatch(text) else code(text)


def status(findings: Findings) -> Status:
    if findings.waiting:
        return Status("failure", counted(findings.waiting, "unacknowledged overlap"))
    if total := len(findings.named) + len(findings.unnamed):
        return Status("success", f"{counted(total, 'overlap')}, acknowledged")
    return Status("success", "No overlap to acknowledge")


def comment(findings: Findings, board: str | None) -> str | None:
    """Returns `None` if there is nothing to tell."""
    if not (findings.named or findings.unnamed):
        return None
    named = sorted(findings.named, key=lambda finding: not finding.waiting)
    lines = [MARKER, "**workreg:** this pull request overlaps other work.", ""]
    for finding in named[:_MOST_NAMED]:
        lines += _described(finding)
    if left_out := len(named[_MOST_NAMED:]):
        lines.append(f"- {counted(left_out, 'more overlap')}, for which there is no room here.")
    if findings.unnamed:
        count = counted(len(findings.unnamed), "overlap")
        lines.append(f"- {count} with work that not every reader of this page may see.")
    if findings.truncated:
        lines.append("- The registry has more overlaps than it lists.")
    waiting = [id_ for finding in named for id_ in finding.waiting]
    waiting += [overlap.id for overlap in findings.unnamed if not overlap.acknowledged]
    return "\n".join([*lines, "", _next_step(waiting, findings.unowned_item, board)])


def _described(finding: Finding) -> list[str]:
    group, pull, other = finding.group, finding.pull, finding.group.strongest.other
    assert other is not None
    if pull:
        who = f"[{pull.reference}]({pull.url})" + (f" by {code(pull.author)}" if pull.author else "")
        what = pull.title
    else:
        who = code(other.owner.name) + (f" on the branch {code(other.branch)}" if other.branch else "")
        what = other.intent
    risk = f"{group.strongest.assumed_risk} risk" + ("" if finding.waiting else ", acknowledged")
    lines = [f"- {who} ({risk})" + (f": {code(what)}" if what else "")]
    if areas := list(dict.fromkeys(_area(area.mine) for area in group.areas)):
        lines.append(f"  - Shared: {listed(areas, _MOST_AREAS, len(areas) + group.unnamed)}")
    if why := explanation(group.members, group.areas, plain=_prose, quote=code):
        lines.append(f"  - Why: {why}")
    if finding.verdict:
        lines.append(f"  - {_merge(finding.verdict)}")
    return lines


def _area(area: ShownArea) -> str:
    if area.kind not in ("path", "directory", "glob", "symbol"):
        return "a service"  # Its name is the organisation's, and is not in the repository.
    words = in_words(area)
    return code(area.value if words == quoted(area.value) else words)


def _merge(verdict: MergeVerdict) -> str:
    if verdict.obstacle:
        return f"Git could not try to merge the two: {verdict.obstacle}."
    if verdict.conflicts:
        files = listed([code(file) for file in verdict.conflicts], _MOST_AREAS)
        return f"**Git cannot merge the two.** They conflict in {files}."
    return "Git can merge the two."


def _next_step(waiting: list[str], unowned_item: str | None, board: str | None) -> str:
    if not waiting:
        return "All of this has been acknowledged."
    address = f"{board}&overlap={waiting[0]}" if len(waiting) == 1 else board
    on_the_board = f"[acknowledge on the board]({address}), or run" if board else "acknowledge with"
    command = " ".join(["workreg ack", *waiting[:_MOST_IDS]])
    if unowned_item:
        command += f" --for {unowned_item}"
        return f"The registry knows no person by the author's login, so any member may run `{command}`."
    return f"Once you have seen this as the author, {on_the_board} `{command}`."
