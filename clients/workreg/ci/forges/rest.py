"""Calls a forge's REST API with a token."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, TypeVar

import msgspec

from workreg.ci.forges.forge import ForgeError
from workreg_adapters import http_client

if TYPE_CHECKING:
    from httpx2 import Response

T = TypeVar("T")


@dataclass(frozen=True)
class Rest:
    """Its methods raise `ForgeError`."""

    forge: str
    url: str
    token: str = field(repr=False)

    def get(self, path: str, reply_type: type[T]) -> T:
        return self._decoded(self.send("GET", path), reply_type)

    def pages(self, path: str, entry_type: type[T]) -> Iterator[T]:
        """`path` has a query already. The pages are counted here, since a link may name another host."""
        for page in count(1):
            response = self.send("GET", f"{path}&page={page}")
            yield from self._decoded(response, list[entry_type] | None) or ()  # type: ignore[valid-type,arg-type]
            if "next" not in response.links:
                return

    def send(self, method: str, path: str, body: Mapping[str, object] | None = None) -> "Response":
        response = self._request(method, f"{self.url}/{path}", body)
        # A renamed repository redirects within the API. Any other redirect would pass the token on, or
        # would turn a write into a read.
        moved = response.next_request
        if moved and moved.method == method and str(moved.url).startswith(f"{self.url}/"):
            response = self._request(method, str(moved.url), body)
        if not response.is_success:
            route, complaint = path.partition("?")[0], " ".join(response.text[:300].split())
            raise ForgeError(f"{self.forge} answered {response.status_code} to {method} {route}: {complaint}")
        return response

    def _request(self, method: str, url: str, body: Mapping[str, object] | None) -> "Response":
        content = None if body is None else json.dumps(body).encode()
        try:
            return http_client.request(method, url, content, seconds=60, token=self.token)
        except http_client.RequestFailed as error:
            raise ForgeError(f"{self.forge} at {self.url} cannot be reached: {error}") from None

    def _decoded(self, response: "Response", expected: type[T]) -> T:
        try:
            return msgspec.json.decode(response.content, type=expected)
        except ValueError as error:
            raise ForgeError(f"{self.forge}'s answer cannot be read: {error}") from None
