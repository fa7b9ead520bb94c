"""Repository names: every spelling of one repository gives one `host/path`."""

import re
import unicodedata
from urllib.parse import unquote

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError

UNNAMED_HOST = "host.invalid"  # As the default host, it reveals a spelling that names no host.

_URL = re.compile(
    r"(?P<scheme>[a-z][a-z0-9+.-]*)://(?:.*@)?(?P<host>\[[^]]*\]|[^/:]*)(?::\d*(?=/|$))?(?P<path>[/:].*)?"
)
_SCP = re.compile(r"(?P<host>[^/:]+):(?:\d+/(?=.+/))?(?P<path>.*)")
# A query may hold an @, and a password a ?. What follows a whole host and path is a query.
_BEFORE_QUERY = re.compile(r"[a-z+]+://(?:[^/?#]*@)?[\w-]+(?:\.[\w-]+)+(?::\d+)?/[^?#@]*(?=[?#])")
_HOST = re.compile(r"[\w.-]+|\[[0-9a-f:.]+\]")
_SEGMENT = re.compile(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029\\:@?#*<>|\"]+")
_MOST_PASSES = 4
_HOST_ALIASES = {
    "ssh.github.com": "github.com",
    "www.github.com": "github.com",
    "altssh.gitlab.com": "gitlab.com",
    "www.gitlab.com": "gitlab.com",
    "altssh.bitbucket.org": "bitbucket.org",
    "www.bitbucket.org": "bitbucket.org",
    "ssh.dev.azure.com": "dev.azure.com",
    "vs-ssh.visualstudio.com": "dev.azure.com",
}


def canonical_repo(spelling: str, default_host: str = "github.com") -> str:
    """Drops the scheme, credentials, port, case and `.git`. Its errors never quote the spelling.

    Hosts and the registry both apply it, so a name that it gives must come through it unchanged.
    """
    name = _normalise_once(spelling, default_host)
    for _ in range(_MOST_PASSES):
        if name == (name := _normalise_once(name, default_host)):
            return name
    raise WorkError(Code.INVALID, "the repository's name is encoded too many times over")


def _normalise_once(spelling: str, default_host: str) -> str:
    text = unicodedata.normalize("NFC", spelling.strip().lower())
    host, path, scheme = _split(text, default_host)
    host = _HOST_ALIASES.get(host, host)
    path = re.split("[?#]", path, maxsplit=1)[0]
    segments = [part for part in unquote(path).lower().split("/") if part]
    if host.endswith(".visualstudio.com"):
        host, segments = "dev.azure.com", [host.partition(".")[0], *segments]
    segments = _without_server_routes(host, segments, scheme)
    if segments and segments[-1] == ".git":
        segments.pop()
    elif segments:
        segments[-1] = segments[-1].removesuffix(".git")

    well_formed = all(_SEGMENT.fullmatch(part) and part.strip(". ") for part in segments)
    if not (segments and well_formed and _HOST.fullmatch(host) and host.strip(".")):
        raise WorkError(Code.INVALID, "a repository is a clone URL, host/owner/name or owner/name")
    if "." not in host and len(segments) == 1:  # Without the dot, it would read as owner/name.
        host += "."
    name = "/".join([host, *segments])
    if len(name) > limits.REPO_CHARS:
        raise WorkError(Code.TOO_LARGE, f"a repository's name may have up to {limits.REPO_CHARS} characters")
    return name


def _split(text: str, default_host: str) -> tuple[str, str, str]:
    """Returns the host, the path and the scheme. The host is empty if the text is not a repository."""
    if "://" in text:
        before_query = _BEFORE_QUERY.match(text)
        url = _URL.fullmatch(before_query[0] if before_query else text)
        return (url["host"], (url["path"] or "").lstrip(":"), url["scheme"]) if url else ("", "", "")
    text = text.rpartition("@")[2]
    if scp := _SCP.fullmatch(text):
        is_drive_letter = len(scp["host"]) == 1
        return ("" if is_drive_letter else scp["host"]), scp["path"], "ssh"
    first, _, rest = text.partition("/")
    if first and "." not in first and rest.strip("/") and "/" not in rest.strip("/"):
        return default_host, f"{first}/{rest}", ""
    return first, rest, ""


def _without_server_routes(host: str, segments: list[str], scheme: str) -> list[str]:
    """Drops what a server puts around the repository's own path."""
    if host == "github.com":
        return segments[:2] if len(segments) >= 2 else []
    if host == "dev.azure.com":
        segments = segments[1:] if segments[:1] == ["v3"] else segments
        segments = [part for part in segments if part not in ("_git", "defaultcollection")]
        # A repository named after its project may leave the project out.
        return [*segments, segments[1]] if len(segments) == 2 else segments[:3]
    if scheme in ("http", "https") and len(segments) == 3 and segments[0] == "scm":
        return segments[1:]  # Bitbucket Data Center
    return segments[: segments.index("-")] if "-" in segments else segments  # GitLab's pages
