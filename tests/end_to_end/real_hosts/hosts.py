"""How each real host is installed, kept offline, started without a terminal, and asked to use a tool."""

import json
import platform
from contextlib import suppress
from pathlib import Path

from tests.end_to_end.real_hosts.model_apis import ToolCall
from tests.support import npm
from tests.support.programs import program

_PACKAGES = Path(__file__).with_name("package.json")
_PLATFORM = "linux-arm64" if platform.machine() == "aarch64" else "linux-x64"
KEY = "dummy-key"


class Host:
    name: str
    program: str  # The path is under node_modules. It needs no install script to have run.

    full_context = 195_000  # When this many tokens are used, the host compacts.

    def environment(self, model_url):
        return {}

    def files(self, model_url):
        """Returns the settings that the host needs, by their paths under the home folder."""
        return {}


class Claude(Host):
    name = "claude"
    full_context = 980_000
    program = f"@anthropic-ai/claude-code-{_PLATFORM}/claude"

    def environment(self, model_url):
        switches = (
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
            "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
            "DISABLE_AUTOUPDATER",
            "DISABLE_ERROR_REPORTING",
            "DISABLE_TELEMETRY",
        )
        return {"ANTHROPIC_BASE_URL": model_url, "ANTHROPIC_API_KEY": KEY} | dict.fromkeys(switches, "1")

    def files(self, model_url):
        return {
            ".claude.json": {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": [KEY]}}
        }

    def command(self, prompt, *options):
        permissions = ["--permission-mode=acceptEdits", "--allowedTools=Bash,mcp__workreg"]
        return ["claude", "-p", prompt, "--output-format=stream-json", "--verbose", *permissions, *options]

    def read(self, path):
        return ToolCall("Read", {"file_path": str(path)})

    def edit(self, path, old, new):
        return ToolCall("Edit", {"file_path": str(path), "old_string": old, "new_string": new})

    def shell(self, command):
        return ToolCall("Bash", {"command": command})

    def delegate(self, prompt, **more):
        task = {"description": "A part", "prompt": prompt, "subagent_type": "general-purpose"}
        return ToolCall("Agent", task | more)


class Codex(Host):
    """Its model has one tool, `exec`, and calls the others from JavaScript."""

    name = "codex"
    full_context = 400_000
    program = ".bin/codex"

    def __init__(self, trusts_hooks=True):
        self._trust = ["--dangerously-bypass-hook-trust"] if trusts_hooks else []

    def environment(self, model_url):
        return {"SCRIPTED_MODEL_KEY": KEY}

    def files(self, model_url):
        settings = f"""
            model_provider = "scripted"
            model_providers.scripted.name = "Scripted"
            model_providers.scripted.base_url = "{model_url}/v1"
            model_providers.scripted.env_key = "SCRIPTED_MODEL_KEY"
            model_providers.scripted.wire_api = "responses"
            analytics.enabled = false
            check_for_update_on_startup = false
            features.apps = false
            features.remote_plugin = false
            feedback.enabled = false
            otel.exporter = "none"
            otel.metrics_exporter = "none"
            otel.trace_exporter = "none"
            sandbox_workspace_write.exclude_slash_tmp = true
            web_search = "disabled"
        """
        return {".codex/config.toml": settings}

    def command(self, prompt, *options):
        return ["codex", "exec", "--sandbox=workspace-write", *self._trust, *options, prompt]

    def read(self, path):
        return self.shell(f"sed -n '1,200p' {path}")

    def edit(self, path, old, new):
        patch = f"*** Begin Patch\n*** Update File: {path}\n@@\n-{old}\n+{new}\n*** End Patch\n"
        return self.call("apply_patch", patch)

    def shell(self, command):
        return self.call("exec_command", {"cmd": command, "login": False, "yield_time_ms": 30_000})

    def call(self, tool, argument):
        return ToolCall("exec", f"text(await tools.{tool}({json.dumps(argument)}));")

    def delegate(self, prompt):
        return ToolCall("collaboration.spawn_agent", {"task_name": "part", "message": prompt})


class Gemini(Host):
    name = "gemini"
    full_context = 900_000
    program = ".bin/gemini"

    def environment(self, model_url):
        return {
            "GOOGLE_GEMINI_BASE_URL": model_url,
            "GEMINI_API_KEY": KEY,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
            "GEMINI_CLI_NO_RELAUNCH": "true",  # It would start twice, to give itself more memory.
        }

    def files(self, model_url):
        settings = {
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "model": {"disableLoopDetection": True},
            "privacy": {"usageStatisticsEnabled": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "telemetry": {"enabled": False},
        }
        return {".gemini/settings.json": settings}

    def command(self, prompt, *options):
        return ["gemini", "--model=gemini-2.5-pro", "--approval-mode=yolo", *options, "--prompt", prompt]

    def read(self, path):
        return ToolCall("read_file", {"file_path": str(path)})

    def edit(self, path, old, new):
        change = {"instruction": "Change the line.", "old_string": old, "new_string": new}
        return ToolCall("replace", {"file_path": str(path)} | change)

    def shell(self, command):
        return ToolCall("run_shell_command", {"command": command})

    def delegate(self, prompt):
        return ToolCall("invoke_agent", {"agent_name": "generalist", "prompt": prompt})


class Copilot(Host):
    name = "copilot"
    program = f"@github/copilot-{_PLATFORM}/copilot"

    def environment(self, model_url):
        return {
            "COPILOT_ALLOW_ALL": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_MODEL": "claude-sonnet-4.5",
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_PROVIDER_BASE_URL": model_url,
            "COPILOT_PROVIDER_TYPE": "anthropic",
        }

    def command(self, prompt, *options):
        return ["copilot", "--allow-all-tools", *options, "--prompt", prompt]

    def read(self, path):
        return ToolCall("view", {"path": str(path)})

    def edit(self, path, old, new):
        return ToolCall("edit", {"path": str(path), "old_str": old, "new_str": new})

    def shell(self, command):
        return ToolCall("bash", {"command": command, "description": "Run a command"})

    def delegate(self, prompt):
        task = {"name": "part", "description": "A part", "agent_type": "general-purpose", "prompt": prompt}
        return ToolCall("task", task)


class Opencode(Host):
    name = "opencode"
    program = f"opencode-{_PLATFORM}/bin/opencode"

    def environment(self, model_url):
        switches = ("AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "MODELS_FETCH")
        return {f"OPENCODE_DISABLE_{name}": "true" for name in switches} | {"npm_config_offline": "true"}

    def files(self, model_url):
        provider = {"anthropic": {"options": {"baseURL": f"{model_url}/v1", "apiKey": KEY}}}
        return {".config/opencode/opencode.json": {"provider": provider, "share": "disabled"}}

    def command(self, prompt, *options):
        return ["opencode", "run", "--model=anthropic/claude-sonnet-4-5", *options, prompt]

    def read(self, path):
        return ToolCall("read", {"filePath": str(path)})

    def edit(self, path, old, new):
        return ToolCall("edit", {"filePath": str(path), "oldString": old, "newString": new})

    def shell(self, command):
        return ToolCall("bash", {"command": command, "description": "Run a command"})

    def delegate(self, prompt):
        return ToolCall("task", {"description": "A part", "prompt": prompt, "subagent_type": "general"})


CLAUDE, CODEX, GEMINI, COPILOT, OPENCODE = ALL = (Claude(), Codex(), Gemini(), Copilot(), Opencode())


def install():
    """Returns the folders with node and each host's command. They are cached until a version changes."""
    folder = npm.installed("agent-hosts", _PACKAGES)
    (folder / "bin").mkdir(exist_ok=True)
    for host in ALL:
        with suppress(FileExistsError):
            (folder / "bin" / host.name).symlink_to(folder / "node_modules" / host.program)
    return [folder / "bin", program("node", "nodejs").parent]
