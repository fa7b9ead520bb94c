"""What Litestar puts in the OpenAPI document for each route.

The handlers pass bodies on unread, so it cannot tell their types from their signatures.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
from litestar import Litestar
from litestar.openapi import OpenAPIConfig, spec

from workreg_contracts.errors import STATUS, ErrorReply
from workreg_workers.roles.gateway.routes import ROUTES, SCOPE_PARAMETERS, Route

Json = dict[str, Any]

CONFIG = OpenAPIConfig(
    title="workreg",
    version="1",
    description="Each route is one operation of the bus, with the same bodies, statuses and codes.",
    components=spec.Components(security_schemes={"token": spec.SecurityScheme(type="http", scheme="bearer")}),
    security=[{"token": []}],
    render_plugins=[],
    path="/.openapi",
)


@cache
def _schemas() -> Json:
    types = [ErrorReply, *(kind for route in ROUTES for kind in (route.op.request, route.op.reply))]
    _, schemas = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    return dict(msgspec.json.decode(msgspec.json.encode(schemas)))


def document(app: Litestar) -> Json:
    described: Json = app.openapi_schema.to_schema()
    described["components"]["schemas"] = _schemas()
    return described


def _content(schema: Any, media_type: str = "application/json") -> dict[str, spec.OpenAPIMediaType]:
    return {media_type: spec.OpenAPIMediaType(schema=schema)}


def _response(description: str, kind: type) -> spec.OpenAPIResponse:
    return spec.OpenAPIResponse(
        description, content=_content(spec.Reference(f"#/components/schemas/{kind.__name__}"))
    )


def _errors() -> dict[str, Any]:
    codes = {status: [code for code in STATUS if STATUS[code] == status] for status in STATUS.values()}
    return {str(status): _response(", ".join(each), ErrorReply) for status, each in codes.items()}


def _parameter(name: str, schema: Any, *, required: bool = False, where: str = "query") -> spec.Parameter:
    if "anyOf" in schema:  # a parameter is left out, and never null
        options = [each for each in schema["anyOf"] if each != {"type": "null"}]
        schema = options[0] if len(options) == 1 else {"anyOf": options}
    return spec.Parameter(name=name, param_in=where, schema=schema, required=required)


def operation_of(route: Route) -> type[spec.Operation]:
    request = _schemas()[route.op.request.__name__]
    fields = {name: each for name, each in request["properties"].items() if name != route.id_field}
    required = [name for name in request["required"] if name != route.id_field]

    @dataclass
    class Operation(spec.Operation):
        def __post_init__(self) -> None:
            self.summary, self.description = (
                route.op.name,
                route.op.request.__doc__,
            )
            self.responses = {"200": _response("The reply", route.op.reply), **_errors()}
            if route.creates:
                self.responses["201"] = _response("The reply, if it is no repeat", route.op.reply)
            self.parameters = []
            if route.id_field:
                self.parameters.append(
                    _parameter("id", request["properties"][route.id_field], required=True, where="path")
                )
            if route.method != "GET":
                body = request | {"properties": fields, "required": required}
                self.request_body = spec.RequestBody(_content(body), required=bool(required))
                return
            for name, schema in fields.items():
                texts = {"type": "array", "items": {"type": "string"}}
                of_scope = [_parameter(each, texts) for each in SCOPE_PARAMETERS]
                self.parameters += (
                    of_scope if name == "scope" else [_parameter(name, schema, required=name in required)]
                )

    return Operation


@dataclass
class EventsOperation(spec.Operation):
    def __post_init__(self) -> None:
        self.operation_id = self.summary = "events"
        self.description = "The caller's events. With `repo`, or `watch=all`, also those that `watch` brings."
        self.parameters = [_parameter("repo", {"type": "string"}), _parameter("watch", {"enum": ["all"]})]
        stream = spec.OpenAPIResponse(
            "CloudEvents, each named by its type", content=_content({"type": "string"}, "text/event-stream")
        )
        self.responses = {"200": stream, **_errors()}
