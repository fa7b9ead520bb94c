"""Reads the body of a request, and makes the response for a value or an error."""

import msgspec
import structlog
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from workreg_contracts import limits
from workreg_contracts.errors import Code, ErrorReply, WorkError

log = structlog.get_logger()

JSON = "application/json"
_REFUSALS = {
    404: WorkError(Code.NOT_FOUND, "there is no such route"),
    405: WorkError(Code.INVALID, "the route does not take this method", 405),
}


async def body_of(request: Request) -> bytes:
    """Starlette's own limit is not used, as it answers in plain text and keeps the connection."""
    if int(request.headers.get("Content-Length", 0)) > limits.MESSAGE_BYTES:
        raise WorkError.oversized()
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.MESSAGE_BYTES:
                raise WorkError.oversized()
    except ClientDisconnect:
        raise WorkError(Code.INVALID, "the request ends early") from None
    return bytes(body)


def json_response(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type=JSON)


async def error_response(_request: Request, error: Exception) -> Response:
    """Answers any error with the body that the bus would give."""
    headers: dict[str, str] = {}
    if isinstance(error, HTTPException):
        headers.update(error.headers or {})
        error = _REFUSALS[error.status_code]
    if not isinstance(error, WorkError):
        log.error("gateway.failed", exc_info=error)
        error = WorkError(Code.UNAVAILABLE, "the request failed; see the gateway's log")
    if error.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif error.retryable:
        headers["Retry-After"] = "1"
    if error.status == 413:  # Otherwise the server would read the whole body to find the next request.
        headers["Connection"] = "close"
    return Response(msgspec.json.encode(ErrorReply(error.body)), error.status, headers, JSON)
