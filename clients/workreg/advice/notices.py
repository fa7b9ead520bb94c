"""The words of what an agent hears besides warnings and the briefing, and of the lines for its person."""

from collections.abc import Sequence

from workreg.advice.area_names import LocalNames, in_words, without_gaps
from workreg.advice.groups import Group
from workreg.advice.text import counted, inert, listed, quoted
from workreg.advice.wording import AREAS_NAMED, QUOTES, short_name, who, within_limit
from workreg.checkout.names.default_branch import Gone
from workreg_contracts import reasons
from workreg_contracts.ledger.entries import Entry
from workreg_contracts.views import OtherSide, ShownArea

_FOLLOW_UPS = {
    "merged": "has merged its change to {files}. A rebase on the default branch, once that has been fetched, "
    "brings the change in.",
    "dropped": "has dropped its change to {files}, so there is nothing to wait for.",
}
_CLEARED = "is no longer a risk to this work in {files}. That overlap has cleared."


def holder(group: Group, files: Sequence[str], whereabouts: str, local_names: LocalNames) -> str:
    """Says in one line who is in which parts of some files that were read."""
    others = [member.other for member in group.members if member.other]
    if not others:
        return f"Someone whose work you may not see is in {' or '.join(map(quoted, files[:AREAS_NAMED]))}."
    theirs = without_gaps([area.theirs for area in group.areas if area.mine.value in files])
    parts = sorted({in_words(area, local_names) for area in theirs})
    them = who(others, with_repo=group.strongest.level == "service")
    return f"{them} is in {listed(parts, AREAS_NAMED, len(parts) + group.unnamed)}. {whereabouts}".strip()


def holders(lines: Sequence[str]) -> str:
    heading = f"workreg: other work is in files that were read here. Nothing is blocked. {QUOTES}"
    return within_limit(heading, [[line] for line in lines])


def changed_on_default(
    branch: str, areas: Sequence[ShownArea], command: str | None, local_names: LocalNames, *, edited: bool
) -> str:
    parts = listed([in_words(area, local_names) for area in without_gaps(areas)], AREAS_NAMED)
    effect = "This work changes the same" if edited else "What was read here lacks that change"
    text = f"workreg: the default branch {quoted(branch)} has changed {parts} since this branch left it. "
    return f"{text}{effect}, so a rebase may conflict." + (f" To see it: `{command}`" if command else "")


def gone_from_default(gone: Sequence[Gone]) -> str:
    clauses = list(dict.fromkeys(map(taken_away, gone)))
    more = f"; and {len(clauses) - AREAS_NAMED} more" if len(clauses) > AREAS_NAMED else ""
    return (
        f"workreg: this work may break once it is merged, as the default branch {quoted(gone[0].branch)} "
        f"has {'; and has '.join(clauses[:AREAS_NAMED])}{more}. A rebase brings the change in."
    )


def taken_away(gone: Gone) -> str:
    mine, theirs = quoted(gone.mine.file), quoted(gone.theirs.file)
    if not gone.theirs.symbol:
        return f"removed or moved {theirs}, which {mine} now imports"
    if gone.mine.change == "implemented":
        return f"added a member to {quoted(gone.mine.shown)} in {theirs}, which {mine} now implements"
    return f"removed or changed {quoted(gone.mine.shown)} in {theirs}, which {mine} now uses"


def follow_up(other: OtherSide, files: Sequence[str], outcome: str | None) -> str:
    what = _FOLLOW_UPS.get(outcome or "", _CLEARED).format(
        files=listed(list(map(quoted, files)), AREAS_NAMED)
    )
    return f"workreg: {label(other)} {what}"


def same_change(other: OtherSide, files: Sequence[str]) -> str:
    return (
        f"workreg: {label(other)} makes the same change as this work to "
        f"{listed(list(map(quoted, files)), AREAS_NAMED)}, so the work may be duplicated. "
        "The risk is low, as git merges a change that both sides make."
    )


def new_intent(other: OtherSide, intent: str) -> str:
    return f"workreg: {label(other)} now intends {quoted(intent)}. {QUOTES}"


def ledger_entries(entries: Sequence[Entry]) -> str:
    heading = f"workreg: the ledger has entries that concern this work. {QUOTES}"
    return within_limit(heading, [[_entry(entry)] for entry in entries])


def _entry(entry: Entry) -> str:
    kind = "claim" if entry.is_claim else entry.type
    author = quoted(entry.owner.name if entry.owner else entry.author)
    text = f"A {kind} by {author} (agent {quoted(entry.agent)}) for {quoted(entry.context_id)}"
    text += f": {quoted(entry.note, longest=600)}" if entry.note else ""
    return f"{text}. Next: {quoted(entry.next)}" if entry.next else text


def not_compared(causes: Sequence[str]) -> str:
    return f"workreg: part of this work is not fully compared with other work: {'; '.join(causes)}."


def not_checked(cause: str) -> str:
    return f"workreg: overlaps with other people's work are not being checked, as {cause}."


def left_out(repo: str, org: str) -> str:
    return (
        f"workreg: {quoted(repo)} is not a repository of {quoted(org)}, so work in it is neither sent "
        "nor checked. To change that, a person can run `workreg start` there, in their own terminal."
    )


def label(other: OtherSide) -> str:
    """Names the other side briefly."""
    name = short_name(other)
    text = f"{name} of {quoted(other.owner.name)}" if name else quoted(other.owner.name)
    return f"{text} on {quoted(other.branch)}" if other.branch else text


def line_for_person(group: Group, local_names: LocalNames) -> str:
    strongest = group.strongest
    if strongest.other is None:
        areas = counted(strongest.shared_area_count, "area")
        return f"workreg: overlap with work that you may not see, in {areas}"
    names = list(dict.fromkeys(in_words(area.mine, local_names) for area in group.areas))
    shared = listed(names, 2, len(names) + group.unnamed) if names else "sensitive files"
    text = f"workreg: {strongest.assumed_risk}-risk overlap with {label(strongest.other)} in {shared}"
    for area in group.areas[:1]:
        if area.reason in (reasons.BROKEN_NAME, reasons.MISSING_METHOD):
            return f"{text}, which may not build together with {in_words(area.theirs, local_names)}"
    return f"{text}: {inert(strongest.reason)}" if strongest.reason else text
