"""The words of a finding. They state facts, quote what others wrote, and end in what to do."""

import re
from collections.abc import Sequence

from workreg.advice import whereabouts
from workreg.advice.area_names import LocalNames, in_words, no_names
from workreg.advice.break_text import what_breaks
from workreg.advice.text import counted, inert, listed, quoted
from workreg.advice.wording import AREAS_NAMED, NOT_CHECKED, QUOTES, label, short_name, who, within_limit
from workreg.findings.verdict import Finding
from workreg_contracts import reasons
from workreg_contracts.reasons import Escape, explanation
from workreg_contracts.views import NotCompared, Risk, SharedArea, Suggestion

_SUGGESTIONS: dict[Suggestion, str] = {
    "coordinate": "talk to them before going further here",
    "sequence": "agree who merges first",
    "handoff": "one side could take over the other's work",
    "pair_session": "a joint session would suit, as both are in the same code now",
}
CANNOT_MERGE = "Git cannot merge the two."
NOT_FETCHED = "their commits could not be fetched"
_LONGEST_NAME = 24
# A shell or tmux may expand `$`, a backtick, `%`, `!`, `#` or a backslash in a prompt.
_UNSAFE = re.compile(r"[^\w./+@-]")


def messages(
    found: Sequence[Finding], local_names: LocalNames = no_names, overflow_command: str | None = None
) -> list[str]:
    """Returns a message for each base, and one for all other work."""
    texts = [f"workreg: {' '.join(map(str.strip, warning(each)))}" for each in found if each.base]
    heading = f"workreg: this work overlaps with other work in progress. Nothing is blocked. {QUOTES}"
    entries = [warning(each, local_names) for each in found if not each.base]
    return [*texts, within_limit(heading, entries, overflow_command)] if entries else texts


def warning(finding: Finding, local_names: LocalNames = no_names) -> list[str]:
    """Returns lines that say who the other side is, what is shared and why, what git says, and what to do."""
    if finding.cause:
        return [f"Not checked: {finding.cause}."]
    if finding.base:
        return [with_base(finding), *(f"  {line}" for line in filter(None, [whereabouts.describe(finding)]))]
    group, others = finding.group, finding.others
    if group and not others:
        count, level = group.strongest.shared_area_count, group.strongest.level
        meets = (
            f"shares {counted(count, 'area')} with it, at the {level} level"
            if count
            else "will conflict with it"
        )
        return [f"Someone whose work you may not see {meets}. They are told of the overlap too."]
    stored = group.stored if group else ()
    seen = ", acknowledged" if stored and all(each.acknowledged for each in stored) else ""
    names = [_area(area, local_names) for area in finding.areas] or list(map(quoted, finding.files))
    why = why_of(finding, inert, quoted)
    details = [
        f"Shared ({finding.risk} risk{seen}): {_shared(finding, names, AREAS_NAMED)}",
        why and f"Why: {why}",
        *by_git(finding),
        (step := next_step(finding)) and f"Suggested: {step}.",
        whereabouts.describe(finding),
    ]
    them = who(others, with_repo=bool(group and group.strongest.level == "service")) if others else None
    return [them or name_of(finding).replace("the", "The", 1), *(f"  {line}" for line in details if line)]


def why_of(finding: Finding, plain: Escape, quote: Escape) -> str | None:
    """Gives the registry's reasons, except those that git has overruled."""
    standing = [each for each in finding.members if each not in finding.tried]
    is_weaker = finding.kind == "conflict" and all(area.risk == "low" for area in finding.areas)
    if is_weaker or not (finding.areas or standing):
        return None
    return explanation(finding.members, finding.areas, plain=plain, quote=quote)


def _shared(finding: Finding, names: list[str], most: int) -> str:
    names, unnamed = list(dict.fromkeys(names)), finding.group.unnamed if finding.group else 0
    if names:
        return listed(names, most, len(names) + unnamed)
    return "sensitive files, not named" if unnamed else "files that only git has compared"


