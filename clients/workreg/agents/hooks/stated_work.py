"""Carrying what an agent says with `workreg start` from the command's output to the agent's own session.

A sandboxed command cannot reach the resident process, and no command knows which subagent ran it. The hook
that follows the command runs outside the sandbox and knows the session, so the command prints a token for it.
"""

import json
import re

_FIELDS = ("intent", "work_item_url", "declared_areas")


def token(details: dict[str, object]) -> str:
    """The token is hexadecimal, so that it comes through any host's quoting of output unchanged."""
    return f"workreg-start:{json.dumps(details).encode().hex()}"


def details_in(command: str, payload: dict[str, object]) -> dict[str, object]:
    """Returns fields of a `SessionEvent`. Only the output of a `workreg start` command is looked at."""
    if "workreg" not in command or " start" not in command:
        return {}
    tokens = re.findall(r"workreg-start:((?:[0-9a-f]{2})+)", json.dumps(payload))
    try:
        details = json.loads(bytes.fromhex(tokens[-1]))
        return {field: details[field] for field in _FIELDS if field in details}
    except (IndexError, TypeError, ValueError):
        return {}
