"""Repository names: every spelling of one repository gives one `host/path`.

In a pattern of names, `*` stands for any text, slashes included.
"""

import re
import unicodedata
from collections.abc import Iterable
from fnmatch import fnmatchcase
from urllib.parse import unquote

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError

EVERY_REPO = "*"
ANY_HOST = "*/"
_STAND_IN = "any-text-whatever"
UNNAMED_HOST = "host.invalid"  # As the default host, it reveals a spelling that names no host.

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://")
_URL = re.compile(
    r"(?P<scheme>[a-z][a-z0-9+.-]*)://(?:.*@)?(?P<host>\[[^]]*\]|[^/:]*)(?::\d*(?=/|$))?(?P<path>[/:].*)?"
)
_SCP = re.compile(r"(?P<host>[^/:]+):(?P<digits>\d+/(?=.+/))?(?P<path>.*)")
# A query may hold an @, and a password a ?. What follows a whole host and path is a query.
_BEFORE_QUERY = re.compile(r"[a-z+]+://(?:[^/?#]*@)?[\w-]+(?:\.[\w-]+)+(?::\d+)?/[^?#@]*(?=[?#])")
_HOST = re.compile(r"[\w.-]+|\[[0-9a-f:.]+\]")
_SEGMENT = re.compile(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029\\:@?#*<>|\"]+")
_MOST_PASSES = 4
_TWO_LEVELS = ("github.com", "bitbucket.org", "codeberg.org")
_FORGE_WITH_SUFFIX = re.compile(r"(github\.com|gitlab\.com|bitbucket\.org)[-_][\w-]+")  # It is an SSH alias.
_OLD_AZURE_SSH = re.compile(r"(?:ssh://)?(?P<organisation>[\w-]+)@vs-ssh\.visualstudio\.com[:/](?:.*/)?_ssh/")
_AZURE_ROUTES = ("_git", "_ssh", "_optimized", "_full", "defaultcollection")
_BITBUCKET_PAGE = re.compile(
    r"(?:(?P<context>[^/]+)/)?(?P<kind>projects|users)/(?P<key>[^/]+)/repos/(?P<name>[^/]+)(?:/.*)?"
)
_BITBUCKET_HOST = re.compile(r"\b(?:bitbucket|stash)\b")
_GERRIT_HOST = re.compile(r"^(?:gerrit|review)\.|\.googlesource\.com$")
_CODECOMMIT = re.compile(r"codecommit::(?P<region>[a-z0-9-]+)://(?:[^@]*@)?(?P<name>[\w.-]+)")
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
PUBLIC_FORGES = {*_TWO_LEVELS, *_HOST_ALIASES, *_HOST_ALIASES.values()}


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
    if alias := _FORGE_WITH_SUFFIX.fullmatch(host):
        host = alias[1]
    host = _HOST_ALIASES.get(host, host).replace("-review.googlesource.com", ".googlesource.com")
    path = re.split("[?#]", path, maxsplit=1)[0]
    segments = [part for part in unquote(path).lower().split("/") if part]
    if old_azure := _OLD_AZURE_SSH.match(text):
        segments = [old_azure["organisation"], *(part for part in segments if part != "_ssh")]
    elif host == "127.0.0.1" and len(segments) == 3 and segments[0] == "git":
        host, segments = "github.com", segments[1:]  # A cloud agent reaches GitHub through such a proxy.
    elif host.endswith(".visualstudio.com"):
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
    if codecommit := _CODECOMMIT.fullmatch(text):
        return f"git-codecommit.{codecommit['region']}.amazonaws.com", f"v1/repos/{codecommit['name']}", ""
    if _SCHEME.match(text):
        before_query = _BEFORE_QUERY.match(text)
        url = _URL.fullmatch(before_query[0] if before_query else text)
        return (url["host"], (url["path"] or "").lstrip(":"), url["scheme"]) if url else ("", "", "")
    user, _, text = text.rpartition("@")
    if scp := _SCP.fullmatch(text):
        # After `git@host:`, digits are a group's name. With no user, or a password, they are a port.
        digits = (scp["digits"] or "") if user and ":" not in user else ""
        is_drive_letter = len(scp["host"]) == 1
        return ("" if is_drive_letter else scp["host"]), digits + scp["path"], "ssh"
    first, _, rest = text.partition("/")
    if first and "." not in first and rest.strip("/") and "/" not in rest.strip("/"):
        return default_host, f"{first}/{rest}", ""
    return first, rest, ""


def _without_server_routes(host: str, segments: list[str], scheme: str) -> list[str]:
    """Drops what a server puts around the repository's own path."""
    if host in _TWO_LEVELS:
        return segments[:2] if len(segments) >= 2 else []
    if host == "dev.azure.com":
        return _azure_path(segments)
    if "-" in segments:  # GitLab's pages have this after the project.
        return segments[: segments.index("-")]
    if "gitlab" in host:  # Its groups nest, and may have any name.
        return segments
    is_http, path = scheme in ("http", "https"), "/".join(segments)
    page = _BITBUCKET_PAGE.fullmatch(path) if is_http else None
    if page and _is_context_path(host, page["context"]):
        return [f"~{page['key']}" if page["kind"] == "users" else page["key"], page["name"]]
    # Bitbucket Data Center clones from /scm/KEY/NAME, after the server's context path if it has one.
    if (
        segments[-3:-2] == ["scm"]
        and (is_http or len(segments) > 3)
        and _is_context_path(host, "/".join(segments[:-3]))
    ):
        return segments[-2:]
    if segments[:1] == ["a"] and segments[1:] and _GERRIT_HOST.search(host):  # It marks a signed-in request.
        return segments[1:]
    return ["_git" if part == "_ssh" else part for part in segments]  # Azure DevOps Server has both.


def _is_context_path(host: str, prefix: str | None) -> bool:
    """On any other server, what precedes Bitbucket's routes is a group, which tells repositories apart."""
    return not prefix or prefix in ("bitbucket", "stash") or _BITBUCKET_HOST.search(host) is not None


def _azure_path(segments: list[str]) -> list[str]:
    """Returns the organisation, the project and the repository."""
    segments = segments[1:] if segments[:1] == ["v3"] else segments
    if segments[1:2] == ["_ssh"] and len(segments) == 3:
        return segments  # Such a name lacks the organisation, and `repo_aliases` must be able to name it.
    segments = [part for part in segments if part not in _AZURE_ROUTES]
    # A repository named after its project may leave the project out.
    return [*segments, segments[1]] if len(segments) == 2 else segments[:3]


def seem_the_same(one: str, other: str) -> bool:
    """Returns whether two different names may be one repository, by a mirror, an alias or a path prefix."""
    (one_host, *one_path), (other_host, *other_path) = (
        [part for part in name.split("/") if part not in _AZURE_ROUTES] for name in (one, other)
    )
    shorter, longer = sorted((one_path, other_path), key=len)
    if one_host != other_host:
        shorter = shorter[-2:]
    return one != other and len(shorter) > 1 and longer[-len(shorter) :] == shorter


def canonical_pattern(spelling: str, default_host: str) -> str:
    """Takes every spelling that a name may have. Raises `WorkError`."""
    if set(spelling) == {"*"}:
        return EVERY_REPO
    return canonical_repo(spelling.replace("*", _STAND_IN), default_host).replace(_STAND_IN, "*")


def is_among(repo: str, patterns: Iterable[str]) -> bool:
    """A star in the place of the host stands for the host alone, so that what follows it is the owner."""
    on_any_host = ANY_HOST + repo.partition("/")[2]
    return any(
        fnmatchcase(on_any_host, "[*]" + pattern[1:])
        if pattern.startswith(ANY_HOST)
        else fnmatchcase(repo, pattern)
        for pattern in (each.replace("[", "[[]") for each in patterns)
    )
