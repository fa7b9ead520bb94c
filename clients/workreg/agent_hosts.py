"""The supported agent hosts. Hooks import this module, so it uses plain classes and imports nothing."""


class Host:
    """Describes where a host keeps its settings and which events it sends to a hook."""

    app: str
    settings_file: str  # The path is relative to a repository or to the home folder.
    home_variable = ""  # This environment variable moves the folder of the user's own settings.
    events: dict[str, str]  # It maps each of the host's events to a kind of `SessionEvent`.
    context_events: tuple[str, ...]  # The reply to these events may hold text for the model.
    edit_tools: tuple[str, ...]
    flat = False  # Settings and replies are flat like Cursor's, or else nested like Claude Code's.

    def timeout(self, event: str) -> int:
        """Returns how long the host should wait for the hook, in the host's own unit."""
        return 5


class ClaudeCode(Host):
    app = "Claude Code"
    settings_file = ".claude/settings.json"
    home_variable = "CLAUDE_CONFIG_DIR"
    events = {
        "SessionStart": "start",
        "UserPromptSubmit": "activity",
        "PreToolUse": "before_edit",
        "PostToolUse": "after_tool",
        "Stop": "turn_end",
        "SubagentStart": "start",
        "SubagentStop": "end",
        "SessionEnd": "end",
    }
    # Stop is left out, because context in reply to it would keep the agent running.
    context_events = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "SubagentStart")
    edit_tools = ("Edit", "MultiEdit", "Write", "NotebookEdit")


class Codex(Host):
    app = "Codex"
    settings_file = ".codex/hooks.json"
    home_variable = "CODEX_HOME"
    events = ClaudeCode.events
    context_events = ClaudeCode.context_events
    edit_tools = ("apply_patch",)

    def timeout(self, event: str) -> int:
        return 1 if event == "SessionEnd" else 5  # Codex allows no more at the end of a session.


class Cursor(Host):
    app = "Cursor"
    settings_file = ".cursor/hooks.json"
    # Cursor blocks the agent if it cannot read the reply to preToolUse or subagentStart, so we use neither.
    events = {
        "sessionStart": "start",
        "postToolUse": "after_tool",
        "afterFileEdit": "after_tool",
        "sessionEnd": "end",
    }
    context_events = ("sessionStart", "postToolUse")
    edit_tools = ("Write", "Delete")
    flat = True


class Gemini(Host):
    app = "Gemini CLI"
    settings_file = ".gemini/settings.json"
    events = {
        "SessionStart": "start",
        "BeforeAgent": "activity",
        "AfterTool": "after_tool",
        "AfterAgent": "turn_end",
        "SessionEnd": "end",
    }
    context_events = ("SessionStart", "BeforeAgent", "AfterTool")
    edit_tools = ("write_file", "replace")

    def timeout(self, event: str) -> int:
        return 5_000


HOSTS = {"claude": ClaudeCode(), "codex": Codex(), "cursor": Cursor(), "gemini": Gemini()}
