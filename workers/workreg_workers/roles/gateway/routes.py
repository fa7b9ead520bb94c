"""Maps each HTTP route to an operation, and turns a request into that operation's message."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from workreg_contracts import operations as ops
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.operations import Operation

SCOPE_PARAMETERS = {"path": "paths", "crate": "crates"}

_fields = msgspec.json.Decoder(dict[str, msgspec.Raw])


@dataclass(frozen=True)
class OperationRoute:
    """`{id}` in the path fills the field `id_field`. A route that `creates` answers 201 unless repeated."""

    method: Literal["GET", "POST", "PATCH"]
    path: str
    op: Operation[Any, Any]
    id_field: str | None = None
    creates: bool = False

    def message_from_body(self, body: bytes, path_id: str | None) -> bytes:
        """Passes on unchanged a body that is not a JSON object, so that the worker says what is wrong."""
        if self.id_field:
            with suppress(ValueError, RecursionError):
                fields = _fields.decode(body.decode("utf-8-sig") or "{}")
                return msgspec.json.encode({**fields, self.id_field: path_id})
        return body

    def message_from_query(self, query: Iterable[tuple[str, str]], path_id: str | None) -> bytes:
        fields: dict[str, Any] = {}
        for name, text in query:
            if self.op is ops.ACTIVE_CLAIMS and name in SCOPE_PARAMETERS:
                fields.setdefault("scope", {}).setdefault(SCOPE_PARAMETERS[name], []).append(text)
            elif name in fields or name in ("scope", self.id_field):
                raise WorkError(Code.INVALID, "a parameter is given twice")
            else:
                fields[name] = _typed(name, text)
        return msgspec.json.encode(fields | ({self.id_field: path_id} if self.id_field else {}))


def _typed(name: str, text: str) -> object:
    if name.endswith(("limit", "Limit")) and text.isascii() and text.isdigit() and len(text) < 19:
        return int(text)
    return {"true": True, "false": False}.get(text.lower(), text) if name == "withAreas" else text


ROUTES = (
    OperationRoute("POST", "/overlap/check", ops.CHECK),
    OperationRoute("POST", "/items", ops.DECLARE, creates=True),
    OperationRoute("POST", "/items/{id}/heartbeat", ops.HEARTBEAT, "itemId"),
    OperationRoute("PATCH", "/items/{id}", ops.UPDATE, "itemId"),
    OperationRoute("POST", "/items/{id}/finish", ops.FINISH, "itemId"),
    OperationRoute("GET", "/items", ops.LIST),
    OperationRoute("GET", "/items/{id}", ops.GET, "itemId"),
    OperationRoute("GET", "/overlaps", ops.OVERLAPS),
    OperationRoute("GET", "/overlaps/{id}", ops.OVERLAP, "overlapId"),
    OperationRoute("GET", "/overlap-events", ops.OVERLAP_EVENTS),
    OperationRoute("POST", "/overlaps/{id}/ack", ops.ACK, "overlapId"),
    OperationRoute("GET", "/repos", ops.REPOS),
    OperationRoute("GET", "/repo-overlaps", ops.REPO_OVERLAPS),
    OperationRoute("GET", "/board", ops.BOARD),
    OperationRoute("POST", "/watch", ops.WATCH),
    OperationRoute("GET", "/gate", ops.GATE),
    OperationRoute("GET", "/audit", ops.AUDIT),
    OperationRoute("GET", "/report", ops.REPORT),
    OperationRoute("POST", "/verdicts", ops.VERDICTS),
    OperationRoute("GET", "/whoami", ops.WHOAMI),
    OperationRoute("GET", "/health", ops.HEALTH),
    OperationRoute("POST", "/index/chunks", ops.INDEX_CHUNK),
    OperationRoute("POST", "/index/commit", ops.INDEX_COMMIT),
    OperationRoute("POST", "/branch-settings", ops.BRANCH_SETTINGS),
    OperationRoute("GET", "/ledger/active-claims", ops.ACTIVE_CLAIMS),
    *(OperationRoute("POST", f"/ledger/{name}", op, creates=True) for name, op in ops.POSTING.items()),
)
