"""Adding our hook to a host's settings, and taking it out. All else in the file stays as it is."""

import json
import os
import re
import shlex
import shutil
import stat
import sys
from pathlib import Path
from typing import Any

from workreg.agent_hosts import HOSTS, Host
from workreg.hooks.json_edit import Document
from workreg_adapters.private_files import write_private
from workreg_contracts.text_files import decode_text

_OURS = re.compile(rf"""\bworkreg['"]? hook ({"|".join(HOSTS)})\b""")


class SettingsError(Exception):
    """The settings file cannot be read or written. It has not been changed."""


def user_settings(name: str) -> Path:
    file = Path.home() / HOSTS[name].settings_file
    moved = os.environ.get(HOSTS[name].home_variable)
    return Path(moved, file.name) if moved else file


def program() -> str:
    """Returns plain `workreg` if a host will find that, because it suits everyone who shares the file."""
    script = Path(sys.executable).with_name("workreg")
    on_path = shutil.which("workreg")
    activated = (
        on_path is not None and Path(on_path).parent == script.parent and sys.prefix != sys.base_prefix
    )
    if on_path and not activated:
        return "workreg"
    return shlex.join([str(script)] if script.exists() else [sys.executable, "-P", "-m", "workreg"])


def is_installed(file: Path) -> bool:
    return _OURS.search(str(_read(file)[0].value.get("hooks"))) is not None


def install(name: str, file: Path, profile: str | None = None) -> bool:
    """Returns whether the file changed."""
    options = f" --profile {shlex.quote(profile)}" if profile else ""
    # Some hosts take any failure, even "command not found", for a denial.
    return _edit(HOSTS[name], file, f"{program()} hook {name}{options} || true")


def uninstall(name: str, file: Path) -> bool:
    return _edit(HOSTS[name], file, None)


def _read(file: Path) -> tuple[Document, bytes]:
    try:
        raw = file.read_bytes() if file.exists() else b""
        return Document(decode_text(raw)), raw
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SettingsError(f"{file} cannot be read: {cause}") from None


def _edit(host: Host, file: Path, command: str | None) -> bool:
    before, raw = _read(file)
    try:
        hooks = _with_command(host, before.value.get("hooks") or {}, command)
        if hooks == (before.value.get("hooks") or {}):
            return False
        after = before.with_key("version", 1) if host.flat and "version" not in before.value else before
        # Cursor requires the key.
        text = after.with_key("hooks", hooks if hooks or host.flat else None).text
        target = file.resolve()
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else 0o644
        target.parent.mkdir(parents=True, exist_ok=True)
        write_private(
            target, text.replace("\n", "\r\n") if b"\r\n" in raw else text, json.detect_encoding(raw)
        )
        target.chmod(mode)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SettingsError(f"{file} cannot be changed: {cause}") from None
    return True


def _with_command(host: Host, hooks: object, command: str | None) -> dict[str, Any]:
    if not isinstance(hooks, dict):
        raise ValueError('"hooks" is not an object')
    result = dict(hooks)
    for event in dict.fromkeys([*hooks, *host.events]):
        entries = hooks.get(event, [])
        if not isinstance(entries, list):
            if event in host.events:
                raise ValueError(f'"hooks.{event}" is not a list')
            continue
        wanted = [_entry(host, event, command)] if command and event in host.events else []
        others = _without_ours(entries)
        if [entry for entry in entries if entry not in wanted] != others or any(
            e not in entries for e in wanted
        ):
            result[event] = others + wanted
            if not result[event]:
                del result[event]
    return result


def _entry(host: Host, event: str, command: str) -> dict[str, Any]:
    hook = {"command": command, "timeout": host.timeout(event)}
    if host.flat:
        return hook
    matcher = {"matcher": "|".join(host.edit_tools)} if host.events[event] == "before_edit" else {}
    return matcher | {"hooks": [{"type": "command", **hook}]}


def _without_ours(entries: list[Any]) -> list[Any]:
    kept = []
    for entry in entries:
        if isinstance(entry, dict) and isinstance(inner := entry.get("hooks"), list) and inner:
            if others := _without_ours(inner):
                kept.append(entry | {"hooks": others})
        elif not (isinstance(entry, dict) and _OURS.search(str(entry.get("command")))):
            kept.append(entry)
    return kept
