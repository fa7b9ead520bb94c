"""Carrying what an agent says with `workreg start` or `workreg sequence` from its output to its session.

A sandboxed command cannot reach the resident process, and no command knows which subagent ran it. The hook
that follows the command runs outside the sandbox and knows the session, so the command prints a token for it.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from workreg.agents.hooks import shell
from workreg.checkout.git.roots import root_above

_FIELDS = ("intent", "work_item_url", "declared_areas")
_RUNNERS = ("pipx", "poetry", "python", "python3", "timeout", "uv", "uvx")


def token(details: dict[str, object], command: str = "start") -> str:
    """The token is hexadecimal, so that it comes through any host's quoting of output unchanged."""
    return f"workreg-{command}:{json.dumps(details).encode().hex()}"


def details_in(command: str, folder: str, payload: dict[str, object]) -> dict[str, object]:
    """Returns fields of a `SessionEvent`. Only the output of these two commands is looked at."""
    found: dict[str, object] = {}
    if "workreg" in command and " start" in command:
        for details in _tokens("start", payload):
            found = {field: details[field] for field in _FIELDS if field in details}
    if "workreg" in command and "sequence" in command and (orders := _orders(command, folder, payload)):
        found["orders"] = orders
    return found


def _tokens(command: str, payload: dict[str, object]) -> Iterator[dict[str, object]]:
    for text in dict.fromkeys(re.findall(rf"workreg-{command}:((?:[0-9a-f]{{2}})+)", json.dumps(payload))):
        with suppress(TypeError, ValueError):
            yield dict(json.loads(bytes.fromhex(text)))


def _orders(command: str, folder: str, payload: dict[str, object]) -> list[tuple[str, dict[str, object]]]:
    """Where another program may have printed a token, it counts only if the command itself says the same."""
    runs, is_alone = [], True
    for here, program, arguments in shell.steps(command, folder):
        if program in _RUNNERS and "workreg" in arguments:
            program, arguments = "workreg", arguments[arguments.index("workreg") + 1 :]
        if program == "workreg" and "sequence" in arguments and {"-h", "--help"}.isdisjoint(arguments):
            runs.append((root_above(here) or folder, arguments[arguments.index("sequence") + 1 :]))
        else:
            is_alone = False
    orders = []
    for order in _tokens("sequence", payload):
        places = [here for here, arguments in runs if _says(arguments, order) or (is_alone and not runs[1:])]
        orders += [(here, order) for here in places[:1]]
    return orders


def _says(arguments: list[str], order: dict[str, object]) -> bool:
    pair, note = [order.get("first"), order.get("second")], order.get("note")
    return (
        [word for word in arguments if word in pair] == pair
        and (not note or note in arguments or f"--note={note}" in arguments)
        and order.get("withdraw") == ("--withdraw" in arguments)
    )