def _area(area: SharedArea, local_names: LocalNames) -> str:
    mine, theirs = (in_words(side, local_names) for side in (area.mine, area.theirs))
    if area.level == "dependency":
        return f"{mine} (they have {theirs}, and one uses the other)"
    is_same = area.mine.value.casefold() == area.theirs.value.casefold()
    return mine if is_same else f"{mine} (they have {theirs})"


def by_git(finding: Finding, quote: Escape = quoted, *, is_pushed: bool = False) -> list[str]:
    """Returns sentences on what a trial merge has shown. Work that `is_pushed` should have been tried."""
    trial, side = finding.trial, finding.side
    if not (trial and side):
        return [f"Git could not try to merge the two: {NOT_FETCHED}."] if is_pushed else []
    when = ", as of the last fetch" if side.as_fetched and not side.is_checked_out else ""
    if trial.conflicts:
        merge = f"{CANNOT_MERGE} They will conflict in {_conflicts(finding, quote)}{when}."
    elif trial.obstacle:
        merge = f"Git could not try to merge the two: {trial.obstacle}."
    elif len(finding.tried) < len(finding.members):
        merge = "Git can merge what this clone has of the two, but the other side may have more."
    else:
        merge = f"Git can merge the two{when}."
    return [merge, *([f"Together they will break, as {_breaks(finding, quote)}."] if trial.breaks else [])]


def with_base(finding: Finding, quote: Escape = quoted, *, suggest: bool = True) -> str:
    """Words a finding against what has already merged, or against a base that was rewritten."""
    trial, base = finding.trial, quote(finding.base.name if finding.base else "")
    assert trial is not None
    facts = [
        trial.conflicts
        and f"This work will conflict with {base} (high risk), in {_conflicts(finding, quote)}.",
        trial.breaks and f"This work will break once it is merged (high risk), as {_breaks(finding, quote)}.",
        trial.obstacle and f"This work is not checked against {base}: {trial.obstacle}.",
        finding.mine
        and finding.mine.onto == finding.base
        and f"The commits beneath it were rewritten in {base}.",
        suggest and f"Suggested: {next_step(finding, quote)}.",
    ]
    return " ".join(fact for fact in facts if isinstance(fact, str))


def _conflicts(finding: Finding, quote: Escape) -> str:
    conflicts = finding.trial.conflicts if finding.trial else {}
    places = [
        quote(file)
        + (f" at line{'s' if lines[1:] else ''} {listed(list(map(str, lines)), 3)}" if lines else "")
        for file, lines in conflicts.items()
    ]
    return listed(places, AREAS_NAMED)


def _breaks(finding: Finding, quote: Escape) -> str:
    them = quote(finding.base.name) if finding.base else "the other side"
    return what_breaks(finding, them, quote)


def next_step(finding: Finding, quote: Escape = quoted) -> str | None:
    """Returns `None` if nothing needs doing, or if the finding's own words say what."""
    if finding.base and finding.mine:
        return _catching_up(finding, quote)
    if finding.trial and (finding.trial.conflicts or finding.trial.breaks):
        return "agree who merges first; the other then rebases, and mends this"
    if finding.kind == "unknown" or (finding.trial and finding.risk == "low"):
        return None
    wanted = {suggestion for member in finding.members for suggestion in member.suggestions or ()}
    if {"active", "paused"} <= {other.status for other in finding.others}:
        wanted.discard("handoff")
    return (
        "; ".join(text for name, text in _SUGGESTIONS.items() if name in wanted) or _SUGGESTIONS["coordinate"]
    )


