"""The `agent-coordination/v1` envelope, with which a ledger's comments begin."""

import re
from datetime import UTC, datetime
from io import BytesIO, TextIOWrapper
from typing import Any, get_args

from workreg_contracts.ledger import fields
from workreg_contracts.ledger.entries import EVENT_TYPES, LedgerEvent, Purpose, Scope, ScopeList

SCHEMA = "agent-coordination/v1"

_OPENING = re.compile(r"<!--\s*agent-coordination(?![\w/-])", re.IGNORECASE)
_REQUIRED = ("schema", "type", "agent", "context_id")
_DATE = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)(?:[T ]+(\d\d?):([\d:.]+) *(?:Z|UTC|GMT)? *([+-][\d:]+)?)?")


class UnreadableEnvelope(ValueError):
    """A comment has an envelope that cannot be read. The message gives the cause."""


def render(event: LedgerEvent) -> str:
    lines = ["<!-- agent-coordination", f"schema: {SCHEMA}"]
    for name in LedgerEvent.__struct_fields__[:-1]:
        if value := getattr(event, name):
            lines += _lines(name, value, "")
    return "\n".join([*lines, "-->", event.note])


def _lines(name: str, value: object, indent: str) -> list[str]:
    match value:
        case Scope(paths, crates):
            return [f"{name}:", *_lines("paths", paths, "  "), *_lines("crates", crates, "  ")]
        case ():
            return []
        case tuple():
            return [f"{indent}{name}:", *(f"{indent}  - {fields.written(each)}" for each in value)]
        case datetime():
            return [f"{name}: {written_time(value)}"]
    return [f"{name}: {'true' if value is True else fields.written(str(value))}"]


def written_time(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def read_time(text: str) -> datetime | None:
    """Takes a time with no zone for UTC. Returns `None` if the text is not a date, or is ambiguous."""
    text = text.strip().upper()
    if parts := _DATE.fullmatch(text):
        year, month, day, hour, rest, offset = parts.groups()
        text = f"{year}-{month:0>2}-{day:0>2}T{hour or '':0>2}:{rest or '00'}{offset or ''}"
    try:
        time = datetime.fromisoformat(text)
        return (time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def may_be_in(comment: str) -> bool:
    """A quick test, which is false only for a comment that is certainly not an event."""
    return _OPENING.search(comment) is not None


def parse(comment: str) -> LedgerEvent | None:
    """Returns `None` if the comment is not an event. Raises `UnreadableEnvelope` if it is a broken one."""
    envelope = _after_opening(TextIOWrapper(BytesIO(comment.encode(errors="replace")), "utf-8-sig").read())
    if envelope is None:
        return None
    try:
        found, note = fields.read(envelope.split("\n"))
    except ValueError as error:
        raise UnreadableEnvelope(error) from None
    texts = {key: values[-1] for key, values in found.items() if values and values[-1]}
    if missing := [name for name in _REQUIRED if name not in texts]:
        raise UnreadableEnvelope(f"the envelope lacks {' and '.join(missing)}")
    if texts["schema"].lower() != SCHEMA:
        raise UnreadableEnvelope(f"its schema is not {SCHEMA}")
    values: dict[str, Any] = {name: texts[name] for name in LedgerEvent.__struct_fields__ if name in texts}
    values["type"] = re.sub("[ _]", "-", texts["type"].lower())
    if values["type"] not in EVENT_TYPES:
        raise UnreadableEnvelope(f"its type is none of {', '.join(EVENT_TYPES)}")

    def listed(*keys: str) -> tuple[str, ...]:
        return tuple(value for key in keys for value in found.get(key, ()))

    purpose = texts.get("purpose", "").lower()
    values |= {
        "after": None,  # Only the registry keeps orders, since only it can refuse a circle.
        "claim_released": texts.get("claim_released", "").lower() in ("true", "yes"),
        "expires_at": read_time(texts.get("expires_at", "")),
        "scope": Scope(listed("scope", "paths", "path"), listed("crates", "crate", "modules")),
        "clear": tuple(name for name in listed("clear") if name in get_args(ScopeList)),
        "purpose": purpose if purpose in get_args(Purpose) else None,
        "supersedes": listed("supersedes"),
        "note": note.strip(),
    }
    return LedgerEvent(**values)


def _after_opening(comment: str) -> str | None:
    """Returns the text after the envelope's opening. An opening in a quote, a list or code is ignored."""
    if opening := _OPENING.match(comment.lstrip()):
        return comment.lstrip()[opening.end() :]
    if not may_be_in(comment):
        return None
    from markdown_it import MarkdownIt

    for block in MarkdownIt("commonmark").disable("inline").parse(comment):
        if (
            block.type == "html_block"
            and block.level == 0
            and block.map
            and _OPENING.match(block.content.lstrip())
        ):
            return _after_opening(comment.split("\n", block.map[0])[-1])
    return None
