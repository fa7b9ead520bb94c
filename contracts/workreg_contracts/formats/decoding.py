"""Reads a request, with errors that name the field and never quote its value."""

import re
from typing import TypeVar, get_args

import msgspec

from workreg_contracts.areas import AreaKind
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.ledger.entries import Purpose
from workreg_contracts.views import ItemStatus, Outcome, Risk

T = TypeVar("T")

_COMPLAINT = re.compile(r"(?P<cause>.*?)(?: - at `\$\.?(?P<field>[\w.\[\]]*)`)?", re.DOTALL)
_FIELD_NAME = re.compile(r"[A-Za-z_$][A-Za-z0-9_-]{0,63}")
_CHOICES = {
    "areas.kind": get_args(AreaKind),
    "declare.kind": ("work", "branch"),
    "update.status": ("active", "paused"),
    "list.status": ("live", *get_args(ItemStatus), "all"),
    "check.minRisk": get_args(Risk),
    "gate.minRisk": get_args(Risk),
    "overlapevents.minRisk": get_args(Risk),
    "ack.seenRisk": get_args(Risk),
    "finish.outcome": get_args(Outcome),
    "claim.purpose": get_args(Purpose),
    "scopeupdate.purpose": get_args(Purpose),
}


def decode_request(body: bytes, request_type: type[T]) -> T:
    """Takes an empty body for an empty object. Raises `WorkError` for a body that does not fit the type."""
    try:
        return msgspec.json.decode(body.decode("utf-8-sig") or "{}", type=request_type)
    except msgspec.ValidationError as error:
        raise WorkError(Code.INVALID, _explain(str(error), request_type.__name__.lower())) from None
    except msgspec.DecodeError as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        raise WorkError(Code.INVALID, f"the body is not valid JSON in UTF-8: {cause}") from None
    except UnicodeError:
        raise WorkError(Code.INVALID, "the body is not valid UTF-8; UTF-16 and others are not read") from None
    except RecursionError:
        raise WorkError(Code.INVALID, "the body is nested too deeply") from None


def _explain(complaint: str, op: str) -> str:
    parts = _COMPLAINT.fullmatch(complaint)
    assert parts is not None
    cause, field = parts["cause"], parts["field"] or ""
    if cause.startswith("Object contains unknown field"):
        name = cause.partition("`")[2].removesuffix("`")
        cause = f"unknown field `{name}`" if _FIELD_NAME.fullmatch(name) else "unknown field with an odd name"
    elif cause.startswith("Invalid enum value"):
        choices = _CHOICES.get("areas.kind" if field.endswith("].kind") else f"{op}.{field}")
        cause = f"must be one of {', '.join(choices)}" if choices else "is not one of the allowed values"
    elif cause.startswith("Expected `str` matching regex"):
        cause = f"must {'have' if field == 'note' else 'be one line, with'} no control character"
    else:
        cause = cause[:1].lower() + cause[1:]
    return f"{field}: {cause}" if field else cause
