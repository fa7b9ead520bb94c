"""Hook payloads, in the shapes that each host documents. PRIVATE stands for prompts and file content."""

import json

PRIVATE = "zqprivate words"


def events(host, moment, session, folder, files, subagent):
    """What the host sends at one moment of a session."""
    paths = [str(folder / file) for file in files]
    if host == "cursor":
        common = {
            "conversation_id": session,
            "generation_id": "g1",
            "cursor_version": "2.4.0",
            "workspace_roots": [str(folder)],
            "user_email": "user@acme.example",
        }
        return [common | {"hook_event_name": name} | rest for name, rest in _cursor(paths).get(moment, [])]
    common = {"session_id": session, "transcript_path": "/nowhere/transcript.jsonl", "cwd": str(folder)}
    if subagent:
        common |= {"agent_id": subagent, "agent_type": "Explore"}
    moments = _gemini(files) if host == "gemini" else _claude_or_codex(host, files, paths, subagent)
    return [common | {"hook_event_name": name} | rest for name, rest in moments.get(moment, [])]


def _tool(name, **arguments):
    return {"tool_name": name, "tool_input": arguments, "tool_response": {"output": PRIVATE}}


def _claude_or_codex(host, files, paths, subagent):
    edits = [_tool("Edit", file_path=path, old_string=PRIVATE, new_string=PRIVATE) for path in paths]
    if host == "codex":
        patch = "".join(f"*** Update File: {file}\n@@\n+{PRIVATE}\n" for file in files)
        edits = [_tool("apply_patch", command=f"*** Begin Patch\n{patch}*** End Patch")]
    reads = [_tool("Read", file_path=path) for path in paths]
    if host == "codex":
        reads = [_tool("Bash", command=f"sed -n '1,200p' {file} # {PRIVATE}") for file in files]
    return {
        "compact": [("SessionStart", {"source": "compact"})],
        "start": [("SubagentStart", {}) if subagent else ("SessionStart", {"source": "startup"})],
        "prompt": [("UserPromptSubmit", {"prompt": PRIVATE})],
        "before_edit": [("PreToolUse", edit) for edit in edits],
        "after_edit": [("PostToolUse", edit) for edit in edits],
        "after_read": [("PostToolUse", read) for read in reads],
        "after_shell": [("PostToolUse", _tool("Bash", command=f"echo {PRIVATE}"))],
        "turn_end": [("Stop", {"stop_hook_active": False, "last_assistant_message": PRIVATE})],
        "end": [("SubagentStop", {}) if subagent else ("SessionEnd", {"reason": "other"})],
    }


def _cursor(paths):
    edits = [{"old_string": PRIVATE, "new_string": PRIVATE}]
    return {
        "start": [("sessionStart", {"composer_mode": "agent"})],
        "after_edit": [
            event
            for path in paths
            for event in (
                ("afterFileEdit", {"file_path": path, "edits": edits}),
                ("postToolUse", _tool("Write", file_path=path, content=PRIVATE)),
            )
        ],
        "after_read": [("postToolUse", _tool("Read", file_path=path)) for path in paths],
        "after_shell": [("postToolUse", _tool("Shell", command=f"echo {PRIVATE}") | {"cwd": ""})],
        "end": [("sessionEnd", {"reason": "completed"})],
    }


def _gemini(files):
    return {
        "start": [("SessionStart", {"source": "startup"})],
        "prompt": [("BeforeAgent", {"prompt": PRIVATE})],
        "after_edit": [("AfterTool", _tool("replace", file_path=file, new_string=PRIVATE)) for file in files],
        "after_read": [("AfterTool", _tool("read_file", file_path=file)) for file in files],
        "before_subagent": [("BeforeTool", _tool("invoke_agent", prompt=PRIVATE))],
        "after_subagent": [("AfterTool", _tool("invoke_agent", prompt=PRIVATE))],
        "after_shell": [("AfterTool", _tool("run_shell_command", command=f"echo {PRIVATE}"))],
        "turn_end": [("AfterAgent", {"prompt": PRIVATE, "prompt_response": PRIVATE})],
        "end": [("SessionEnd", {"reason": "exit"})],
    }


def told_in(host, payload, output):
    """The context for the model and the message for the person. A hook's output may hold nothing else."""
    event, reply = payload["hook_event_name"], json.loads(output or "{}")
    message = "" if host == "cursor" or "systemMessage" not in reply else reply.pop("systemMessage") + "\n"
    if not reply:
        return "", message
    assert event not in ("Stop", "SubagentStop", "SessionEnd", "AfterAgent", "afterFileEdit", "sessionEnd")
    if host == "cursor":
        assert list(reply) == ["additional_context"]
        return reply["additional_context"] + "\n", message
    context = reply["hookSpecificOutput"]["additionalContext"]
    assert reply == {"hookSpecificOutput": {"hookEventName": event, "additionalContext": context}}
    return context + "\n", message
