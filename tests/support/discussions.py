"""GitHub's GraphQL API for Discussions, on loopback. Each query is validated by GitHub's published schema."""

import fcntl
import json
import shutil
import subprocess
import tarfile
import tempfile
from datetime import UTC, datetime
from functools import cache
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import graphql
import pytest

from tests.support.github import GitHub
from workreg_workers.dev import obtain

PACKAGE = "@octokit/graphql-schema@16.0.0"
PRIMARY_LIMIT = (
    200,
    {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "0"},
    {"errors": [{"type": "RATE_LIMITED", "message": "no"}]},
)
SECONDARY_LIMIT = 403, {"retry-after": "1"}, {"message": "You have exceeded a secondary rate limit"}
TOO_QUICK = (
    200,
    {"retry-after": "0"},
    {"errors": [{"type": "UNPROCESSABLE", "message": "was submitted too quickly"}]},
)
BAD_GATEWAY = 502, {}, "<html>"
REPLY_LOST = "the request is carried out, and the connection is then closed"


@cache
def schema():
    file = obtain.cache_folder() / "github.graphql"
    if not (file.exists() or shutil.which("npm")):
        pytest.skip("npm is not on PATH, to get GitHub's schema")
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a+b") as kept, tempfile.TemporaryDirectory() as scratch:
        fcntl.flock(kept, fcntl.LOCK_EX)
        if not file.stat().st_size:
            subprocess.run(["npm", "pack", "--silent", PACKAGE], cwd=scratch, check=True, capture_output=True)
            with tarfile.open(next(Path(scratch).iterdir())) as archive:
                kept.write(archive.extractfile("package/schema.graphql").read())
    return graphql.build_schema(file.read_text(), assume_valid=True, no_location=True)


def page(entries):
    def resolve(_info, first=None, after=None, last=None, before=None, **_):
        assert 1 <= (first or last or 0) <= 100, "a page holds from 1 to 100"
        start, end = int(after or 0), int(before) - 1 if before else len(entries)
        start, end = (start, min(end, start + first)) if first else (max(start, end - last), end)
        cursors = (str(start + 1), str(end)) if start < end else (None, None)
        info = {"hasPreviousPage": start > 0, "hasNextPage": end < len(entries)}
        return {
            "nodes": entries[start:end],
            "pageInfo": info | dict(zip(("startCursor", "endCursor"), cursors, strict=True)),
        }

    return resolve


class Discussions(GitHub):
    """`troubles` holds pairs: a word, and what befalls the next query that has it.

    A private member is among the `collaborators`, but their comments have a stranger's association. Without
    `can_push`, the token may not list collaborators. A `login` that ends in [bot] is an App's.
    """

    def __init__(self):
        self.schema = schema()
        super().__init__(_Handler)
        self.enabled, self.login, self.threads, self.troubles, self.comment_count = (
            True,
            "alice-gh",
            [],
            [],
            0,
        )
        self.categories = [
            {"id": name, "name": name, "slug": name.lower().replace(" ", "-")}
            for name in ("Ideas", "General", "Agent Coordination")
        ]
        self.association, self.collaborators, self.can_push, self.is_private = "MEMBER", set(), True, False
        self.url = f"http://127.0.0.1:{self.server_port}/graphql"

    def open_thread(self, title="Agent Coordination Ledger", category="General", body=""):
        number, comments = len(self.threads) + 1, []
        self.threads.append(
            {
                "__typename": "Discussion",
                "id": f"D{number}",
                "url": f"https://github.com/acme/api/discussions/{number}",
                "title": title,
                "body": body,
                "createdAt": datetime.now(UTC).isoformat(),
                "category": next(each for each in self.categories if each["id"] == category),
                "comments": page(comments),
                "all": comments,
            }
        )
        return self.threads[-1]

    def comment(self, body, *, login=None, association=None, at=None, thread=None):
        thread, self.comment_count = thread or self.threads[-1], self.comment_count + 1
        login = login or self.login
        is_app = login.endswith("[bot]")
        thread["all"].append(
            {
                "url": f"{thread['url']}#discussioncomment-{self.comment_count}",
                "body": body,
                "bodyText": body.rpartition("-->")[2].strip(),
                "createdAt": (at or datetime.now(UTC)).isoformat(),
                "isMinimized": False,
                "authorAssociation": "NONE" if is_app else association or self.association,
                "author": {"__typename": "Bot" if is_app else "User", "login": login.removesuffix("[bot]")},
            }
        )
        return thread["all"][-1]

    def _thread(self, thread_id):
        return next(thread for thread in self.threads if thread["id"] == thread_id)

    def _repository(self, _info, owner, name, **_):
        if (owner.lower(), name.lower()) != ("acme", "api"):
            raise LookupError(f"Could not resolve to a Repository with the name '{owner}/{name}'.")
        return {
            "id": "R1",
            "nameWithOwner": "acme/api",
            "hasDiscussionsEnabled": self.enabled,
            "isPrivate": self.is_private,
            "collaborators": self._collaborators,
            "discussionCategories": page(self.categories),
            "discussions": page(self.threads),
        }

    def _collaborators(self, info, login=None, **paging):
        if not self.can_push:
            raise PermissionError("Must have push access to view repository collaborators.")
        return page([{"login": each} for each in self.collaborators if login in (None, each)])(info, **paging)

    def _update(self, _info, input):
        self.enabled = input["hasDiscussionsEnabled"]
        return {"repository": {"id": input["repositoryId"]}}

    def execute(self, query, variables):
        root = {
            "viewer": {"login": self.login},
            "repository": self._repository,
            "node": lambda _info, id: self._thread(id),
            "updateRepository": self._update,
            "createDiscussion": lambda _info, input: {
                "discussion": self.open_thread(input["title"], input["categoryId"], input["body"])
            },
            "addDiscussionComment": lambda _info, input: {
                "comment": self.comment(input["body"], thread=self._thread(input["discussionId"]))
            },
        }
        return graphql.graphql_sync(self.schema, query, root, variable_values=variables).formatted


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        github, request = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        github.asked.append(request["query"])
        due = github.troubles and github.troubles[0][0] in request["query"]
        trouble = github.troubles.pop(0)[1] if due else None
        if "dummy" not in self.headers.get("Authorization", ""):
            trouble = 401, {}, {"message": "Bad credentials"}
        if trouble in (None, REPLY_LOST):
            answer = 200, {}, github.execute(request["query"], request.get("variables"))
        if trouble is not REPLY_LOST:
            status, headers, body = trouble or answer
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
