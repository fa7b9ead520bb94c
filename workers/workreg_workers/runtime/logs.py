"""Writes JSON logs to stderr. Exceptions are logged by type and place, as their text can quote a value."""

import logging
import sys
import traceback
from contextvars import ContextVar
from pathlib import Path

import structlog
from structlog.typing import EventDict

from workreg_contracts.errors import WorkError
from workreg_contracts.formats.tracing import traceparent
from workreg_store.database import StoreError
from workreg_store.schema import SchemaError

_own = logging.getLogger("workreg_workers")

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def is_verbose() -> bool:
    return _own.level == logging.DEBUG


def describe(error: BaseException) -> str:
    """Returns a text for the error that holds no value from a request."""
    if isinstance(error, WorkError | SchemaError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)[-4:]
    place = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    name = f"StoreError({error})" if isinstance(error, StoreError) else type(error).__name__
    return f"{name} at {place}" if place else name


def _without_exception_text(_logger: object, _method: str, event: EventDict) -> EventDict:
    info = event.pop("exc_info", None)
    error = info[1] if isinstance(info, tuple) else sys.exception() if info is True else info
    if isinstance(error, BaseException):
        event["error"] = describe(error)
    return event


def _with_request(_logger: object, _method: str, event: EventDict) -> EventDict:
    known = {each.name: value for each in (request_id, traceparent) if (value := each.get())}
    return known | dict(event)


def configure(level: str = "info") -> None:
    _own.setLevel(level.upper())
    steps: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        _without_exception_text,
    ]
    render = structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[_with_request, *steps, render],
        wrapper_class=structlog.make_filtering_bound_logger(getattr(logging, level.upper())),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    libraries = logging.StreamHandler(sys.stderr)
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=steps,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, render],
        )
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)
    logging.getLogger("psycopg").setLevel(logging.ERROR)
