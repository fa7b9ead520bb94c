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
class Route:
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
    Route("POST", "/overlap/check", ops.CHECK),
    Route("POST", "/items", ops.DECLARE, creates=True),
    Route("POST", "/items/{id}/heartbeat", ops.HEARTBEAT, "itemId"),
    Route("PATCH", "/items/{id}", ops.UPDATE, "itemId"),
    Route("POST", "/items/{id}/finish", ops.FINISH, "itemId"),
    Route("GET", "/items", ops.LIST),
    Route("GET", "/items/{id}", ops.GET, "itemId"),
    Route("GET", "/overlaps", ops.OVERLAPS),
    Route("GET", "/overlaps/{id}", ops.OVERLAP, "overlapId"),
    Route("GET", "/overlap-events", ops.OVERLAP_EVENTS),
    Route("POST", "/overlaps/{id}/ack", ops.ACK, "overlapId"),
    Route("GET", "/repos", ops.REPOS),
    Route("GET", "/repo-overlaps", ops.REPO_OVERLAPS),
    Route("GET", "/board", ops.BOARD),
    Route("POST", "/watch", ops.WATCH),
    Route("GET", "/gate", ops.GATE),
    Route("GET", "/audit", ops.AUDIT),
    Route("GET", "/report", ops.REPORT),
    Route("POST", "/verdicts", ops.VERDICTS),
    Route("GET", "/whoami", ops.WHOAMI),
    Route("GET", "/health", ops.HEALTH),
    Route("POST", "/index/chunks", ops.INDEX_CHUNK),
    Route("POST", "/index/commit", ops.INDEX_COMMIT),
    Route("POST", "/branch-settings", ops.BRANCH_SETTINGS),
    Route("GET", "/ledger/active-claims", ops.ACTIVE_CLAIMS),
    *(Route("POST", f"/ledger/{event_type}", op, creates=True) for event_type, op in ops.POSTING.items()),
)
