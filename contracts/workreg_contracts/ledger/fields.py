"""The lines of an envelope.

They look like YAML but are not: `pr: #42` has a value, and a glob may start with `*`.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

Fields = dict[str, list[str]]

_END = "-->"
_BARE = re.compile(r"[A-Za-z0-9_./:#@+-]+")
_NOTHING = ("null", "~")
_KEY = re.compile(r"""["']?([A-Za-z][\w -]{0,40}?)["']?[ \t]*:(?!//)[ \t]*(.*)""")
_ITEM = re.compile(r"(?:-|\*(?=\s))(?:\s+|$)(.*)")
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')"""
_WHOLLY_QUOTED = re.compile(rf"({_QUOTED})\s*(?:#.*)?", re.DOTALL)
_COMMENT = re.compile(r"(?:^|\s)#\s.*")
_FLOW_PIECE = re.compile(
    rf"""(?P<opening>(?:["']?(?P<key>\w+)["']?\s*:\s*)?\[)|(?P<closing>[]}}])|[\s,]+|\#\s[^\n]*"""
    rf"""|(?:["']?(?P<own_key>\w+)["']?:\s+)?(?P<value>{_QUOTED}|(?:{{[^{{}}\n]*}}|\[[^][\n]*]|[^][{{}},\n])++)"""
)
_LISTS = ("scope", "paths", "crates", "modules", "supersedes")


def written(value: str) -> str:
    """Bare if it can be, and otherwise a JSON string that cannot end the comment around it."""
    if _BARE.fullmatch(value) and value not in _NOTHING:
        return value
    text = re.sub("(?<=--)>|(?<=--!)>", r"\\u003e", json.dumps(value, ensure_ascii=False))
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def read(lines: Sequence[str]) -> tuple[Fields, str]:
    """Each key's values, and the text after the envelope. Raises `ValueError`."""
    for end, line in enumerate(lines):
        text = line.strip()
        if text.startswith(_END):
            return _fields(lines[:end]), "\n".join([text.removeprefix(_END), *lines[end + 1 :]])
        if text.endswith(_END):
            return _fields([*lines[:end], line.rstrip().removesuffix(_END)]), "\n".join(lines[end + 1 :])
    raise ValueError(f"the envelope has no closing {_END}")


def _fields(lines: Sequence[str]) -> Fields:
    fields: Fields = {}
    key, number = "", 0
    while number < len(lines):
        line, number = lines[number], number + 1
        text = line.strip()
        if not text or text.startswith("#"):
            continue
        item, pair = _ITEM.fullmatch(text), _KEY.fullmatch(text)
        if item and key:
            fields[key] += _scalar(item[1])
        elif pair:
            key, value, start = re.sub("[ -]", "_", pair[1].lower()), pair[2], number
            fields.setdefault(key, [])
            if key in _LISTS and value.startswith(("[", "{")):
                number += _store_flow(fields, key, "\n".join([value, *lines[number:]]))
                continue
            while key not in _LISTS and number < len(lines) and _goes_on(line, value, lines[number]):
                number += 1
            more = [each.strip() for each in lines[start:number]]
            if re.fullmatch("[|>][+-]?", value):
                fields[key].append(("\n" if value[0] == "|" else " ").join(more).strip())
            else:
                fields[key] += _scalar(" ".join(filter(None, [value, *more])))
        else:
            raise ValueError(f"line {number} of the envelope is neither `key: value` nor a list's entry")
    return fields


def _goes_on(first: str, value: str, line: str) -> bool:
    """Whether a line belongs to the value that begins on the first."""
    text, is_deeper = line.strip(), _indent(line) > _indent(first)
    if not value or re.fullmatch("[|>][+-]?", value):
        return is_deeper or not text or (not value and bool(_ITEM.fullmatch(text)))
    return is_deeper and not _KEY.fullmatch(text) and not text.startswith("#")


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _store_flow(fields: Fields, key: str, text: str) -> int:
    """Reads `[a, b]` or `{paths: [a]}` from the text's start. Returns how many more lines that took."""
    depth, position = 1, 1
    while depth:
        if (piece := _FLOW_PIECE.match(text, position)) is None:
            raise ValueError(f"the list of {key} is not closed")
        key, position = (piece["key"] or piece["own_key"] or key).lower(), piece.end()
        depth += bool(piece["opening"]) - bool(piece["closing"])
        fields.setdefault(key, []).extend(_scalar(piece["value"] or ""))
    return text.count("\n", 0, position)


def _scalar(text: str) -> list[str]:
    """Nothing, or one value."""
    if quoted := _WHOLLY_QUOTED.fullmatch(text := text.strip()):
        if text[0] == "'":
            return [quoted[1][1:-1].replace("''", "'")]
        with suppress(ValueError):  # a Windows path has backslashes that are no escapes
            return [json.loads(quoted[1], strict=False).encode(errors="replace").decode()]
        return [quoted[1][1:-1]]
    value = _COMMENT.sub("", text).strip()
    return [value] if value and value not in _NOTHING else []
