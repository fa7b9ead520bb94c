"""A forge's OIDC issuer and GitHub's token service, with the routes and claims that their manuals give."""

import json
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

REQUEST_TOKEN = "dummy"


class Forge(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.key = RSAKey.generate_key(2048, {"kid": "1", "use": "sig", "alg": "RS256"})
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    @property
    def github_job(self):
        """The variables of a job that has the permission `id-token: write`."""
        return {
            "ACTIONS_ID_TOKEN_REQUEST_URL": f"{self.issuer}/token?api-version=2.0",
            "ACTIONS_ID_TOKEN_REQUEST_TOKEN": REQUEST_TOKEN,
        }

    def token(self, audience, *, key=None, **changes):
        """A claim that is given as `None` is left out."""
        now = int(time.time())
        claims = {"iss": self.issuer, "aud": audience, "iat": now, "nbf": now - 5, "exp": now + 300}
        claims |= {"jti": str(uuid.uuid4()), "sub": "repo:acme/api:ref:refs/heads/main", "run_id": "7"}
        claims |= {"repository": "acme/api", "ref": "refs/heads/main"} | changes
        present = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode({"alg": "RS256", "kid": "1"}, present, key or self.key)

    def trusted(self, more="", *, forge="github", host="github.com"):
        """Returns the entry for an organisation's file."""
        entry = f'forge = "{forge}"\nissuer = "{self.issuer}"\nhost = "{host}"\nrepos = ["acme/*"]'
        return f"\n[[sign_in.ci]]\n{entry}\n{more}\n"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        forge, url, body = self.server, urlsplit(self.path), None
        if url.path == "/.well-known/openid-configuration":
            body = {
                "issuer": forge.issuer,
                "jwks_uri": f"{forge.issuer}/.well-known/jwks",
                "response_types_supported": ["id_token"],
                "id_token_signing_alg_values_supported": ["RS256"],
            }
        elif url.path == "/.well-known/jwks":
            body = {"keys": [forge.key.as_dict(private=False)]}
        elif url.path == "/token" and self.headers["Authorization"] == f"Bearer {REQUEST_TOKEN}":
            body = {"value": forge.token(parse_qs(url.query)["audience"][0])}
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
