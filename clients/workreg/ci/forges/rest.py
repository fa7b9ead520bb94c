"""Calling a forge's REST API with a token."""

import json
import urllib.error
import urllib.request
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import count
from typing import TypeVar

import msgspec

from workreg.ci.forges.forge import ForgeError

T = TypeVar("T")


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """Following a redirect would pass the token on, and would turn a write into a read."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


@dataclass(frozen=True)
class Rest:
    """It has the same methods as `GhCommand`. They raise `ForgeError`."""

    forge: str
    url: str
    token: str = field(repr=False)

    def get(self, path: str, reply_type: type[T]) -> T:
        return self._decoded(self._request("GET", path)[0], reply_type)

    def pages(self, path: str, entry_type: type[T]) -> Iterator[T]:
        """`path` has a query already. The pages are counted here, since a link may name another host."""
        for page in count(1):
            body, links = self._request("GET", f"{path}&page={page}")
            yield from self._decoded(body, list[entry_type] | None) or ()  # type: ignore[valid-type,arg-type]
            if 'rel="next"' not in links:
                return

    def send(self, method: str, path: str, body: Mapping[str, object] | None = None) -> None:
        self._request(method, path, None if body is None else json.dumps(body).encode())

    def _request(self, method: str, path: str, body: bytes | None = None) -> tuple[bytes, str]:
        """Returns the answer's body and its `Link` header."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        request = urllib.request.Request(f"{self.url}/{path}", body, headers, method=method)
        try:
            with urllib.request.build_opener(_NoRedirects).open(request, timeout=60) as response:
                return response.read(), response.headers.get("Link", "")
        except urllib.error.HTTPError as refusal:
            with refusal:
                complaint = " ".join(refusal.read(300).decode(errors="replace").split())
            route = path.partition("?")[0]
            raise ForgeError(
                f"{self.forge} answered {refusal.code} to {method} {route}: {complaint}"
            ) from None
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise ForgeError(f"{self.forge} at {self.url} cannot be reached: {cause}") from None

    def _decoded(self, body: bytes, expected: type[T]) -> T:
        try:
            return msgspec.json.decode(body, type=expected)
        except msgspec.DecodeError as error:
            raise ForgeError(f"{self.forge}'s answer cannot be read: {error}") from None
