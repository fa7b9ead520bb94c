"""The real oidc-provider on loopback, and a person who goes through its pages."""

import html
import json
import re
import subprocess
from pathlib import Path

import httpx2

from tests.support import npm
from tests.support.programs import program
from workreg_adapters.private_files import write_private
from workreg_workers.dev.children import stop_with_parent

CLIENT_ID, CLIENT_SECRET = "workreg", "a dummy secret"
ACCOUNTS = {
    "jane": {"email": "jane.doe@example.com", "name": "Jane Doe", "groups": ["eng", "pay", "chess"]},
    "omar": {"email": "omar@example.com", "name": "Omar", "groups": ["eng", "security"]},
    "alice": {"email": "Alice@acme.example", "name": "A. Liddell", "groups": []},
    "guest": {"email": "guest@example.com", "groups": ["chess"]},
}
ACCOUNTS = {name: claims | {"email_verified": True} for name, claims in ACCOUNTS.items()}

_HERE = Path(__file__).parent


class Provider:
    def __init__(self, folder, redirect):
        self._folder = folder
        self.reset()
        client = {"client_id": CLIENT_ID, "client_secret": CLIENT_SECRET, "redirect_uris": [redirect]}
        packages = npm.installed("oidc-provider", _HERE / "package.json")
        command = [program("node", "nodejs"), _HERE / "provider.mjs", packages, folder, json.dumps(client)]
        with (folder / "provider.log").open("w") as log:
            self._process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, env={}, preexec_fn=stop_with_parent()
            )
        first = self._process.stdout.readline()
        assert first.startswith("issuer "), (folder / "provider.log").read_text()
        self.issuer = first.split()[1]
        self.host = self.issuer.removeprefix("http://")

    def reset(self):
        self._state = {}
        self.set(accounts=ACCOUNTS)
        (self._folder / "grants.log").write_text("")

    def set(self, **state):
        """`outage` is a status or "hang up". `idToken` says how to alter each ID token."""
        self._state |= state
        write_private(self._folder / "state.json", json.dumps(self._state))

    def change(self, account, **claims):
        accounts = self._state["accounts"]
        self.set(accounts=accounts | {account: accounts.get(account, {}) | claims})

    def disable(self, account):
        self.set(accounts={name: each for name, each in self._state["accounts"].items() if name != account})

    def asked_for(self, grant_type):
        return (self._folder / "grants.log").read_text().split().count(grant_type)

    def stop(self):
        self._process.kill()
        self._process.communicate()


def new_browser():
    return httpx2.AsyncClient(trust_env=False, timeout=30)


async def visit(browser, url, account, *, until=None):
    """Follows redirects and submits the provider's forms as `account`, and returns the last response.

    With `until`, it returns the first address that holds this text, and does not go there.
    """
    response = await browser.get(url)
    for _ in range(20):
        form = re.search(r"<form([^>]*)>", response.text) if response.status_code == 200 else None
        if response.next_request:
            if until and until in response.next_request.url.path:
                return response.next_request.url
            response = await browser.send(response.next_request)
        elif form and 'method="post"' in form[1]:
            action = "".join(re.findall(r'action="([^"]*)"', form[1]))
            fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', response.text)) | {"account": account}
            response = await browser.post(response.url.join(html.unescape(action)), data=fields)
        else:
            return response
    raise AssertionError("the pages lead in a circle")
