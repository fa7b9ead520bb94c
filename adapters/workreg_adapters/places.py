"""Where a user's files are kept. Hooks import this module, so it avoids the slow import of `pathlib`."""

import os
import zlib
from functools import cache

AGENT_VARIABLE = "WORKREG_IN_AGENT"
# Agent hosts set one of these in the shell in which they run an agent's commands.
_HOST_VARIABLES = {
    "CODEX_SANDBOX_NETWORK_DISABLED": "codex",
    "CODEX_THREAD_ID": "codex",
    "COPILOT_CLI": "copilot",
    "CURSOR_AGENT": "cursor",
    "GEMINI_CLI": "gemini",
    "OPENCODE": "opencode",
    "CLAUDE_CODE_CHILD_SESSION": "claude",
}


def config_folder() -> str:
    return os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "workreg")


def state_folder() -> str:
    return os.path.join(os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state"), "workreg")


def data_folder() -> str:
    """Returns the folder in which `workreg-server dev` keeps its registry by default."""
    return os.path.join(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"), "workreg")


def default_profile() -> str:
    return os.path.join(config_folder(), "profile.json")


def default_key_profile() -> str:
    return os.path.join(config_folder(), "key.json")


def agent_host() -> str | None:
    """An editor sets `CLAUDECODE` in its person's terminal too. The agent's own commands have no terminal."""
    hosts = [host for variable, host in _HOST_VARIABLES.items() if os.environ.get(variable)]
    if os.environ.get("CLAUDECODE") and not os.isatty(0):
        hosts.append("claude")
    named = os.environ.get("AI_AGENT", "").partition("_")[0]  # A version may follow the name.
    return next(iter(hosts or [host for host in _HOST_VARIABLES.values() if host in named]), named or None)


def in_agents_shell() -> bool:
    return bool(agent_host() or os.environ.get(AGENT_VARIABLE))


def chosen_profile(given: str | None = None, *, for_agent: bool = False) -> str:
    """Returns the given path, else WORKREG_PROFILE, else the default. An agent prefers the key's profile."""
    if chosen := given or os.environ.get("WORKREG_PROFILE", "").strip():
        return os.path.abspath(os.path.expanduser(chosen))
    uses_key = (for_agent or in_agents_shell()) and os.path.exists(default_key_profile())
    return default_key_profile() if uses_key else default_profile()


@cache
def machine_id() -> str:
    """Tells apart machines that share a home folder. A laptop's host name changes with its network.

    The system's own id is meant to stay private, so this is a digest of it. A Mac has no such file.
    """
    try:
        with open("/etc/machine-id", "rb") as file:
            return f"{zlib.crc32(file.read()):08x}"
    except OSError:
        return "local"
