"""Describing a language that has no grammar as a table of patterns for the lines that begin its parts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from workreg.checkout.symbols.formats import Format, decoded
from workreg.checkout.symbols.names import IMPORTS, TOP, Name
from workreg.checkout.symbols.outline import DEEPEST, Part

QUOTED = r"""(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
SLASH_COMMENTS = r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
HASH_COMMENTS = r"(?<!\S)#.*"

_CLOSES = re.compile(
    r"\s*(?:[)\]}]|</|/?>|\{%-?\s*end|(?:EndProject|EndGlobalSection|fi|done|esac|then|do|else|elif)\b)"
)
_OPENS = re.compile(r"\s*\{")
_NOT_A_LINE_END = re.compile(r"[^\n]")
_QUOTES = str.maketrans("", "", "\"'`[]")
_NEVER = "(?!)"


@dataclass(frozen=True)
class Line:
    """A part begins at a line where `pattern` matches, after the indentation. It may match past the line.

    The groups that match, joined by dots, are the name. With no groups, the line is an import. `digest`
    is the kind of a name that is file content. `members` has the patterns of the part's own parts, and with
    `nests` they are also those that it was itself among. The part takes in the deeper lines below it, or,
    given `until`, every line up to the end of that pattern's next match outside comments and strings.
    """

    pattern: str
    digest: str = ""
    members: Sequence["Line"] = ()
    nests: bool = False
    until: str = ""


@dataclass(frozen=True)
class Patterns(Format):
    """Depth is the number of open `brackets`, given as pairs, or else indentation. Case is ignored."""

    parts: Sequence[Line]
    comments: str = _NEVER
    strings: str = _NEVER
    brackets: str = ""

    def outline(self, lines: Sequence[bytes]) -> Part:
        return Part.file(partial(self.read, decoded(lines)))

    def read(self, lines: list[str]) -> list[Part]:
        return _Text(self, lines).parts(self.parts, range(len(lines)), TOP, 0)


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.MULTILINE)


class _Text:
    """A file without its comments, and again without its strings. Each character keeps its position."""

    def __init__(self, language: Patterns, lines: list[str]) -> None:
        skipped = _compiled(f"(?P<comment>{language.comments})|{language.strings}")
        source = "\n".join(lines).replace("\r", " ")
        self._text = skipped.sub(lambda found: _filled(found) if found["comment"] else found[0], source)
        self._code = skipped.sub(_filled, source)
        self._written, self._lines = lines, self._code.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._indents = [len(line) - len(line.lstrip()) for line in self._lines]
        self._by_brackets = bool(pairs := language.brackets)
        opened = (sum(map(c.count, pairs[::2])) - sum(map(c.count, pairs[1::2])) for c in self._lines)
        self._depths = [0, *accumulate(opened)] if pairs else self._indents

    def parts(self, table: Sequence[Line], within: range, outer: Name, depth: int) -> list[Part]:
        found: list[Part] = []
        patterns = [(_compiled(each.pattern), each) for each in table]
        free = within.start
        for number in within:
            if number < free or not self._lines[number].strip() or self._continues_a_string(number):
                continue
            for pattern, rule in patterns:
                if match := pattern.match(self._text, self._starts[number] + self._indents[number]):
                    start = number
                    while start > free and self._is_a_comment(start - 1):
                        start -= 1
                    body = min(number + 1 + match[0].rstrip().count("\n"), within.stop)
                    name, free = _name(match, rule).within(outer), self._end(number, body, within.stop, rule)
                    members = [*rule.members, *(table if rule.nests else ())]
                    read = partial(self.parts, members, range(body, free), name, depth + 1)
                    has_parts = members and free > body and depth + 1 < DEEPEST
                    found.append(Part(name, start, free, read if has_parts else None))
                    break
        return found

    def _end(self, first: int, body: int, limit: int, rule: Line) -> int:
        """Returns the end of the part whose heading runs from the line `first` up to `body`."""
        if rule.until:
            found = _compiled(rule.until).search(self._code, self._starts[first], self._starts[limit])
            end = first + 1 + self._code.count("\n", self._starts[first], found.end()) if found else limit
            return next(n for n in range(min(end, limit), first, -1) if self._lines[n - 1].strip())
        end = body
        for number in range(body, limit):
            if not (line := self._lines[number]).strip():
                continue
            deeper = self._depths[number] - self._depths[first]
            if (
                deeper > 0
                or self._continues_a_string(number)
                or (deeper == 0 and _OPENS.match(line))
                or (deeper == 0 and not self._by_brackets and _CLOSES.match(line))
            ):
                end = number + 1
            else:
                break
        return end

    def _is_a_comment(self, number: int) -> bool:
        return bool(self._written[number].strip()) and not self._lines[number].strip()

    def _continues_a_string(self, number: int) -> bool:
        return self._lines[number].startswith("\0")


def _filled(found: re.Match[str]) -> str:
    """Returns spaces for a comment. A string becomes a quote and null characters, which match nothing."""
    if found["comment"]:
        return _NOT_A_LINE_END.sub(" ", found[0])
    return '"' + _NOT_A_LINE_END.sub("\0", found[0][1:])


def _name(match: re.Match[str], rule: Line) -> Name:
    if not match.re.groups:
        return IMPORTS
    words = [word.strip() for word in match.groups() if word]
    if rule.digest:
        return Name.digest(rule.digest, ".".join(words))
    return Name.in_code(".".join(words).translate(_QUOTES))
