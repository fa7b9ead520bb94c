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

import httpx2

from tests.support.git import Clone
from tests.support.programs import program
from tests.support.waiting import eventually

LOGINS = ("bot", "alice-gh", "bob-gh", "stranger")
PASSWORD = "dummy-password"
UNITS = "def size():\n    return 1\n\n\ndef time():\n    return 2\n"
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
        self._http = httpx2.Client(base_url=f"{self.url}/api/v1", trust_env=False, timeout=30)
        self._process = subprocess.Popen([*command, "web"], **options)

    def wait(self):
        for _ in range(300):
            assert self._process.poll() is None
            with suppress(httpx2.TransportError):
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


class Project:
    """A repository whose main branch has `units.py`."""

    def __init__(self, gitea, name, folder, *, private):
        self.gitea, self.name, self.folder = gitea, name, folder
        self.route, self.repo = f"/repos/acme/{name}", f"127.0.0.1/acme/{name}"
        gitea.create(name, private=private)
        seed = self.clone("bot", "seed")
        (seed.path / "units.py").write_text(UNITS)
        seed.commit()
        seed.push()

    def clone(self, login, folder, *options, owner="acme"):
        return self.gitea.clone(f"{owner}/{self.name}", login, self.folder / folder, *options)

    async def push(self, clone, text, number=None):
        (clone.path / "units.py").write_text(text)
        head = clone.commit()
        clone.push()
        if number:
            await eventually(lambda: head in clone.git("ls-remote", "origin", f"refs/pull/{number}/head"))

    def open(self, login, head, title):
        return self.gitea.api("POST", f"{self.route}/pulls", login, head=head, base="main", title=title)

    def pull(self, number):
        return self.gitea.api("GET", f"{self.route}/pulls/{number}")

    def comments(self, number):
        found = self.gitea.api("GET", f"{self.route}/issues/{number}/comments")
        return [comment for comment in found if comment["user"]["login"] == "bot"]

    def comment(self, number):
        [only] = self.comments(number)
        return only["body"]

    def status(self, number):
        combined = self.gitea.api("GET", f"{self.route}/commits/{self.pull(number)['head']['sha']}/status")
        [only] = combined["statuses"]
        return only
