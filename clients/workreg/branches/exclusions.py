"""Keeping the patterns of `sync --exclude` in the registry, where `gate` finds them from any other job.

They are the areas of a branch item that is finished at once, so it overlaps nothing.
"""

import uuid
from collections.abc import Collection
from fnmatch import fnmatchcase

from workreg.client import Client
from workreg.retrying import with_retries
from workreg_contracts.areas import Area

# Git allows no space in the name of a branch, so this is never a real one.
_RECORD = "sync --exclude"
_INTENT = "The branches that sync and gate leave out"


def matches(name: str, patterns: Collection[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


async def recorded(client: Client, repo: str) -> set[str]:
    records = await with_retries(lambda: client.items(repo=repo, branch=_RECORD, status="finished"))
    # Only a key with the role ci can make an item of this kind.
    newest = next((item for item in records if item.kind == "branch"), None)
    if newest is None:
        return set()
    item = await with_retries(lambda: client.get(newest.id))
    return {bytes.fromhex(area.value).decode(errors="surrogateescape") for area in item.declared_areas}


async def record(client: Client, repo: str, patterns: Collection[str]) -> None:
    wanted = set(filter(None, patterns))
    if wanted == await recorded(client, repo):
        return
    # In hexadecimal, a pattern is neither normalised as a path nor dropped as a sensitive one.
    areas = [Area("path", pattern.encode(errors="surrogateescape").hex()) for pattern in sorted(wanted)]
    key = f"exclude:{uuid.uuid4().hex}"
    reply = await with_retries(
        lambda: client.declare(
            repo, idempotency_key=key, kind="branch", branch=_RECORD, intent=_INTENT, declared_areas=areas
        )
    )
    await with_retries(lambda: client.finish(reply.item.id))
