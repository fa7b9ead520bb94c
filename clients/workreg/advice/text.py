"""Formatting other people's text so that it has no effect on a terminal or on an agent's context."""

import re
from collections.abc import Sequence

_LONGEST_QUOTE = 160
# This spares a comparison, and our own names for the parts of a file, such as `a.py#<imports>`.
_TAG_START = re.compile(
    r"<(?! \w)(?:(?<!#<)|(?!(?:imports|top|renamed)>|(?:after|before|key|heading|test|name) [\w $#.]+>))"
)
_QUOTE_SYNTAX = re.compile(r'["\\]')


def printable(text: str) -> str:
    """Replaces control, direction and invisible characters with escapes."""
    return "".join(char if char.isprintable() else _escape(char) for char in text)


def inert(text: str) -> str:
    """Does what `printable` does, and escapes what could pass for a host's markup in an agent's context."""
    return without_tags(printable(text))


def without_tags(text: str) -> str:
    """The escape is JSON's own, so JSON keeps its value."""
    return _TAG_START.sub(r"\\u003c", text)


def quoted(text: str, *, longest: int = _LONGEST_QUOTE) -> str:
    """Shortens and quotes the text. Nothing in it can close the quotes or pass for a host's own markup."""
    if len(text) > longest:
        text = f"{text[: longest // 2]}...{text[-longest // 2 :]}"
    inner = printable(_QUOTE_SYNTAX.sub(r"\\\g<0>", text))
    return '"' + inner.replace("<", _escape("<")).replace(">", _escape(">")) + '"'


def _escape(char: str) -> str:
    return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int, total: int = 0) -> str:
    rest = max(total, len(names)) - min(most, len(names))
    return ", ".join(names[:most]) + (f" and {rest} more" if rest else "")


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."
