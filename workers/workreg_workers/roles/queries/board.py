"""`board`: an open page asks for it every second, so an unchanged answer costs one statement."""

import hashlib
from typing import NamedTuple

import msgspec
from cachetools import TTLCache
from msgspec.structs import replace

from workreg_contracts.board import Board, BoardReply
from workreg_workers.roles.queries.board_view import board_view
from workreg_workers.roles.queries.inventories import Inventories
from workreg_workers.services import Call, Services

_ANSWERS_KEPT = 2_000
# Heartbeats move no mark, so the times that items have left are brought up to date this often.
_ANSWER_SECONDS = 20


class _Answer(NamedTuple):
    digest: str
    marks: int
    revision: int


class Boards:
    """The digest is of what the caller is shown, so it says nothing of work that is hidden from her."""

    def __init__(self, services: Services) -> None:
        self._inventories = Inventories(services.db)
        self._answers: TTLCache[tuple[str, str, Board], _Answer] = TTLCache(_ANSWERS_KEPT, _ANSWER_SECONDS)

    async def board(self, call: Call, request: Board) -> BoardReply:
        current = await self._inventories.current(call.org.id)
        key = call.org.id, call.caller.id, replace(request, known=None)
        last = self._answers.get(key)
        if last and last == (request.known, current.marks, call.org.revision):
            return BoardReply(last.digest)

        view = await board_view(call, request, current.inventories)
        digest = hashlib.blake2b(msgspec.json.encode(view), digest_size=12).hexdigest()
        self._answers[key] = _Answer(digest, current.marks, call.org.revision)
        return BoardReply(digest, None if digest == request.known else view)
