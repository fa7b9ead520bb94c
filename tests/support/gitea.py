"""A real Gitea on loopback, with an organisation and a few accounts."""

import os
import socket
import subprocess
import time
from contextlib import suppress

import httpx

from tests.support.git import Clone
from tests.support.programs import program

LOGINS = ("bot", "alice-gh", "bob-gh", "stranger")
PASSWORD = "dummy-password"
SETTINGS = """
RUN_USER = {user}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = {folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = 2
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
"""


class Gitea:
    """Its pages hold two entries, so that every list is paged."""

    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url, self.folder = f"http://127.0.0.1:{port}", folder
        (folder / "app.ini").write_text(SETTINGS.format(user="tester", folder=folder, port=port))
        command = [program("gitea"), "--config", folder / "app.ini", "--work-path", folder]
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "USER": "tester"}
        environment["GITEA_I_AM_BEING_UNSAFE_RUNNING_AS_ROOT"] = "true"

        def run(*arguments):
            done = subprocess.run([*command, *arguments], env=environment, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
            return done.stdout

        run("migrate")
        create = ("admin", "user", "create", "--must-change-password=false", "--access-token")
        self.tokens = {
            login: run(
                *create, "--username", login, "--password", PASSWORD, "--email", f"{login}@acme.example"
            ).split()[-1]
            for login in LOGINS
        }
        self._http = httpx.Client(base_url=f"{self.url}/api/v1", trust_env=False, timeout=30)
        self._process = subprocess.Popen([*command, "web"], env=environment)

    def wait(self):
        for _ in range(300):
            assert self._process.poll() is None
            with suppress(httpx.TransportError):
                return self.api("POST", "/orgs", username="acme")
            time.sleep(0.1)
        raise TimeoutError("Gitea did not start")

    def stop(self):
        self._http.close()
        self._process.kill()
        self._process.wait()

    def request(self, method, path, login="bot", **body):
        headers = {"Authorization": f"token {self.tokens[login]}"}
        return self._http.request(method, path, json=body or None, headers=headers)

    def api(self, method, path, login="bot", **body):
        response = self.request(method, path, login, **body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def create(self, name, *, private):
        self.api(
            "POST", "/orgs/acme/repos", name=name, private=private, auto_init=True, default_branch="main"
        )
        for login in ("alice-gh", "bob-gh"):
            self.api("PUT", f"/repos/acme/{name}/collaborators/{login}", permission="write")

    def clone(self, project, login, path, *options):
        url = self.url.replace("://", f"://{login}:{self.tokens[login]}@")
        Clone(self.folder).git("clone", "-q", *options, f"{url}/{project}.git", path)
        return Clone(path)
