"""What is asked of a populated registry, before it is dumped and after it is restored."""

import base64

from tests.support.org import REPO

ORG = "dumped"
KEY = base64.b64encode(b"a key that is for tests and open").decode()
DECLARE = {
    "repo": REPO,
    "idempotencyKey": "first",
    "branch": "login",
    "baseCommit": "a" * 40,
    "intent": "rework the café's login",
    "agent": {"id": "builder", "app": "editor"},
    "workItemUrl": "https://github.com/acme/api/pull/7",
    "declaredAreas": [{"kind": "glob", "value": "docs/**/*.md"}, {"kind": "service", "value": "mail"}],
    "observedAreas": [
        {"kind": "symbol", "value": "auth/auth.go#Verify", "base": "b" * 40, "lines": [[4, 2]]},
        {"kind": "path", "value": ".env"},
    ],
}
_CHECKS = [
    {"kind": "path", "value": ".env"},
    {"kind": "path", "value": "docs/a/b.md"},
    {"kind": "service", "value": "mail"},
    {"kind": "crate", "value": "parser"},
    {"kind": "symbol", "value": "web/web.go#Serve"},
]


async def read(alice, carol):
    """The audit comes first, since checks add to it."""
    found = {
        "audit": await carol.raw("audit", {"limit": 1000}),
        "list": await alice.raw("list", {"status": "all"}),
        "overlaps": await alice.raw("overlaps", {}),
        "ledger": await alice.raw("active_claims", {}),
        "declare again": await alice.raw("declare", DECLARE),
    }
    found["items"] = [await alice.raw("get", {"itemId": item["id"]}) for item in found["list"]["items"]]
    found["checks"] = [await carol.raw("check", {"repo": REPO, "areas": [area]}) for area in _CHECKS]
    return found
