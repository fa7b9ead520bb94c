"""Seeing through a host alias of the user's SSH configuration, such as `github-work` for github.com."""

import os
import re
import shlex
import subprocess
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from workreg.checkout.git.command import git
from workreg_contracts.paths.repos import PUBLIC_FORGES

_SSH_URL = re.compile(
    r"(?P<start>(?:git\+)?ssh://(?:[^/@]*@)?|[^/@:]*@|)(?P<host>\w[\w.-]*)(?P<rest>(?!://)[:/].*)", re.ASCII
)
_DOMAIN = re.compile(r"(?:[\w-]+\.)+[a-z]+")


def with_real_host(folder: Path, url: str) -> str:
    """Returns a remote's URL with an alias replaced by the host for which it stands.

    A real name may have a `HostName` too, such as an internal address. It is kept, because those who
    clone over HTTPS know the repository by it.
    """
    parts = _SSH_URL.fullmatch(url)
    if parts is None or (parts["rest"].startswith("/") and "://" not in parts["start"]):
        return url
    alias = real = parts["host"].lower()
    if alias not in PUBLIC_FORGES:
        command = os.environ.get("GIT_SSH_COMMAND") or git(folder, "config", "core.sshCommand", may_fail=True)
        found = _host_name(parts["host"], command)
        if _DOMAIN.fullmatch(found) and (
            found in PUBLIC_FORGES or found in alias or not _DOMAIN.fullmatch(alias)
        ):
            real = found
    # Git has no port in this form, and with a user's name nor does a repository's name.
    return f"{parts['start'] or 'git@'}{real}{parts['rest']}"


@lru_cache(maxsize=64)
def _host_name(host: str, ssh_command: str) -> str:
    """`ssh -G` prints the settings, and connects to nothing. Of git's own command, only `-F` is used."""
    with suppress(OSError, ValueError, RuntimeError, subprocess.TimeoutExpired):
        words = pairwise(shlex.split(re.sub(r"(?<!\S)-F(?=\S)", "-F ", ssh_command)))
        files = [f"-F{Path(os.path.expandvars(file)).expanduser()}" for flag, file in words if flag == "-F"]
        command = ["ssh", "-G", "-T", "-oCanonicalizeHostname=no", *files, "--", host]
        printed = subprocess.run(command, input=b"", capture_output=True, timeout=5).stdout
        if found := re.search(rb"^hostname (\S+)", printed, re.MULTILINE):
            return found[1].decode().lower()
    return ""
