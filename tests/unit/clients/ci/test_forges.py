"""How a forge is reached: its address, its token, proxies, certificates and redirects."""

import json
import os
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support import certificates
from tests.support.programs import program
from workreg.ci.forges.choice import forge_of
from workreg.ci.forges.forge import ForgeError
from workreg.ci.forges.github import api_urls
from workreg.ci.forges.rest import Rest
from workreg_adapters import http_client


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.asked.append((self.command, self.path, self.headers["Authorization"]))
        status, location = self.server.moved.get(self.path, (200, ""))
        self.send_response(status)
        self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(json.dumps({"private": True}).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """It speaks HTTPS under a private authority. It is also named as the proxy, which it could not be."""
    certificate, key = certificates.write(tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.asked, server.moved, server.host = [], {}, f"127.0.0.1:{server.server_port}"
        for name in list(os.environ):
            if name.startswith(("GH_", "GITHUB_", "SSL_CERT_")) or name.lower().endswith("_proxy"):
                monkeypatch.delenv(name)
        monkeypatch.setenv("HTTPS_PROXY", f"http://{server.host}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        http_client._trusted_authorities.cache_clear()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
    http_client._trusted_authorities.cache_clear()


@pytest.fixture
def api(server):
    return Rest("Gitea", f"https://{server.host}/api", "dummy")


@pytest.mark.parametrize(
    ("host", "rest", "graphql"),
    [
        ("github.com", "https://api.github.com", "https://api.github.com/graphql"),
        ("acme.ghe.com", "https://api.acme.ghe.com", "https://api.acme.ghe.com/graphql"),
        ("git.example", "https://git.example/api/v3", "https://git.example/api/graphql"),
    ],
)
def test_githubs_addresses(host, rest, graphql):
    assert api_urls(host) == (rest, graphql)


def test_an_enterprise_server_gets_the_token_of_ghs_login_or_of_the_environment(
    gh_on_path, server, tmp_path, monkeypatch
):
    (tmp_path / "config.yml").write_text("version: 1\n")
    (tmp_path / "hosts.yml").write_text(f'"{server.host}":\n  user: alice\n  oauth_token: dummy-login\n')
    quiet = {"GH_NO_UPDATE_NOTIFIER": "1", "GH_TELEMETRY": "false", "DO_NOT_TRACK": "1"}
    for name, value in {"GH_CONFIG_DIR": str(tmp_path), "GH_HOST": server.host, **quiet}.items():
        monkeypatch.setenv(name, value)

    assert forge_of("github", None, "acme/api", None).is_private()
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", "dummy-variable")
    assert forge_of("github", None, "acme/api", None).is_private()

    assert server.asked == [
        ("GET", "/api/v3/repos/acme/api", f"Bearer dummy-{source}") for source in ("login", "variable")
    ]


@pytest.fixture
def gh_on_path(monkeypatch):
    monkeypatch.setenv("PATH", str(program("gh").parent))


def test_without_gh_the_error_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(ForgeError, match=r"no token for git\.example; install gh"):
        forge_of("github", None, "git.example/acme/api", None)


def test_a_renamed_repository_is_followed(server, api):
    server.moved["/api/old"] = (307, "/api/new")

    api.send("POST", "old", {})

    assert server.asked[1:] == [("POST", "/api/new", "Bearer dummy")]


@pytest.mark.parametrize(("status", "location"), [(307, "/elsewhere"), (301, "/api/new")])
def test_a_redirect_out_of_the_api_or_from_a_write_to_a_read_is_an_error(server, api, status, location):
    server.moved["/api/old"] = (status, location)

    with pytest.raises(ForgeError, match=f"answered {status} to POST old"):
        api.send("POST", "old", {})

    assert len(server.asked) == 1


def test_an_unknown_authority_is_refused(server, api, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")

    with pytest.raises(ForgeError, match=r"cannot be reached: .*certificate"):
        api.get("user", dict)


def test_a_missing_file_of_authorities_is_named(server, api, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing"))

    with pytest.raises(ForgeError, match="SSL_CERT_FILE cannot be read: No such file"):
        api.get("user", dict)


def test_a_malformed_token_is_not_quoted(server):
    with pytest.raises(ForgeError, match=r"reached: the token is malformed$"):
        Rest("Gitea", f"https://{server.host}/api", "hunter2\n").get("user", dict)
