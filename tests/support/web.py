"""The gateway, as an HTTP client meets it."""

import json

import httpx2


def http(org, principal=None, **options):
    headers = {"Authorization": f"Bearer {token(org, principal)}"} if principal else {}
    return httpx2.AsyncClient(
        base_url=org.stack.settings.http_url, headers=headers, trust_env=False, timeout=30, **options
    )


def token(org, principal):
    return json.loads(org.profile(principal).read_text())["token"]


async def next_event(lines, event_type):
    async for line in lines:
        if line == f"event: {event_type}":
            return json.loads((await anext(lines)).removeprefix("data: "))
    return None
