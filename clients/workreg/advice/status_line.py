"""The line that `workreg status --line` prints for a status line or a shell's prompt."""

import re
from collections.abc import Iterable

from workreg.advice.groups import Group, grouped
from workreg.advice.text import counted, listed
from workreg.advice.wording import short_name
from workreg_contracts.views import Advisory, Risk

NOT_CHECKED = "workreg: not checked"

_LONGEST_NAME = 24
# A shell or tmux may expand `$`, a backtick, `%`, `!`, `#` or a backslash in a prompt.
_UNSAFE = re.compile(r"[^\w./+@-]")


def status_line(overlaps: Iterable[Advisory], min_risk: Risk) -> str:
    groups = grouped(overlap for overlap in overlaps if overlap.reaches(min_risk))
    if not groups:
        return "workreg: no overlaps"
    names = listed(list(dict.fromkeys(map(_name, groups))), 2)
    return f"workreg: {counted(len(groups), 'overlap')}, {groups[0].strongest.assumed_risk} risk: {names}"


def _name(group: Group) -> str:
    other = group.strongest.other
    name = (other.branch or short_name(other) or "") if other else "restricted"
    return _UNSAFE.sub("_", name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 2]}..")
