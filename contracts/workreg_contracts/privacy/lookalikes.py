"""Seeing through disguised text: invisible characters, compatibility forms and UTS #39 confusables."""

import re
import unicodedata
from functools import cache, lru_cache

from confusable_homoglyphs.confusables import confusables_data

# Default-ignorable code points that are in neither category Cf nor Cc.
_IGNORABLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)
# The ASCII characters that the confusables data gives one skeleton, once case is gone too.
_ASCII_LOOKALIKES = str.maketrans({"i": "l", "1": "l", "|": "l", "0": "o", "m": "rn"})


@cache
def _prototypes() -> dict[str, str]:
    """Each non-ASCII character that the data confuses with ASCII text."""
    found = {}
    for source, twins in confusables_data.items():
        char = source.strip("\u200e")  # The data wraps right-to-left characters in marks.
        if len(char) == 1 and not char.isascii():
            for twin in twins:
                if twin["c"].isascii():
                    found[char] = _prototype_for(char, twin["c"])
    return found


def _prototype_for(char: str, prototype: str) -> str:
    """The data has one prototype for I, l and 1, and one for O and 0. Picks by what `char` is."""
    if prototype == "l":
        return "I" if char.isupper() else "1" if char.isdigit() else "l"
    if prototype == "O" and char.isdigit():
        return "0"
    return "m" if prototype == "rn" else prototype


def _direct_readings(char: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", char)
    by_parts = "".join(_prototypes().get(part, part) for part in decomposed)
    return [text for text in (decomposed, _prototypes().get(char), by_parts) if text and text.isascii()]


def _caseless_readings(char: str) -> list[str]:
    """The ASCII that a character can stand for, in its own case or another."""
    forms = [char, *(form for form in (char.lower(), char.upper()) if len(form) == 1)]
    return [reading.lower() for form in forms for reading in _direct_readings(form)]


@cache
def _ambiguous() -> dict[str, set[str]]:
    """Characters that read as two letters: Greek nu is a v, and its capital an N."""
    chars = {form for char in _prototypes() for form in (char, char.lower(), char.upper()) if len(form) == 1}
    letters = {
        char: {merge_lookalikes(reading) for reading in _caseless_readings(char) if reading.isalnum()}
        for char in chars
    }
    return {char: readings for char, readings in letters.items() if len(readings) > 1}


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) in ("Cf", "Cc") or _IGNORABLE.match(char) is not None


@lru_cache(maxsize=20_000)
def _read_with_case(char: str) -> str:
    return "" if _is_invisible(char) else next(iter(_direct_readings(char)), char)


@lru_cache(maxsize=20_000)
def _read_without_case(char: str) -> str:
    if _is_invisible(char):
        return ""
    if char in _ambiguous():
        return char
    if readings := _caseless_readings(char):
        return readings[0]
    parts = unicodedata.normalize("NFKD", char.casefold())
    return char if parts == char else unmask_caseless(parts)


def unmask(text: str) -> str:
    """The text as a reader would take it, with its case."""
    return "".join(map(_read_with_case, text))


def unmask_caseless(text: str) -> str:
    """The same in lower case. A character with two readings stays: see `ambiguous_chars`."""
    return "".join(map(_read_without_case, text))


def merge_lookalikes(text: str) -> str:
    """Makes lower-case ASCII that looks alike equal. Apply it to both the text and the pattern."""
    return text.translate(_ASCII_LOOKALIKES)


@cache
def ambiguous_chars(letters: str) -> str:
    """The characters that `unmask_caseless` leaves, and that may be read as these merged letters."""
    return "".join(sorted(char for char, readings in _ambiguous().items() if letters in readings))
