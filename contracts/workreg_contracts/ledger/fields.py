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
_BLOCK = re.compile(r"[|>][+-]?(?:\s+#.*)?")
_COMMA = re.compile(r",\s+(?![^{]*})")
_BRACED_GLOB = re.compile(r"{[^:{}]*}\S")
_LISTS = ("scope", "paths", "crates", "modules", "supersedes", "clear")


def written(value: str) -> str:
    """Returns the value bare if it can be, or else as a JSON string that cannot end the HTML comment."""
    if _BARE.fullmatch(value) and value not in _NOTHING:
        return value
    text = re.sub("(?<=--)>|(?<=--!)>", r"\\u003e", json.dumps(value, ensure_ascii=False))
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def read(lines: Sequence[str]) -> tuple[Fields, str]:
    """Returns each key's values, and the text after the envelope. Raises `ValueError`."""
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
        if key in _LISTS and (inner := _ITEM.fullmatch(text)) and inner[1].partition(":")[0] in _LISTS:
            text = inner[1] if ":" in inner[1] else text  # `- paths: [a]`
        if key in _LISTS and text.startswith("["):
            text = f"{key}: {text}"
        item, pair = _ITEM.fullmatch(text), _KEY.fullmatch(text)
        if item and key:
            fields[key] += _entry(item[1])
        elif pair:
            key, value, start = re.sub("[ -]", "_", pair[1].lower()), pair[2], number
            fields.setdefault(key, [])
            if key in _LISTS and value.startswith(("[", "{")) and not _BRACED_GLOB.match(value):
                number += _store_flow(fields, key, "\n".join([value, *lines[number:]]))
            elif key in _LISTS:
                parts = [value] if value.startswith(("'", '"')) else _COMMA.split(_COMMENT.sub("", value))
                fields[key] += [found for part in parts for found in _entry(part)]
            else:
                number = _end_of_value(lines, start, value)
                more = [each.strip() for each in lines[start:number]]
                if _BLOCK.fullmatch(value):
                    fields[key].append(("\n" if value[0] == "|" else " ").join(more).strip())
                else:
                    fields[key] += _scalar(" ".join(filter(None, [value, *more])))
        else:
            raise ValueError(f"line {number} of the envelope is neither `key: value` nor a list's entry")
    return fields


def _end_of_value(lines: Sequence[str], start: int, value: str) -> int:
    """Returns the first line from `start` on that is not part of the value which begins just above."""
    is_block, indent = not value or _BLOCK.fullmatch(value), _indent(lines[start - 1])
    is_open = value.startswith(("'", '"')) and not re.match(_QUOTED, value)
    for number in range(start, len(lines)):
        text, is_deeper = lines[number].strip(), _indent(lines[number]) > indent
        if is_block:
            goes_on = is_deeper or not text or (not value and bool(_ITEM.fullmatch(text)))
        else:
            goes_on = is_deeper and (is_open or not (_KEY.fullmatch(text) or text.startswith("#")))
        if not goes_on:
            return number
    return len(lines)


def _entry(text: str) -> list[str]:
    """In a list, as in YAML, any `#` after a space starts a comment."""
    return _scalar(text if text.startswith(("'", '"')) else text.partition(" #")[0])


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
    """Returns the one value that the text holds, if it holds any."""
    if quoted := _WHOLLY_QUOTED.fullmatch(text := text.strip()):
        if text[0] == "'":
            return [quoted[1][1:-1].replace("''", "'")]
        with suppress(ValueError):  # The backslashes of a Windows path are not escapes.
            return [json.loads(quoted[1], strict=False).encode(errors="replace").decode()]
        return [quoted[1][1:-1]]
    value = _COMMENT.sub("", text).strip()
    return [value] if value and value not in _NOTHING else []
