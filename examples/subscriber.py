"""Prints a line for each item and overlap event, using FastStream and none of workreg's packages.

    python subscriber.py PROFILE [REPO]

It hears of every item that the profile may see, but only of the overlaps of the profile's own items.
It is a log of events: an app that keeps state must also call `list` and `overlaps` after connecting.
"""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any

from faststream import FastStream
from faststream.nats import NatsBroker, NatsCredentials, NatsMessage
from nats.errors import Error as NatsError

RENEW_SECONDS = 120  # A watch lasts five minutes.
RETRY_SECONDS = 2
REMEMBERED = 10_000


def remember(memory: dict[Any, int], key: object, version: int) -> None:
    memory.pop(key, None)
    memory[key] = version
    if len(memory) > REMEMBERED:
        del memory[next(iter(memory))]


def summary(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    if kind.startswith("work.item."):
        return {"owner": data["owner"]["name"]} | {key: data[key] for key in ("repo", "intent", "status")}
    if data["restricted"]:
        return {key: data[key] for key in ("state", "restricted", "level", "sharedAreaCount")}
    shared = [area["mine"]["value"] for area in data["sharedAreas"]]
    return {"state": data["state"], "with": data["other"]["owner"]["name"], "shared": shared}


async def keep_watching(broker: NatsBroker, me: str, repo: str | None) -> None:
    """Renews the watch until the registry refuses it for good."""
    while True:
        try:
            reply = json.loads((await broker.request({"repo": repo}, f"work.cmd.{me}.watch", timeout=5)).body)
        except NatsError as failure:
            reply = {"error": {"status": 503, "message": str(failure)}}
        error = reply.get("error")
        if error is None:
            print("watching until", reply["expiresAt"], flush=True)
        else:
            print("watch failed:", json.dumps(error), file=sys.stderr)
            if error["status"] not in (429, 503):
                return
        await asyncio.sleep(RETRY_SECONDS if error else RENEW_SECONDS)


async def main(profile_file: Path, repo: str | None = None) -> int:
    profile = json.loads(profile_file.read_text())
    me = f"{profile['org']}.{profile['principal']}"
    creds = Path(profile["credsFile"])
    if not creds.exists():  # The profile names the file where it was issued, and the two may have moved.
        creds = profile_file.parent / creds.name
    broker = NatsBroker(
        profile["natsUrl"].split(","),
        security=NatsCredentials.from_file(creds),
        inbox_prefix=f"inbox.{me}",
        logger=None,
    )
    app = FastStream(broker, logger=None)
    events: dict[str, int] = {}
    versions: dict[tuple[str, str | None], int] = {}
    watching: list[asyncio.Task[None]] = []

    @broker.subscriber(f"overlap.*.{me}")
    @broker.subscriber(f"work.item.*.{me}")
    async def show(message: NatsMessage) -> None:
        event = json.loads(message.body)
        kind, data = event["type"], event["data"]
        if kind == "work.item.rejected":  # The same wildcard matches it, but it holds no item.
            return
        view = (data["id"], data.get("itemId"))  # Whoever owns both items gets both sides of an overlap.
        if event["id"] in events or data["version"] < versions.get(view, 0):
            return
        remember(events, event["id"], data["version"])
        remember(versions, view, data["version"])
        # Other people wrote this text, so it is printed as JSON, in ASCII.
        print(kind, data["id"], json.dumps(summary(kind, data)), flush=True)

    @app.after_startup
    async def watch() -> None:
        watching.append(asyncio.create_task(keep_watching(broker, me, repo)))
        watching[0].add_done_callback(lambda _: app.exit())

    await app.run()
    return int(any(task.done() for task in watching))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit("usage: python subscriber.py PROFILE [REPO]")
    sys.exit(asyncio.run(main(Path(sys.argv[1]), *sys.argv[2:])))
