"""The server's settings, which come from the environment and from the file that `dev` writes."""

import getpass
import json
import os
import socket
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from annotated_types import Predicate
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding
from pydantic import BaseModel, BeforeValidator, Field, SkipValidation, ValidationError

from workreg_adapters import places
from workreg_contracts import limits
from workreg_contracts.formats.durations import seconds_in
from workreg_contracts.formats.text_files import decode_text
from workreg_store.database import is_connection_string
from workreg_workers.failure import Failure
from workreg_workers.runtime import memory

HTTP_PORT = 8422
SETTINGS_FILE = "settings.json"
_MEMORY = memory.megabytes()
_CLIENT_CA = "WORKREG_CLIENT_NATS_CA"
_DEV_KMS = "WORKREG_DEV_KMS"
_SECRETS_OF = {"NATS_URL": ("NATS_CREDS", "WORKREG_NATS_AUTHORITY"), "WORKREG_DATABASE_URL": (_DEV_KMS,)}

_Port = Annotated[int, Field(ge=0, le=65_535)]
_Address = Annotated[
    tuple[Annotated[str, Field(min_length=1)], _Port],
    BeforeValidator(lambda text: [part.strip("[]") for part in text.rsplit(":", 1)]),
]
_DatabaseUrl = Annotated[str, Predicate(is_connection_string)]
_HttpUrl = Annotated[
    str, Field(pattern="(?i)^https?://"), Predicate(lambda url: bool(urlsplit(url).hostname))
]
_KmsAddresses = Annotated[
    list[Annotated[str, Field(pattern="^(file|vault|aws):.")]],
    BeforeValidator(lambda text: [address.strip() for address in text.split(",")]),
]
_LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)]
_Ttl = Annotated[float, Field(ge=3, le=limits.PAUSED_TTL_SECONDS), BeforeValidator(seconds_in)]
_Interval = Annotated[float, Field(ge=1, le=3_600), BeforeValidator(seconds_in)]

_AN_ADDRESS = "an address and a port, such as 127.0.0.1:8422"
_A_URL = "an http or https URL"


def _variable(name: str, default: Any, expected: str, **bounds: Any) -> Any:
    """`expected` completes the message `NAME is invalid: give …`."""
    return Field(default, alias=name, description=expected, **bounds)


def _whole_number(name: str, default: int, least: int, most: int) -> Any:
    return _variable(name, default, f"a whole number from {least} to {most}", ge=least, le=most)


