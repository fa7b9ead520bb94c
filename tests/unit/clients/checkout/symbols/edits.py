"""Making edits to samples, and finding the names that they touch."""

import difflib
import textwrap

from workreg.checkout.git.diffs import Hunk
from workreg.checkout.symbols.languages import format_of


def touched(file, lines, *hunks):
    return format_of(file).touched(lines, hunks)


def respelled(lines, number):
    return Hunk(number, number + 1, [lines[number] + b" "])


def names(file, marked):
    """`-` marks a line that goes, and `+` one that comes."""
    marked = textwrap.dedent(marked).strip("\n").encode().split(b"\n")
    old, new = ([line[1:] for line in marked if line[:1] != gone] for gone in (b"+", b"-"))
    changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    hunks = [Hunk(a, b, new[c:d]) for tag, a, b, c, d in changes if tag != "equal"]
    return {name.sent for name in touched(file, old, *hunks)}


def local_names(file, lines, number):
    """Returns the parts that an edit of one line touches, without the gaps and edges beside them."""
    found = touched(file, lines, respelled(lines, number))
    return [name.local for name in found if not name.sent.startswith(("<before", "<after"))]
