"""`workreg hook HOST` passes a host's event to the resident process, and prints its advice."""

import json
import os
import sys

from workreg.agent_hosts import HOSTS, sender
from workreg.agents.hooks import arrivals
from workreg.agents.hooks.payloads import read_event, reply
from workreg.agents.resident import link
from workreg.checkout.git.roots import root_above
from workreg_adapters import places

_ENDINGS = ("compact", "end", "turn_end")  # These need no resident process if none runs.
_USUAL_SECONDS = 0.2
# The briefing has to come before the first prompt, and no later hook may follow a turn or a subagent.
_SESSION_SECONDS = {"start": 2.0, "turn_end": 1.0}
_SUBAGENT_SECONDS = {"end": 1.0}


def answer_host(arguments: list[str]) -> None:
    """Never raises, because a host may take a failing hook for a denial. WORKREG_DEBUG prints the error."""
    try:
        if output := _reply(*arguments):
            os.write(1, json.dumps(output).encode() + b"\n")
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
    kind = event["kind"]
    seconds = (_SUBAGENT_SECONDS if event["subagent"] else _SESSION_SECONDS).get(str(kind), _USUAL_SECONDS)
    try:
        answer = link.ask(event, seconds, start=kind not in _ENDINGS and _in_a_repository(event)) or {}
    except OSError as error:
        from workreg.agents.hooks import failures

        if not (_in_a_repository(event) and (text := failures.notice(error, event))):
            raise
        answer = {"advice": text, "message": text}
    return reply(name, payload["hook_event_name"], answer.get("advice"), answer.get("message"))


def _in_a_repository(event: dict[str, object]) -> bool:
    places_named = [
        path
        for field in ("folders", "paths", "reads")
        if isinstance(paths := event[field], list)
        for path in paths
    ]
    return any(map(root_above, places_named))
