"""Settings, from the environment and from the folder where `dev` keeps its own."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from workreg_contracts import limits
from workreg_contracts.durations import seconds_in
from workreg_store.database import is_connection_string
from workreg_workers.failure import Failure
from workreg_workers.keys import kms

T = TypeVar("T")

HTTP_PORT = 8422
SETTINGS_FILE = "settings.json"
_DEV_KMS = "WORKREG_DEV_KMS"
_ONLY_FOR = {"NATS_URL": ("NATS_CREDS", "WORKREG_NATS_AUTHORITY"), "WORKREG_DATABASE_URL": (_DEV_KMS,)}


@dataclass(frozen=True)
class Settings:
    """An invalid value leaves its default here, and its name and cause in `problems`."""

    values: Mapping[str, str]
    ttl: float
    retention_days: int
    rate_limit: int
    log_level: str
    database_url: str
    database_connections: int
    kms: list[str]
    http_listen: tuple[str, int]
    http_url: str
    metrics_listen: tuple[str, int] | None
    stream_replicas: int
    github_url: str
    bridge_seconds: float
    problems: list[str]

    def require(self, name: str) -> str:
        if not self.values.get(name):
            raise Failure(f"{name} is not set; set it, or start `workreg-server dev` and pass the same --dir")
        return self.values[name]

    def refuse_problems(self) -> None:
        if self.problems:
            raise Failure("\n".join(self.problems))


def default_folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "workreg"


def load(folder: Path | None) -> Settings:
    """A folder that was asked for outranks the environment, which outranks the default folder."""
    if folder is not None and not (folder / SETTINGS_FILE).exists():
        raise Failure(f"{folder} has no {SETTINGS_FILE}; `workreg-server dev --dir` writes one")
    saved, given = read_saved(folder or default_folder()), environment()
    if folder:
        values = given | saved
    else:
        # The default folder's credentials and keys are for its own servers, and no others.
        elsewhere = [name for name in _ONLY_FOR if given.get(name) not in (None, saved.get(name))]
        foreign = {name for server in elsewhere for name in _ONLY_FOR[server]}
        kept = {name: value for name, value in saved.items() if name not in foreign}
        values = given if len(elsewhere) == len(_ONLY_FOR) else kept | given
    if _DEV_KMS in values:  # the key file that `dev` made serves unless another KMS is named
        values.setdefault("WORKREG_KMS", values[_DEV_KMS])
    return parse(values)


def environment() -> dict[str, str]:
    return {name: value.strip() for name, value in os.environ.items() if value.strip()}


def usable(settings: Settings) -> dict[str, str]:
    """The values without the invalid ones."""
    invalid = {problem.split()[0] for problem in settings.problems}
    return {name: value for name, value in settings.values.items() if name not in invalid}


def read_saved(folder: Path) -> dict[str, str]:
    path = folder / SETTINGS_FILE
    try:
        saved = json.loads(path.read_bytes())
        return {name: str(value).strip() for name, value in saved.items()}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, AttributeError) as error:
        raise Failure(f"{path} cannot be read as a JSON object: {error}") from None


def parse(values: Mapping[str, str]) -> Settings:
    problems: list[str] = []

    def read(name: str, convert: Callable[[str], T], default: T) -> T:
        try:
            return convert(values[name]) if name in values else default
        except ValueError as error:
            problems.append(f"{name} is invalid: {error}")
            return default

    host, port = listen = read("WORKREG_HTTP_LISTEN", _address, ("127.0.0.1", HTTP_PORT))
    own_url = (
        f"http://{'127.0.0.1' if host in ('0.0.0.0', '::') else f'[{host}]' if ':' in host else host}:{port}"
    )
    return Settings(
        values=values,
        ttl=read("KEYSTONE_CONTEXT_WORK_TTL", _ttl, 15 * 60.0),
        retention_days=read("KEYSTONE_CONTEXT_WORK_RETENTION_DAYS", _whole_number(0, 36_500), 400),
        rate_limit=read("WORKREG_RATE_LIMIT", _whole_number(0, 10**9), 1_000),
        log_level=read("WORKREG_LOG_LEVEL", _log_level, "info"),
        database_url=read("WORKREG_DATABASE_URL", _database_url, ""),
        database_connections=read("WORKREG_DATABASE_CONNECTIONS", _whole_number(2, 200), 8),
        kms=read("WORKREG_KMS", kms.addresses, []),
        http_listen=listen,
        metrics_listen=read("WORKREG_METRICS_LISTEN", _address, None),
        stream_replicas=read("WORKREG_STREAM_REPLICAS", _whole_number(1, 5), 1),
        http_url=read("WORKREG_HTTP_URL", _http_url, own_url).rstrip("/"),
        github_url=read("WORKREG_GITHUB_URL", _http_url, "https://api.github.com/graphql"),
        bridge_seconds=read("WORKREG_BRIDGE_INTERVAL", _interval, 30.0),
        problems=problems,
    )


def _ttl(text: str) -> float:
    seconds = seconds_in(text)
    if not 3 <= seconds <= limits.PAUSED_TTL_SECONDS:
        raise ValueError("give a duration from 3s to 24h, such as 90s, 15m or 1h30m")
    return seconds


def _interval(text: str) -> float:
    if not 1 <= (seconds := seconds_in(text)) <= 3_600:
        raise ValueError("give a duration from 1s to 1h")
    return seconds


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (host and port.isascii() and port.isdigit() and int(port) <= 65_535):
        raise ValueError("give an address and a port, such as 127.0.0.1:8422")
    return host.strip("[]"), int(port)


def _http_url(text: str) -> str:
    if urlsplit(text).scheme not in ("http", "https") or not urlsplit(text).hostname:
        raise ValueError("give an http or https URL")
    return text


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
            raise ValueError(f"give a whole number from {least} to {most}")
        return int(text)

    return convert


def _log_level(text: str) -> str:
    if text.lower() not in ("debug", "info", "warning", "error"):
        raise ValueError("give debug, info, warning or error")
    return text.lower()


def _database_url(text: str) -> str:
    if not is_connection_string(text):
        raise ValueError("give a Postgres URL, such as postgresql://user:password@host/workreg")
    return text
