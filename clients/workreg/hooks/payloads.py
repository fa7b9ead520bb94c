"""Reading what a host sends to a hook, and shaping the reply. Hooks import this, so it imports little."""

import os

from workreg.agent_hosts import HOSTS, Host

_PATCH_MARKS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")
_PATH_FIELDS = ("file_path", "notebook_path")


def read_event(name: str, payload: dict[str, object]) -> dict[str, object] | None:
    """Returns the event's ids and paths as fields of a `SessionEvent`. Nothing else in it is kept."""

    def text(field: str) -> str | None:
        value = payload.get(field)
        return value if isinstance(value, str) and value else None

    host, event = HOSTS[name], text("hook_event_name") or ""
    session, subagent = text("conversation_id") or text("session_id"), text("agent_id")
    if event not in host.events or session is None or (event.startswith("Subagent") and subagent is None):
        return None
    roots = payload.get("workspace_roots")
    folders = [root for root in roots if isinstance(root, str)] if isinstance(roots, list) else []
    folders = [os.path.abspath(folder) for folder in folders or [text("cwd") or "."]]
    return {
        "kind": host.events[event],
        "session": f"{name} {session}",
        "subagent": subagent,
        "agent": f"{name}/{text('agent_type') or 'subagent'}" if subagent else name,
        "app": host.app,
        "folders": folders,
        "paths": [os.path.join(text("cwd") or folders[0], path) for path in _edited(host, event, payload)],
        "advise": event in host.context_events,
    }


def _edited(host: Host, event: str, payload: dict[str, object]) -> list[str]:
    arguments = payload if event == "afterFileEdit" else payload.get("tool_input")
    if not isinstance(arguments, dict) or not (
        arguments is payload or payload.get("tool_name") in host.edit_tools
    ):
        return []
    paths = [arguments.get(field) for field in _PATH_FIELDS]
    if isinstance(patch := arguments.get("command"), str):
        lines = (line for line in patch.split("\n") if line.startswith(_PATCH_MARKS))
        paths += [line.partition(": ")[2].strip() for line in lines]
    return [path for path in paths if isinstance(path, str) and path and "\0" not in path]


def context_reply(name: str, event: object, advice: str) -> dict[str, object]:
    """The reply never holds a decision, because even `allow` would skip the user's own prompt."""
    if HOSTS[name].flat:
        return {"additional_context": advice}
    if name == "copilot":
        return {"additionalContext": advice}
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": advice}}
