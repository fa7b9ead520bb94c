"""Writes a dump of a populated database, named for the newest migration, and what it reads as.

python -m tests.dumps.make
"""

import asyncio
import json
import re
import subprocess
import tempfile
from pathlib import Path

from tests.dumps import readings
from tests.support import programs, servers
from tests.support.org import REPO, Org
from tests.support.stack import Stack

_POLICY = """
[policy]
work_registry_sensitive_paths = "hash_only"
work_registry_line_ranges = "on"
[repo_aliases]
"acme/old" = "acme/api"
[spaces.secret]
repos = ["acme/secret"]
readers = ["team:identity"]
"""


async def populate(org):
    async def send(host, op, **body):
        reply = await host.raw(op, {"repo": REPO} | body)
        assert "error" not in reply, reply
        return reply

    uses = [{"symbol": "auth/auth.go#Verify", "usedBy": ["web/web.go#Serve"]}]
    await send(org.ci, "index_chunk", uploadId="u", chunk=0, uses=uses)
    await send(org.ci, "index_commit", uploadId="u", chunks=1)
    first = (await send(org.alice, "declare", **readings.DECLARE))["item"]
    await org.alice_agent.start("directory:web", parent_id=first["id"])
    await org.bob.start("service:mail", repo="acme/secret")
    await org.ci.start("auth/auth.go", kind="branch", branch="tokens", author="bob-gh")
    paused, finished, abandoned = [await org.dave.start(f"docs/{n}.md", branch=f"b{n}") for n in range(3)]
    await org.settled()
    await org.dave.update(paused.id, 4, status="paused")
    await org.dave.finish(finished.id)
    org.stack.expire(abandoned.id)
    await org.dave.hears("work.item.abandoned")
    for overlap in await org.alice.overlaps():
        await org.alice.ack(overlap.id)
    for op, more in {
        "claim": {"intent": "take the parser", "scope": {"paths": ["src/**"], "crates": ["parser"]}},
        "scope_update": {"next": "tests"},
        "handoff": {"note": "Tests remain.", "pr": "42"},
        "blocker": {"note": "Waiting for review."},
    }.items():
        await send(org.bob, op, contextId="story", agent="codex", idempotencyKey=op, **more)
    await org.carol.watch()
    await org.settled()


def a_century_on(text):
    """So that nothing in the dump expires, or passes its retention."""
    return re.sub(r"\b20(\d\d-\d\d-\d\d[ T])", r"21\1", text)


async def main(folder):
    postgres = servers.LocalPostgres(folder)
    await postgres.start()
    stack = await Stack(folder, postgres, local=True).start()
    try:
        (folder / "kms.key").write_text(readings.KEY)
        await stack.run("all")
        org = await Org(stack, readings.ORG).create(_POLICY)
        await populate(org)
        # An entry gets its cursor when it is first read, and one that has none gets another after a restore.
        await org.carol.raw("audit", {"limit": 1000})
        program, environment = programs.beside_postgres("pg_dump")
        options = ["--no-owner", "--inserts", "--rows-per-insert=1000", stack.database_url]
        dump = subprocess.check_output([program, *options], env=environment, text=True)
        found = json.dumps(await readings.read(org.alice, org.carol), indent=1, ensure_ascii=False)
        await org.close()
        [(newest,)] = stack.sql("SELECT max(name) FROM migrations")
    finally:
        stack.stop()
        postgres.stop()
    statements = [line for line in dump.splitlines() if line and not line.startswith(("--", "\\"))]
    target = Path(__file__).with_name(newest)
    target.write_text(a_century_on("\n".join(statements)) + "\n")
    target.with_suffix(".json").write_text(a_century_on(found) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
