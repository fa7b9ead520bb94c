"""A real Gitea on loopback, with an organisation and a few accounts."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx

from tests.support.git import Clone
from tests.support.programs import program

LOGINS = ("bot", "alice-gh", "bob-gh", "stranger")
PASSWORD = "dummy-password"
SETTINGS = """
RUN_USER = {user}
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

    def __init__(self):
        executable, folder = program("gitea"), Path(tempfile.mkdtemp(prefix="gitea-"))
        # Gitea refuses to run as root, and another account cannot enter the folders of pytest.
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        shutil.chown(folder, account.pw_uid)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url, self.folder = f"http://127.0.0.1:{port}", folder
        (folder / "app.ini").write_text(SETTINGS.format(user=account.pw_name, folder=folder, port=port))
        command = [executable, "--config", folder / "app.ini", "--work-path", folder]
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "USER": account.pw_name}
        options = {"env": environment, "cwd": folder}
        if os.geteuid() == 0:
            options |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
            shutil.chown(folder / "app.ini", account.pw_uid)

        def run(*arguments):
            done = subprocess.run([*command, *arguments], capture_output=True, text=True, **options)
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
        self._process = subprocess.Popen([*command, "web"], **options)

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
        shutil.rmtree(self.folder)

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
        Clone(path.parent).git("clone", "-q", *options, f"{url}/{project}.git", path)
        return Clone(path)
