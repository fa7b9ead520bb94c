"""A model that a test plays. Each request waits until the test has read it and chosen the reply."""

import json
import re
import threading
import uuid
from concurrent.futures import Future
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue

from tests.end_to_end.real_hosts.model_apis import Reply, read_request

_LABEL = re.compile(r"task-[0-9a-f]{12}")


class Conversation:
    """The requests of one agent. They are recognised by `label`, which belongs in the agent's prompt."""

    def __init__(self):
        self.label = f"task-{uuid.uuid4().hex[:12]}"
        self.requests = SimpleQueue()  # It holds pairs of a request and the future of its reply.
        # Claude Code asks for the outer tag, and Gemini CLI for the inner one.
        self.summary = f"<summary><state_snapshot>{self.label} goes on.</state_snapshot></summary>"
        self.asides = []  # These requests offered no tools, as when a host wants a title or a summary.


class Model(ThreadingHTTPServer):
    def __init__(self, listener):
        super().__init__(listener.getsockname(), _Handler, bind_and_activate=False)
        self.socket.close()
        self.socket = listener
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._conversations = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def conversation(self):
        created = Conversation()
        self._conversations[created.label] = created
        return created

    def reply_to(self, request):
        # After compaction, the label may be only in the model's own summary.
        labels = _LABEL.findall(" ".join(request.prompts())) or _LABEL.findall(json.dumps(request.history))
        if not labels:
            return Reply("<state_snapshot>The work goes on.</state_snapshot>")
        conversation = self._conversations[labels[-1]]
        if not request.offers_tools:
            conversation.asides.append(request)
            return Reply(conversation.summary)
        conversation.requests.put((request, reply := Future()))
        return reply.result()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "count" in self.path.lower():
            self._send("application/json", json.dumps({"input_tokens": 100, "totalTokens": 100}))
            return
        request = read_request(body)
        events = list(request.events(self.server.reply_to(request)))
        if ":generateContent" in self.path:
            self._send("application/json", json.dumps(events[0]))
        else:
            self._send("text/event-stream", "".join(map(_server_sent, events)))

    def _send(self, content_type, text):
        with suppress(ConnectionError):  # The test may have ended the host.
            self.send_response(200)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def _server_sent(event):
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"
