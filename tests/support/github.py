"""GitHub's REST routes for pull requests, on loopback, for the real `gh` to call.

`gh` speaks plain HTTP to the host github.localhost, and we are its proxy.
"""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.support.programs import program

HOST = "github.localhost"
REPO = f"{HOST}/acme/api"


class GitHub(ThreadingHTTPServer):
    def __init__(self, handler=None):
        gh = program("gh")
        super().__init__(("127.0.0.1", 0), handler or _Handler)
        self.pulls, self.files, self.asked, self.failing = [], {}, [], None
        self.closed = {}
        address = f"http://127.0.0.1:{self.server_port}"
        self.environment = {
            "PATH": f"{gh.parent}{os.pathsep}{os.environ['PATH']}",
            "GH_HOST": HOST,
            "GH_TOKEN": "dummy",
            "GH_ENTERPRISE_TOKEN": "dummy",
            "GH_NO_UPDATE_NOTIFIER": "1",
            "GH_TELEMETRY": "false",
            "DO_NOT_TRACK": "1",
            **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), address),
            **dict.fromkeys(("NO_PROXY", "no_proxy"), ""),
        }
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def open_pull(
        self, branch, files, *, author="alice-gh", owner="acme", title="", head="1" * 40, base="2" * 40
    ):
        number = len(self.files) + 1
        self.files[number] = [{"filename": file} if isinstance(file, str) else file for file in files]
        self.pulls.append(
            {
                "number": number,
                "title": title or f"Change {number}",
                "html_url": f"https://{REPO}/pull/{number}",
                "user": {"login": author},
                "head": {"ref": branch, "label": f"{owner}:{branch}", "sha": head},
                "base": {"ref": "main", "label": "acme:main", "sha": base},
            }
        )

    def close_pull(self, number, *, merged):
        self.pulls = [pull for pull in self.pulls if pull["number"] != number]
        self.closed[number] = {"state": "closed", "merged": merged}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, github = urlsplit(self.path), self.server
        github.asked.append(url.path)
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        route = url.path.removeprefix("/repos/acme/api/pulls").split("/")[1:]
        entries = github.files[int(route[0])] if route else github.pulls
        size, page = int(query.get("per_page", 30)), int(query.get("page", 1))
        fails = github.failing and github.failing in self.path
        body = {"message": "API rate limit exceeded"} if fails else entries[(page - 1) * size : page * size]
        if len(route) == 1 and not fails:
            body = github.closed.get(int(route[0]), {"state": "open", "merged": False})
        self.send_response(403 if fails else 200)
        self.send_header("Content-Type", "application/json")
        if page * size < len(entries):
            self.send_header(
                "Link", f'<http://{url.netloc}{url.path}?per_page={size}&page={page + 1}>; rel="next"'
            )
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
