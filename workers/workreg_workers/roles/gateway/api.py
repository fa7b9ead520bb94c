"""Handles the routes of operations and events, and turns any error into a response."""

from collections.abc import Mapping
from typing import Any

import msgspec
import structlog
from litestar import Response, get, route
from litestar.exceptions import HTTPException
from litestar.handlers import HTTPRouteHandler
from litestar.response import Stream

from workreg_contracts.errors import Code, ErrorReply, WorkError
from workreg_contracts.formats import tracing
from workreg_workers.roles.gateway import openapi, overlap_stream
from workreg_workers.roles.gateway.authentication import Authenticator, HttpRequest
from workreg_workers.roles.gateway.forwarding import Forwarder
from workreg_workers.roles.gateway.routes import ROUTES, Route
from workreg_workers.roles.gateway.streams import Streams

log = structlog.get_logger()

_JSON = "application/json"
_REFUSALS = {
    404: WorkError(Code.NOT_FOUND, "there is no such route"),
    405: WorkError(Code.INVALID, "the route does not take this method", 405),
    413: WorkError.oversized(),
}


class _Outcome(msgspec.Struct):
    applied: bool


def handlers(authenticator: Authenticator, forwarder: Forwarder, streams: Streams) -> list[HTTPRouteHandler]:
    def handler_of(each: Route) -> HTTPRouteHandler:
        async def forward(request: HttpRequest) -> Response[bytes]:
            caller, path_id = await authenticator.caller_of(request), request.path_params.get("id")
            if each.method == "GET":
                message = each.message_from_query(request.query_params.multi_items(), path_id)
            else:
                message = each.message_from_body(await request.body(), path_id)
            reply = await forwarder.request(caller, each.op, message, request.headers.get(tracing.HEADER))
            is_new = each.creates and msgspec.json.decode(reply, type=_Outcome).applied
            return Response(reply, status_code=201 if is_new else 200, media_type=_JSON)

        return route(each.path.replace("{id}", "{id:str}"), http_method=each.method)(forward)

    @get("/events")
    async def events(request: HttpRequest) -> Stream:
        caller = await authenticator.caller_of(request)
        chunks = await streams.open(caller, _watch_of(dict(request.query_params.multi_items())))
        return Stream(chunks, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})

    @get("/overlap-events/stream")
    async def overlap_events(request: HttpRequest) -> Stream:
        caller = await authenticator.caller_of(request)
        fields = dict(request.query_params.multi_items())
        if resumed_at := request.headers.get("Last-Event-ID"):
            fields["after"] = resumed_at
        chunks = await overlap_stream.open_stream(caller, fields, forwarder, streams)
        return Stream(chunks, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})

    @get("/openapi.json")
    async def document() -> dict[str, Any]:
        return openapi.document()

    return [*map(handler_of, ROUTES), events, overlap_events, document]


def _watch_of(query: Mapping[str, str]) -> bytes | None:
    if query.keys() - {"repo", "watch"} or query.get("watch", "all") != "all":
        raise WorkError(Code.INVALID, "the parameters are `repo` and `watch=all`")
    return msgspec.json.encode({"repo": query.get("repo")}) if query else None


def error_response(request: HttpRequest, error: Exception) -> Response[bytes]:
    """Answers any error with the body that the bus would give."""
    headers = dict(getattr(error, "headers", None) or {})
    if isinstance(error, HTTPException) and error.status_code < 500:
        error = _REFUSALS.get(error.status_code) or WorkError(Code.INVALID, "the request cannot be read")
    if not isinstance(error, WorkError):
        log.error("gateway.failed", exc_info=error)
        error = WorkError(Code.UNAVAILABLE, "the request failed; see the gateway's log")
    if error.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif error.retryable:
        headers["Retry-After"] = "1"
    if error.status == 413:  # Otherwise the server would read the whole body to find the next request.
        headers["Connection"] = "close"
    body = msgspec.json.encode(ErrorReply(error.body))
    return Response(body, status_code=error.status, media_type=_JSON, headers=headers)
