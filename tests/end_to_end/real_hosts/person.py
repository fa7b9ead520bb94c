"""A person on a machine with the real hosts, and the agents that they start there."""

import json
import os
import re
import subprocess
import sys
import time
import uuid
from collections import Counter
from contextlib import suppress
from pathlib import Path
from queue import Empty

import psutil

from tests.end_to_end.real_hosts import hosts
from tests.end_to_end.real_hosts.machine import Machine
from tests.end_to_end.real_hosts.model import Model
from tests.end_to_end.real_hosts.model_apis import Reply, texts_in
from tests.support import git
from workreg_workers.dev import obtain

_PATIENCE_SECONDS = 90


class Person:
    """Their environment inherits nothing, so no real key or setting reaches a host."""

    def __init__(self, folder, machine, programs):
        self.folder, self.home, self.agents = folder, folder / "home", []
        (folder / "tmp").mkdir(parents=True)
        self.home.mkdir()
        path = [Path(sys.executable).parent, *programs, "/usr/bin", "/bin"]
        self.environment = git.ENVIRONMENT | {
            "HOME": str(self.home),
            "TMPDIR": str(folder / "tmp"),
            "PATH": os.pathsep.join(map(str, path)),
            "WORKREG_CACHE_DIR": str(obtain.cache_folder()),  # It may hold Postgres and NATS.
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "USER": "alice",
            "AWS_EC2_METADATA_DISABLED": "true",
            "METADATA_SERVER_DETECTION": "none",
            "DO_NOT_TRACK": "1",
        }
        self._boot(machine)
        for host in hosts.ALL:
            for name, content in host.files(self.model.url).items():
                (self.home / name).parent.mkdir(parents=True, exist_ok=True)
                (self.home / name).write_text(content if isinstance(content, str) else json.dumps(content))

    def _boot(self, machine):
        self.machine, self.model = machine, Model(machine.listen())
        for host in hosts.ALL:
            self.environment |= host.environment(self.model.url)

    def spawn(self, command, cwd, **options):
        environment = self.environment | {"PWD": str(cwd)}
        return subprocess.Popen(
            self.machine.command(command, cwd), env=environment, stdin=subprocess.DEVNULL, **options
        )

    def run(self, *command, cwd=None, status=0):
        """Returns all that the command printed."""
        folder = getattr(cwd, "path", cwd) or self.home
        process = self.spawn(command, folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        printed = process.communicate(timeout=200)[0]
        assert process.returncode == status, printed
        return printed

    def start(self, host, clone, *options):
        """Returns the agent once its host has sent the first request to the model."""
        conversation, log = self.model.conversation(), self.folder / f"{host.name}-{uuid.uuid4().hex[:8]}.log"
        with log.open("wb") as output:
            command = host.command(f"Work on {conversation.label}.", *options)
            process = self.spawn(command, clone.path, stdout=output, stderr=output)
        self.agents.append(agent := Agent(host, clone.path, self.model, conversation, process, log))
        agent.await_request()
        return agent

    def end_agents(self):
        while self.agents:
            process = self.agents.pop().process
            if process.poll() is None:
                for each in psutil.Process(process.pid).children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        each.kill()
            process.wait()

    def reboot(self):
        """Cuts the machine's power, and starts it again with the same files."""
        self.close()
        self._boot(Machine())

    def doctor(self, check, cwd=None, status=0):
        findings = json.loads(self.run("workreg", "doctor", "--json", cwd=cwd, status=status))
        return [(each["state"], each["detail"]) for each in findings if each["check"] == check]

    def close(self):
        self.end_agents()
        self.machine.stop()
        self.model.shutdown()

    def log(self):
        return "".join(log.read_text() for log in self.home.glob(".local/state/workreg/*.log"))


class Agent:
    """A conversation of a real host, whose model the test plays.

    Each step returns `news`: what workreg has added to the model's context since the step before.
    """

    def __init__(self, host, folder, model, conversation, process, log):
        self.host, self.folder, self.process = host, folder, process
        self._model, self._conversation, self._log = model, conversation, log
        self._messages = Counter()
        self.news = self.heard = ""
        self.request = None

    @property
    def printed(self):
        """What the host has shown to the person."""
        return self._log.read_text()

    @property
    def context(self):
        """All that workreg has said and that the model can still see."""
        return "\n".join(self._messages)

    def await_request(self):
        deadline, before = time.monotonic() + _PATIENCE_SECONDS, self.request
        while self.request is before:
            assert self.process.poll() is None and time.monotonic() < deadline, self.printed[-3000:]
            with suppress(Empty):
                self.request, self._reply = self._conversation.requests.get(timeout=0.2)
        added = self.request.history[len(before.history) if before else 0 :]
        self.result = "\n".join(texts_in(added))
        sent = {name: value for name, value in self.request.body.items() if name != "tools"}
        messages = Counter(
            found[0] for text in texts_in(sent) if (found := re.search("(?s)workreg: .*", text))
        )
        self.news, self._messages = "\n".join((messages - self._messages).elements()), messages
        self.heard += f"{self.news}\n" if self.news else ""
        return self.news

    def answer(self, reply):
        self._reply.set_result(reply)

    def use(self, *calls, **more):
        self.answer(Reply(calls=calls, **more))
        return self.await_request()

    def read(self, file):
        return self.use(self.host.read(self.folder / file))

    def edit(self, file, old, new):
        news = self.use(self.host.edit(self.folder / file, old, new))
        assert new in (self.folder / file).read_text(), self.result
        return news

    def shell(self, command):
        """What the command printed is then in `result`."""
        return self.use(self.host.shell(command))

    def hears(self, text):
        """Goes on working until the model has been sent this, and returns all that it has heard."""
        deadline = time.monotonic() + 30
        while text not in self.heard:
            assert time.monotonic() < deadline, f"{text!r} is not in:\n{self.heard}"
            self.shell(f"sleep 0.2 # {uuid.uuid4().hex}")  # Some hosts stop a model that repeats itself.
        return self.heard

    def compact(self):
        """Reports a full context, and goes on until the host has replaced the history with a summary."""
        self.use(self.host.shell("echo full"), tokens_used=self.host.full_context)
        for _ in range(8):
            if " goes on." in json.dumps(self.request.history):
                return
            if re.search("(?i)summary", " ".join(texts_in(self.request.history[-2:]))):
                self.answer(Reply(self._conversation.summary))
                self.await_request()
            else:
                self.shell(f"sleep 0.2 # {uuid.uuid4().hex}")
        raise AssertionError("the host has not compacted its context")

    def delegate(self, count=1, **more):
        """Starts subagents. This agent's next request comes when its host sees fit: see `await_request`."""
        parts = [self._model.conversation() for _ in range(count)]
        self.answer(Reply(calls=[self.host.delegate(f"Work on {part.label}.", **more) for part in parts]))
        subagents = [
            Agent(self.host, self.folder, self._model, part, self.process, self._log) for part in parts
        ]
        for subagent in subagents:
            subagent.await_request()
        return subagents

    def finish(self):
        """Ends the turn, and with it a run that has no terminal."""
        self.answer(Reply("Done."))
        assert self.process.wait(_PATIENCE_SECONDS) == 0, self.printed[-3000:]
