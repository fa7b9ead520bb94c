"""Error codes, their statuses, and the exception that carries them."""

from enum import StrEnum

import msgspec
from msgspec import Struct


class Code(StrEnum):
    INVALID = "context.work.invalid"
    UNAUTHENTICATED = "context.work.unauthenticated"
    DISABLED = "context.work.disabled"
    FORBIDDEN = "context.work.forbidden"
    PERSON_REQUIRED = "context.person_required"
    NOT_FOUND = "context.work.not_found"
    ITEM_ABANDONED = "context.work.item_abandoned"
    ITEM_FINISHED = "context.work.item_finished"
    IDEMPOTENCY_CONFLICT = "context.work.idempotency_conflict"
    CURSOR_EXPIRED = "context.work.cursor_expired"
    TOO_LARGE = "context.work.too_large"
    INTENT_SENSITIVE = "context.work.intent_sensitive"
    RATE_LIMITED = "context.work.rate_limited"
    BUSY = "context.work.busy"
    UNAVAILABLE = "context.work.unavailable"
    KEYS_UNAVAILABLE = "context.work.keys_unavailable"
    POLICY_UNAVAILABLE = "context.work.policy_unavailable"


STATUS: dict[Code, int] = {
    Code.INVALID: 400,
    Code.UNAUTHENTICATED: 401,
    Code.DISABLED: 403,
    Code.FORBIDDEN: 403,
    Code.PERSON_REQUIRED: 403,
    Code.NOT_FOUND: 404,
    Code.ITEM_ABANDONED: 409,
    Code.ITEM_FINISHED: 409,
    Code.IDEMPOTENCY_CONFLICT: 409,
    Code.CURSOR_EXPIRED: 410,
    Code.TOO_LARGE: 413,
    Code.INTENT_SENSITIVE: 422,
    Code.RATE_LIMITED: 429,
    Code.BUSY: 503,
    Code.UNAVAILABLE: 503,
    Code.KEYS_UNAVAILABLE: 503,
    Code.POLICY_UNAVAILABLE: 503,
}

ERROR_HEADER = "Nats-Service-Error"
ERROR_CODE_HEADER = "Nats-Service-Error-Code"


class ErrorBody(Struct, frozen=True):
    """What went wrong. A message about one field starts with its name and a colon. None quotes a value."""

    status: int
    code: str
    message: str


class ErrorReply(Struct, frozen=True):
    """The reply to any operation that failed."""

    error: ErrorBody


class WorkError(Exception):
    """An operation that the registry refused or could not serve."""

    def __init__(self, code: str, message: str, status: int | None = None) -> None:
        super().__init__(code, message, status)
        self.code = code
        self.message = message
        self.status = STATUS[Code(code)] if status is None else status

    @classmethod
    def from_reply(cls, body: bytes) -> "WorkError":
        error = msgspec.json.decode(body, type=ErrorReply).error
        return cls(error.code, error.message, error.status)

    @classmethod
    def oversized(cls) -> "WorkError":
        return cls(Code.TOO_LARGE, "a request may take up to 1 MiB")

    def __str__(self) -> str:
        return f"{self.message} ({self.status} {self.code})"

    @property
    def body(self) -> ErrorBody:
        return ErrorBody(self.status, self.code, self.message)

    @property
    def field(self) -> str | None:
        """The field of the request that is at fault, if one is."""
        name, colon, _ = self.message.partition(": ")
        return name if colon and " " not in name else None

    @property
    def retryable(self) -> bool:
        """Whether the same request may succeed later."""
        return self.status in (429, 503)

    def at(self, field: str) -> "WorkError":
        """The same error, naming the field that caused it."""
        return WorkError(self.code, f"{field}: {self.message}", self.status)