class Settings(BaseModel, frozen=True):
    """`values` has every variable's text. An invalid setting is named in `problems` and has its default."""

    values: SkipValidation[Mapping[str, str]]
    problems: list[str]
    ttl: _Ttl = _variable(
        "KEYSTONE_CONTEXT_WORK_TTL", 15 * 60.0, "a duration from 3s to 24h, such as 90s, 15m or 1h30m"
    )
    retention_days: int = _whole_number("KEYSTONE_CONTEXT_WORK_RETENTION_DAYS", 400, 0, 36_500)
    rate_limit: int = _whole_number("WORKREG_RATE_LIMIT", 1_000, 0, 10**9)
    log_level: _LogLevel = _variable("WORKREG_LOG_LEVEL", "info", "debug, info, warning or error")
    database_url: _DatabaseUrl = _variable(
        "WORKREG_DATABASE_URL", "", "a Postgres URL, such as postgresql://user:password@host/workreg"
    )
    database_connections: int = _whole_number("WORKREG_DATABASE_CONNECTIONS", 8, 2, 200)
    picture_megabytes: int = _whole_number("WORKREG_PICTURE_MEGABYTES", _MEMORY // 4, 1, 1_000_000)
    org_megabytes: int = _whole_number("WORKREG_ORG_MEGABYTES", _MEMORY // 2, 1, 1_000_000)
    kms: _KmsAddresses = _variable(
        "WORKREG_KMS", [], "file:PATH, vault:MOUNT/KEY or aws:KEY, or several with commas between"
    )
    http_listen: _Address = _variable("WORKREG_HTTP_LISTEN", ("127.0.0.1", HTTP_PORT), _AN_ADDRESS)
    metrics_listen: _Address | None = _variable("WORKREG_METRICS_LISTEN", None, _AN_ADDRESS)
    max_removals: int = _variable("WORKREG_MAX_REMOVALS", 25, "a whole number from 0 up", ge=0)
    stream_replicas: int = _whole_number("WORKREG_STREAM_REPLICAS", 1, 1, 5)
    stream_megabytes: int = _whole_number("WORKREG_STREAM_MEGABYTES", 64, 1, 1_000_000)
    public_http_url: _HttpUrl = _variable("WORKREG_HTTP_URL", "", _A_URL)
    github_url: _HttpUrl = _variable("WORKREG_GITHUB_URL", "https://api.github.com/graphql", _A_URL)
    notify_wait: _Interval = _variable("WORKREG_NOTIFY_WAIT", 60.0, "a duration from 1s to 1h")
    bridge_seconds: _Interval = _variable("WORKREG_BRIDGE_INTERVAL", 30.0, "a duration from 1s to 1h")

    @property
    def http_url(self) -> str:
        """The gateway's URL for users, which by default is the address that it listens on."""
        host, port = self.http_listen
        if host in ("0.0.0.0", "::"):
            host = "127.0.0.1"
        own_url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        return self.public_http_url.rstrip("/") or own_url

    @property
    def operator(self) -> str:
        """The name under which the audit records whoever runs an administrative command."""
        try:
            user = os.environ.get("SUDO_USER") or getpass.getuser()
        except (KeyError, OSError):  # A container's user may have no name.
            user = str(os.getuid())
        name = self.values.get("WORKREG_OPERATOR") or f"{user}@{socket.gethostname()}"
        return "".join(filter(str.isprintable, name))[:200]

    @property
    def client_nats_url(self) -> str:
        return self.values.get("WORKREG_CLIENT_NATS_URL") or self.require("NATS_URL")

    def client_nats_ca(self) -> str | None:
        """Returns the certificates that go into profiles, without any private key that their file holds.

        Clients that reach the broker at an address of their own may be shown another certificate, so the
        workers' authority is the default only while both use one address.
        """
        same_address = self.client_nats_url == self.values.get("NATS_URL")
        name = "NATS_CA" if same_address and _CLIENT_CA not in self.values else _CLIENT_CA
        if name not in self.values:
            return None
        try:
            found = x509.load_pem_x509_certificates(Path(self.values[name]).read_bytes())
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it holds no certificate in PEM"
            raise Failure(f"{name} is invalid: {self.values[name]}: {cause}") from None
        return "".join(each.public_bytes(Encoding.PEM).decode() for each in found)

    def require(self, name: str) -> str:
        if not self.values.get(name):
            raise Failure(f"{name} is not set; set it, or start `workreg-server dev` and pass the same --dir")
        return self.values[name]


def parse(values: Mapping[str, str]) -> Settings:
    try:
        return Settings.model_validate({**values, "values": values, "problems": []})
    except ValidationError as error:
        invalid = dict.fromkeys(each["loc"][0] for each in error.errors())
    # The messages of pydantic quote the value, which may be a password, so they are not used.
    expected = {field.alias: field.description for field in Settings.model_fields.values()}
    problems = [f"{name} is invalid: give {expected[str(name)]}" for name in invalid]
    valid = {name: value for name, value in values.items() if name not in invalid}
    return Settings.model_validate({**valid, "values": values, "problems": problems})


def default_folder() -> Path:
    return Path(places.data_folder())


def load(folder: Path | None) -> Settings:
    """A named folder's file outranks the environment, which outranks the default folder's file."""
    if folder is not None and not (folder / SETTINGS_FILE).exists():
        raise Failure(f"{folder} has no {SETTINGS_FILE}; `workreg-server dev --dir` writes one")
    saved, given = read_saved(folder or default_folder()), environment()
    if folder:
        values = given | saved
    else:
        # The default folder's secrets are not used with a server that the environment names.
        other_servers = [name for name in _SECRETS_OF if given.get(name) not in (None, saved.get(name))]
        withheld = {name for server in other_servers for name in _SECRETS_OF[server]}
        kept = {name: value for name, value in saved.items() if name not in withheld}
        values = given if len(other_servers) == len(_SECRETS_OF) else kept | given
    if _DEV_KMS in values:  # The key file that `dev` made is used unless another KMS is named.
        values.setdefault("WORKREG_KMS", values[_DEV_KMS])
    return parse(values)


def environment() -> dict[str, str]:
    return {name: value.strip() for name, value in os.environ.items() if value.strip()}


def read_saved(folder: Path) -> dict[str, str]:
    path = folder / SETTINGS_FILE
    try:
        saved = json.loads(decode_text(path.read_bytes()))
        return {name: str(value).strip() for name, value in saved.items()}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, AttributeError) as error:
        raise Failure(f"{path} cannot be read as a JSON object: {error}") from None
