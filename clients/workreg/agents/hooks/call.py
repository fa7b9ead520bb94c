"""`workreg hook HOST` passes a host's event to the resident process, and prints its advice."""

import json
import os
import sys
import time
import zlib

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
_ORDER_SECONDS = 3.0  # The agent waits to learn whether its order was recorded.
# The resident process touches its socket every second, so one that is only busy is not taken for frozen.
_FROZEN_SECONDS = 5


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
    seconds = _ORDER_SECONDS if event.get("orders") else seconds
    try:
        answer = link.ask(event, seconds, start=kind not in _ENDINGS and _in_a_repository(event)) or {}
    except OSError as error:
        if not (_in_a_repository(event) and (text := _not_checked(error, event))):
            raise
        answer = {"advice": text, "message": text}
    return reply(name, payload["hook_event_name"], answer.get("advice"), answer.get("message"))


def _in_a_repository(event: dict[str, object]) -> bool:
    places_named = [
        path
        for field in ("folders", "paths", "reads", "written", "visited")
        if isinstance(paths := event.get(field), list)
        for path in paths
    ]
    return any(map(root_above, places_named))


def _not_checked(error: OSError, event: dict[str, object]) -> str | None:
    """Says that the resident process has failed, unless that will pass or this session has been told."""
    if not event["advise"]:
        return None
    if isinstance(error, TimeoutError | BlockingIOError | ConnectionError):
        if (touched := link.last_sign_of_life()) is None or time.time() - touched < _FROZEN_SECONDS:
            return None
        cause, occasion = "its background process does not answer", touched
    else:
        cause, occasion = f"its background process cannot be reached or started ({error.strerror})", 0
    if not _is_first(f"{event['session']} {event['subagent']} {occasion}", at_start=event["kind"] == "start"):
        return None
    return (
        f"workreg: overlaps with other people's work are not being checked, as {cause}. "
        "The user can find out more with `workreg doctor`."
    )


def _is_first(key: str, *, at_start: bool) -> bool:
    """If no folder can be written, nothing can be remembered, and only the start of a session is told."""
    name = f"workreg-told-{os.getuid()}-{zlib.crc32(ascii(key).encode()):08x}"
    for folder in (os.environ.get("TMPDIR") or "/tmp", "/tmp"):
        try:
            os.close(os.open(os.path.join(folder, name), os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
            return True
        except FileExistsError:
            return False
        except OSError:
            continue
    return at_start
