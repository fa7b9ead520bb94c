"""Requests to a registry's gateway, over HTTP. They block."""

import urllib.error
import urllib.request
from contextlib import suppress
from http.client import HTTPException
from typing import TypeVar

import msgspec

from workreg.connection.unanswered import Unanswered
from workreg_adapters.urls import is_local
from workreg_contracts.errors import WorkError
from workreg_contracts.operations import Operation, ReplyT, RequestT

T = TypeVar("T")


def open_url(request: urllib.request.Request, seconds: float) -> bytes:
    """Returns the body. It uses the environment's proxy, except for this machine."""
    proxies = urllib.request.ProxyHandler({} if is_local(request.full_url) else None)
    with urllib.request.build_opener(proxies).open(request, timeout=seconds) as response:
        return bytes(response.read())


def post(base: str, path: str, body: bytes, reply: type[T], *, seconds: float, token: str | None = None) -> T:
    """Raises `WorkError` if the gateway refuses, and `Unanswered` if something else or nothing answers."""
    try:
        request = urllib.request.Request(base + path, body, {"Content-Type": "application/json"})
        if token:
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        return msgspec.json.decode(open_url(request, seconds), type=reply)
    except (OSError, HTTPException, ValueError) as error:
        with suppress(ValueError, OSError):
            if isinstance(error, urllib.error.HTTPError):
                raise WorkError.from_reply(error.read()) from None
        is_foreign = isinstance(error, msgspec.DecodeError)
        cause = "the answer is not workreg's" if is_foreign else getattr(error, "reason", error)
        raise Unanswered(f"the gateway at {base} cannot be reached: {cause}") from None


def sign_in(base: str, step: Operation[RequestT, ReplyT], request: RequestT, seconds: float = 30) -> ReplyT:
    return post(base, f"/sign-in/{step.name}", msgspec.json.encode(request), step.reply, seconds=seconds)