def _catching_up(finding: Finding, quote: Escape) -> str:
    mine, base = finding.mine, finding.base
    assert mine and base
    if finding.kind == "unknown":
        return "fetch what is missing, or try the merge yourself"
    if mine.is_midway:
        return "finish the rebase or merge that is under way"
    if (parent := mine.parent) and base != parent:
        return f"mend this in the stack, starting from {quote(parent.name)}, on which this branch is built"
    if mine.fork.base == base.commit:
        return "mend this here, as the branch has that change already"
    ref = whereabouts.short_ref((mine.onto or base).ref)
    command = whereabouts.safe_command(
        ["git", "rebase", *(["--onto", ref, mine.fork.base[:12]] if mine.onto else [ref])]
    )
    steps = ["commit, " if mine.uncommitted else "", f"run `{command}`" if command else "rebase"]
    return "".join(steps) + (", and mend this" if finding.is_certain else "")


def name_of(finding: Finding) -> str:
    """Names the other side briefly."""
    if finding.others:
        return label(finding.others[0])
    side = finding.side
    if side and side.branch:
        return f"the work on {quoted(side.branch)}"
    return f"the work in {quoted(str(side.folder), longest=400)}" if side else "work that you may not see"


def line_for_person(finding: Finding, local_names: LocalNames) -> str:
    if finding.base:
        return f"workreg: {with_base(finding, suggest=False)}"
    if finding.group and not finding.others:
        count = finding.group.strongest.shared_area_count
        return "workreg: overlap with work that you may not see" + f", in {counted(count, 'area')}" * bool(
            count
        )
    names = [in_words(area.mine, local_names) for area in finding.areas] or list(map(quoted, finding.files))
    text = f"workreg: {finding.risk}-risk overlap with {name_of(finding)} in {_shared(finding, names, 2)}"
    if finding.kind == "conflict":
        return f"{text}: {reasons.LINES_CONFLICT}"
    for area in finding.areas[:1]:
        if area.reason in (reasons.BROKEN_NAME, reasons.MISSING_METHOD):
            return f"{text}, which may not build together with {in_words(area.theirs, local_names)}"
    breaks = finding.trial.breaks if finding.trial else ()
    why = [each.reason for each in finding.areas] or [each.reason for each in finding.members]
    reason = breaks[0].reason if breaks else next(iter(why), None)
    return f"{text}: {inert(reason)}" if reason else text


def status_line(found: Sequence[Finding], min_risk: Risk) -> str:
    counting = [each for each in found if each.reaches(min_risk)]
    if not counting:
        return (
            f"{NOT_CHECKED} in full"
            if any(each.kind == "unknown" for each in found)
            else "workreg: no overlaps"
        )
    names = listed(list(dict.fromkeys(map(plain_name, counting))), 2)
    return f"workreg: {counted(len(counting), 'overlap')}, {counting[0].risk} risk: {names}"


def plain_name(finding: Finding) -> str:
    """Returns a name for the other side that is safe in a prompt."""
    other, side = next(iter(finding.others), None), finding.side
    name = (
        finding.branch or (short_name(other) if other else side.folder.name if side else None) or "restricted"
    )
    return _UNSAFE.sub("_", name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 2]}..")


def not_compared(counts: NotCompared | None) -> list[str]:
    """Says where the registry may have missed an overlap."""
    counts = counts or NotCompared()
    causes = {
        "the registry dropped {}, which the organisation's policy `hash_only` would compare": (
            counts.sensitive,
            "sensitive area",
        ),
        "the list was too long, so only whole folders were compared for {}": (counts.rolled_up, "area"),
        "so many others hold {} that some of them were left out": (counts.crowded, "area"),
    }
    return [text.format(counted(*count)) for text, count in causes.items() if count[0]]


def as_json(finding: Finding) -> dict[str, object]:
    trial = finding.trial
    fields = {
        "kind": finding.kind,
        "risk": finding.kind != "unknown" and finding.risk,
        "branch": finding.branch,
        "isBase": finding.base is not None,
        "files": finding.files,
        "lines": trial and {file: lines for file, lines in trial.conflicts.items() if lines},
        "cause": finding.cause or (trial and (trial.obstacle or _breaks(finding, quoted))),
        "next": next_step(finding),
    }
    return {name: value for name, value in fields.items() if value}
