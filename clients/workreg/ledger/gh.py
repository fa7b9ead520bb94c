"""GraphQL through the `gh` command, which holds the user's login."""

import re
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from workreg_contracts.ledger import discussions
from workreg_contracts.ledger.discussions import GitHubError, Throttled, Unsure

RETRY_SECONDS = (0.5, 2, 5)

_LONGEST_WAIT_SECONDS = 180
_NOT_LOGGED_IN = 4


@dataclass(frozen=True)
class Gh:
    """`tell` hears of each wait."""

    host: str | None
    tell: Callable[[str], None]

    def send(self, query: str, variables: Mapping[str, str]) -> dict[str, Any]:
        """Waits out a short rate limit. It repeats a query that got no answer, but never a mutation."""
        retries, waited = iter(() if query.startswith("mutation") else RETRY_SECONDS), 0.0
        while True:
            try:
                return self._once(query, variables)
            except Throttled as limit:
                if (waited := waited + max(1, limit.seconds)) > _LONGEST_WAIT_SECONDS:
                    raise
                self.tell(f"{limit}; waiting")
                time.sleep(limit.seconds)
            except Unsure:
                if (seconds := next(retries, None)) is None:
                    raise
                time.sleep(seconds)

    def _once(self, query: str, variables: Mapping[str, str]) -> dict[str, Any]:
        # Unlike -F, -f takes no value for a file's name or a number.
        fields = (
            word
            for name, value in {"query": query, **variables}.items()
            for word in ("-f", f"{name}={value}")
        )
        command = [
            "gh",
            "api",
            "graphql",
            "--include",
            *(["--hostname", self.host] if self.host else ()),
            *fields,
        ]
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
        except subprocess.TimeoutExpired:
            raise Unsure("gh did not finish") from None
        except FileNotFoundError:
            raise GitHubError("gh is not installed; get the GitHub CLI, or use `--ledger registry`") from None
        except (OSError, ValueError) as error:
            raise GitHubError(f"gh cannot be run: {error}") from None
        complaint = " ".join(done.stderr.decode(errors="replace").split())[:300]
        if done.returncode == _NOT_LOGGED_IN:
            raise GitHubError(f"gh is not logged in: {complaint}")
        if done.returncode and not done.stdout.strip():
            raise Unsure(f"gh failed: {complaint}")
        status, headers, body = 200, {}, done.stdout.replace(b"\r\n", b"\n")
        if first_line := re.match(rb"HTTP/\S+ (\d+)", body):
            head, _, body = body.partition(b"\n\n")
            pairs = (line.partition(":") for line in head.decode(errors="replace").split("\n"))
            status, headers = int(first_line[1]), {name.lower(): value.strip() for name, _, value in pairs}
        return discussions.data_of(status, headers, body, time.time())
