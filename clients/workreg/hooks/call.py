"""`workreg hook HOST` passes a host's event to the resident process, and prints its advice."""

import json
import os
import sys

from workreg.agent_hosts import HOSTS, sender
from workreg.git.roots import root_above
from workreg.hooks import arrivals
from workreg.hooks.payloads import context_reply, read_event
from workreg.resident import link
from workreg_adapters import places

_PATIENCE_SECONDS = 0.2


def answer_host(arguments: list[str]) -> None:
    """Never raises, because a host may take a failing hook for a denial. WORKREG_DEBUG prints the error."""
    try:
        if reply := _reply(*arguments):
            os.write(1, json.dumps(reply).encode() + b"\n")
    except BaseException:
        if os.environ.get("WORKREG_DEBUG"):
            import traceback

            traceback.print_exc()


def _reply(name: str, *options: str) -> dict[str, object] | None:
    payload = json.loads(sys.stdin.buffer.read().decode("utf-8-sig", errors="surrogateescape"))
    name = sender(name, payload)
    payload = HOSTS[name].normalise(payload)
    given = "=".join(options).partition("--profile=")[2]
    profile = places.chosen_profile(given, for_agent=True)
    event = read_event(name, payload)
    if event is None or not os.path.exists(profile):
        return None
    arrivals.record(name)
    event |= {"profile": profile, "hook_pid": os.getpid()}
    answer = link.ask(
        event, _PATIENCE_SECONDS, start=event["kind"] not in ("end", "turn_end") and _in_a_repository(event)
    )
    advice = answer and answer.get("advice")
    return context_reply(name, payload["hook_event_name"], advice) if isinstance(advice, str) else None


def _in_a_repository(event: dict[str, object]) -> bool:
    places_named = [
        path for field in ("folders", "paths") if isinstance(paths := event[field], list) for path in paths
    ]
    return any(map(root_above, places_named))
