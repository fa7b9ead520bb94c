"""Printing the gate's answer, for a job's log or as JSON."""

from collections.abc import Sequence

import msgspec

from workreg.advice.area_names import LocalNames
from workreg.advice.groups import grouped
from workreg.advice.text import counted, listed, quoted
from workreg.ci.answer import GateAnswer, Judged
from workreg.ci.merges import MergeVerdict
from workreg.cli import output
from workreg_contracts.replies import GateReply
from workreg_contracts.views import Risk

FILES_NAMED = 5


def excluded(branch: str, glob: str, *, is_from_sync: bool, as_json: bool) -> None:
    if as_json:
        output.as_json({"state": "clear", "overlaps": [], "excludedBy": glob})
    else:
        source = "the last `workreg sync`" if is_from_sync else "this command"
        output.line(f"The branch {quoted(branch)} is not checked, since {source} excludes {quoted(glob)}.")


def as_json(answer: GateAnswer) -> None:
    def with_verdict(each: Judged) -> dict[str, object]:
        found: dict[str, object] = msgspec.to_builtins(each.overlap)
        if each.verdict:
            obstacle = each.verdict.obstacle
            found["merge"] = {"obstacle": obstacle} if obstacle else {"conflicts": each.verdict.conflicts}
        return found

    reply = msgspec.to_builtins(GateReply(answer.state, [], answer.truncated, answer.not_compared))
    reply["overlaps"] = list(map(with_verdict, answer.overlaps))
    if answer.passed:
        reply["passed"] = list(map(with_verdict, answer.passed))
    output.as_json(reply)


def as_text(branch: str, answer: GateAnswer, min_risk: Risk | None, local_names: LocalNames) -> None:
    """`min_risk` is `None` if only conflicts count."""
    waiting = {each.overlap.id: each for each in answer.overlaps if not each.overlap.acknowledged}
    counting = f"of {min_risk} risk or more" if min_risk else "that would stop or break a merge"
    states = {
        "clear": f"has no unacknowledged overlap {counting}",
        "unacknowledged": f"has {counted(len(waiting), 'unacknowledged overlap')}",
        "unknown": "has no live item to tell by; `workreg start` or a ci key makes one",
    }
    unfamiliar = f"has the state {quoted(answer.state)}, which this client does not know; upgrade it"
    output.line(f"The branch {quoted(branch)} {states.get(answer.state, unfamiliar)}.")
    for group in grouped(each.overlap for each in waiting.values() if not each.overlap.restricted):
        output.warnings([group], local_names, with_ack=True)
        for words in dict.fromkeys(_in_words(waiting[overlap.id].verdict) for overlap in group.stored):
            output.line(f"  {words}")
    _unnamed([id_ for id_, each in waiting.items() if each.overlap.restricted])
    if passed := grouped(each.overlap for each in answer.passed):
        output.line(f"Passed, as git finds no conflict that counts: {counted(len(passed), 'overlap')}.")
    output.not_compared(answer.not_compared)


def _unnamed(ids: Sequence[str]) -> None:
    if ids:
        output.line(
            f"- {counted(len(ids), 'overlap')} with work that not every reader of this output may see."
            " `workreg overlaps` shows the branch's owner more."
        )
        output.line(f"  To acknowledge: workreg ack {' '.join(ids)}")


def _in_words(verdict: MergeVerdict | None) -> str:
    if verdict is None or verdict.obstacle:
        return f"Git could not try to merge the two{f': {verdict.obstacle}' if verdict else ''}."
    if verdict.conflicts:
        files = listed(list(map(quoted, verdict.conflicts)), FILES_NAMED)
        return f"Git cannot merge the two. They conflict in {files}."
    return "Git can merge the two."
