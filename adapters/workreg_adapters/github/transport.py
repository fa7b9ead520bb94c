"""Sending requests to GitHub, as a user who is logged in to `gh` or as a server that holds a token."""

import http.client
import json
import os
import re
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

RETRY_SECONDS = (0.5, 2, 5)

_DEFAULT_WAIT_SECONDS = 60
_LONGEST_WAIT_SECONDS = 180
_NOT_LOGGED_IN = 4
_TERMINAL_SETTINGS = ("CLICOLOR_FORCE", "GH_FORCE_TTY")  # With these, gh colours and pages what it prints.
_RATE_LIMIT = re.compile("rate[_ ]limit|too quickly", re.IGNORECASE)


class GitHubError(Exception):
    """GitHub refused a request, or could not be asked. The text is for the user."""


class Refused(GitHubError):
    """GitHub answered, and would refuse the same request again."""


class NoAnswer(GitHubError):
    """No usable answer came, so a mutation may or may not have happened."""


class Throttled(GitHubError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"GitHub's rate limit asks for a wait of {seconds:.0f} s")
        self.seconds = seconds


@dataclass(frozen=True)
class GhCommand:
    """Calls GitHub through `gh api`. `notify` is given a sentence about each wait for the rate limit."""

    host: str | None
    notify: Callable[[str], None] = lambda _: None

    def is_logged_in(self) -> bool:
        """Returns whether gh is installed and has a token for the host. It does not ask GitHub."""
        command = ["gh", "auth", "token", *(["--hostname", self.host] if self.host else [])]
        try:
            return not subprocess.run(command, input=b"", capture_output=True, timeout=20).returncode
        except (OSError, subprocess.TimeoutExpired):
            return False

    def graphql(self, query: str, variables: Mapping[str, str]) -> dict[str, Any]:
        """Waits out a short rate limit. It repeats a query that got no answer, but never a mutation."""
        retries, waited = iter(() if query.startswith("mutation") else RETRY_SECONDS), 0.0
        while True:
            try:
                return self._graphql_once(query, variables)
            except Throttled as limit:
                if (waited := waited + max(1, limit.seconds)) > _LONGEST_WAIT_SECONDS:
                    raise
                self.notify(f"{limit}; waiting")
                time.sleep(limit.seconds)
            except NoAnswer:
                if (seconds := next(retries, None)) is None:
                    raise
                time.sleep(seconds)

    def get(self, path: str, reply_type: type[T]) -> T:
        text, failure = self._api(path, seconds=60)
        if failure:
            raise failure
        try:
            return converted(reply_type, json.loads(text))
        except ValueError as error:
            raise GitHubError(f"gh's answer cannot be read: {error}") from None

    def pages(self, path: str, entry_type: type[T]) -> Iterator[T]:
        """Yields the entries on all pages of a REST list."""
        text, failure = self._api("--paginate", path, seconds=600)
        if failure:
            raise failure
        # Older releases of gh print one array for each page.
        while True:
            try:
                page, end = json.JSONDecoder().raw_decode(text)
            except ValueError as error:
                raise GitHubError(f"gh's answer cannot be read: {error}") from None
            yield from (converted(entry_type, entry) for entry in converted(list, page))
            if not (text := text[end:].lstrip()):
                return

    def send(self, method: str, path: str, body: Mapping[str, object] | None = None) -> None:
        """Sends a REST request that writes. It is never repeated."""
        with tempfile.NamedTemporaryFile("w") as request:
            print(json.dumps(body), file=request, flush=True)
            content = () if body is None else ("--input", request.name)
            _, failure = self._api("--method", method, path, *content, seconds=60)
        if failure:
            raise failure

    def _graphql_once(self, query: str, variables: Mapping[str, str]) -> dict[str, Any]:
        # A long comment would not fit in an argument, and from standard input gh would send no length.
        with tempfile.NamedTemporaryFile("w") as request:
            print(json.dumps({"query": query, "variables": variables}), file=request, flush=True)
            body, failure = self._api("graphql", "--include", "--input", request.name, seconds=60)
        if failure and not body:
            raise failure
        status, headers = 200, {}
        if first_line := re.match(r"HTTP/\S+ (\d+)", body):
            head, _, body = body.partition("\n\n")
            status, headers = int(first_line[1]), dict(re.findall(r"\n([\w-]+): *(.*)", head.lower()))
        return _data_of(status, headers, body)

    def _api(self, *arguments: str, seconds: float) -> tuple[str, NoAnswer | None]:
        """Returns what gh printed, and the error to raise if it failed and that output does not say why."""
        command = ["gh", "api", *arguments, *(["--hostname", self.host] if self.host else [])]
        environment = {name: value for name, value in os.environ.items() if name not in _TERMINAL_SETTINGS}
        try:
            done = subprocess.run(
                command,
                input="",
                capture_output=True,
                timeout=seconds,
                encoding="utf-8",
                errors="replace",
                env=environment,
            )
        except subprocess.TimeoutExpired:
            raise NoAnswer("gh did not finish") from None
        except FileNotFoundError:
            raise GitHubError("gh is not installed; get the GitHub CLI, or use `--ledger registry`") from None
        except (OSError, ValueError) as error:
            raise GitHubError(f"gh cannot be run: {error}") from None
        complaint = " ".join(done.stderr.split())[:300]
        if done.returncode == _NOT_LOGGED_IN:
            raise GitHubError(f"gh is not logged in: {complaint}")
        return done.stdout.strip(), NoAnswer(f"gh failed: {complaint}") if done.returncode else None


def graphql_with_token(url: str, token: str, query: str, variables: Mapping[str, str]) -> dict[str, Any]:
    """Sends one query over HTTP, and leaves waiting and repeating to the caller."""
    body = json.dumps({"query": query, "variables": variables}).encode()
    request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
    request.add_unredirected_header("Authorization", f"Bearer {token}")
    try:
        try:
            response = urllib.request.urlopen(request, timeout=20)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return _data_of(response.status, response.headers, response.read())
    except (OSError, http.client.HTTPException) as error:
        raise NoAnswer(f"GitHub cannot be reached: {error}") from None


def converted(expected: type[T], value: object) -> T:
    try:
        return msgspec.convert(value, expected)
    except msgspec.ValidationError as error:
        raise GitHubError(f"GitHub's answer cannot be read: {error}") from None


def _data_of(status: int, headers: Mapping[str, str], body: str | bytes) -> dict[str, Any]:
    """Returns the `data` of a GraphQL answer. A rate limit can come with any status, even 200."""
    try:
        answer = dict(json.loads(body))
        errors = [f"{each.get('type') or ''} {each.get('message')}" for each in answer.get("errors") or ()]
    except (ValueError, TypeError, AttributeError):
        answer, errors = {}, []
    complaint = " ".join("; ".join(errors or [str(answer.get("message") or "")]).split())[:300]
    if status == 429 or _RATE_LIMIT.search(complaint):
        after, reset = headers.get("retry-after", ""), headers.get("x-ratelimit-reset", "")
        if after.isdigit():
            raise Throttled(int(after))
        is_used_up = reset.isdigit() and headers.get("x-ratelimit-remaining", "0") == "0"
        raise Throttled(max(1, int(reset) - time.time() + 1) if is_used_up else _DEFAULT_WAIT_SECONDS)
    if status >= 500 or "something went wrong" in complaint.lower() or (status < 400 and not answer):
        raise NoAnswer(f"GitHub gave no usable answer (HTTP {status})")
    if errors or status >= 400 or not isinstance(answer.get("data"), dict):
        raise Refused(f"GitHub refused: {complaint or f'HTTP {status}'}")
    return dict(answer["data"])
