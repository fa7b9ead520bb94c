"""The routes of GitLab's REST API that `sync` uses, on loopback, as its reference describes them."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

PROJECT_ID = 3
TOKEN = "dummy"


class GitLab(ThreadingHTTPServer):
    """It is served under /lab, has the project acme/team/api, and puts one entry on a page."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/lab"
        self.requests, self.diffs, self.notes, self.statuses, self.writes = {}, {}, {}, [], 0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def open(self, branch, sha, author, *, source=PROJECT_ID, pipeline=None, files=()):
        iid = len(self.requests) + 1
        self.requests[iid] = {
            "iid": iid,
            "title": "/close",
            "state": "opened",
            "web_url": f"{self.url}/acme/team/api/-/merge_requests/{iid}",
            "sha": sha,
            "source_branch": branch,
            "target_branch": "main",
            "source_project_id": source,
            "target_project_id": PROJECT_ID,
            "author": {"username": author},
            "head_pipeline": pipeline,
        }
        self.diffs[iid], self.notes[iid] = [{"old_path": file, "new_path": file} for file in files], []


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, gitlab = urlsplit(self.path), self.server
        query = dict(parse_qsl(url.query))
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        gitlab.writes += self.command != "GET"
        route = (
            url.path.removeprefix("/lab/api/v4").removeprefix("/projects/acme%2Fteam%2Fapi").split("/")[1:]
        )
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.answer({"message": "401 Unauthorized"}, 401)
        match [self.command, *route]:
            case ["GET"]:
                found = {"visibility": "private"}
            case ["GET", "user"]:
                found = {"username": "bot"}
            case ["GET", "merge_requests"]:
                listed = (each for each in gitlab.requests.values() if each["state"] == query["state"])
                found = [{key: each[key] for key in each.keys() - {"head_pipeline"}} for each in listed]
            case ["GET", "merge_requests", iid]:
                found = gitlab.requests[int(iid)]
            case ["GET", "merge_requests", iid, "diffs"]:
                found = gitlab.diffs[int(iid)]
            case ["GET", "merge_requests", iid, "notes"]:
                found = gitlab.notes[int(iid)]
            case ["POST", "merge_requests", iid, "notes"]:
                notes = gitlab.notes[int(iid)]
                notes.append(
                    found := {"id": len(notes), "author": {"username": "bot"}, "system": False, **body}
                )
            case ["PUT", "merge_requests", iid, "notes", id_]:
                (found := gitlab.notes[int(iid)][int(id_)]).update(body)
            case ["GET", "repository", "commits", sha, "statuses"]:
                wanted = (sha, query["name"], query["ref"])
                found = [
                    each for each in gitlab.statuses if (each["sha"], each["name"], each["ref"]) == wanted
                ]
            case ["POST", "statuses", sha] if body["state"] in ("pending", "running", "success", "failed"):
                gitlab.statuses.append(found := {"id": len(gitlab.statuses), "sha": sha, **body})
            case _:
                return self.answer({"message": "404 Not Found"}, 404)
        if not isinstance(found, list):
            return self.answer(found)
        page = int(query["page"])
        return self.answer(found[page - 1 : page], has_more=page < len(found))

    do_POST = do_PUT = do_GET

    def answer(self, body, status=200, has_more=False):
        self.send_response(status)
        if has_more:
            self.send_header("Link", f'<{self.server.url}/next>; rel="next"')
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
