"""The board's page and files, and the one-time link that lets a person's browser in."""

from importlib.resources import files
from pathlib import PurePath
from urllib.parse import urlencode

from litestar import Response, get, post
from litestar.datastructures import Cookie
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

from workreg_contracts.errors import Code, WorkError
from workreg_store import tokens
from workreg_workers.roles.gateway.callers import Callers, Http
from workreg_workers.services import Services

_LINK_SECONDS = 5 * 60
_COOKIE_SECONDS = 30 * 86_400
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def handlers(services: Services, callers: Callers) -> list[HTTPRouteHandler]:
    folder = files(__package__) / "page"
    shipped = {
        each.name: each.read_bytes() for each in folder.iterdir() if PurePath(each.name).suffix in _TYPES
    }

    @get(["/", "/board/files/{name:str}"], include_in_schema=False)
    async def page(request: Http) -> Response[bytes]:
        name = request.path_params.get("name", "index.html")
        if name not in shipped:
            raise NotFoundException
        return Response(shipped[name], media_type=_TYPES[PurePath(name).suffix])

    @post("/board/links", include_in_schema=False)
    async def link(request: Http) -> dict[str, str]:
        caller = await callers.of(request)
        if not caller.principal.is_person:
            raise WorkError(Code.PERSON_REQUIRED, "the board is for people; this is a key's token")
        if caller.kind != "bearer":
            raise WorkError(Code.FORBIDDEN, "a link needs a profile's token")
        async with services.db.connection() as conn:
            code = await tokens.link(
                conn, caller.token, link_seconds=_LINK_SECONDS, cookie_seconds=_COOKIE_SECONDS
            )
        return {"path": f"/board/enter?code={code}"}

    @get("/board/enter", include_in_schema=False)
    async def enter(request: Http) -> Response[bytes]:
        async with services.db.connection() as conn:
            cookie = await tokens.spend(conn, request.query_params.get("code", ""))
        query = {name: value for name, value in request.query_params.multi_items() if name == "repo"}
        # Relative, so that it also holds behind a proxy that adds a prefix.
        location = f"../?{urlencode(query | ({} if cookie else {'link': 'spent'}))}".removesuffix("?")
        secure = services.settings.http_url.startswith("https:")
        given = Cookie(
            callers.cookie,
            value=cookie,
            max_age=_COOKIE_SECONDS,
            httponly=True,
            secure=secure,
            samesite="strict",
        )
        return Response(
            b"", status_code=303, headers={"Location": location}, cookies=[given] if cookie else []
        )

    return [page, link, enter]
