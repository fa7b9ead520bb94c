"""Headless Chromium: the machine's own, or Debian's package unpacked into the cache."""

import fcntl
import os
import shutil

import pytest

from workreg_workers.dev import obtain

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


def launch_options():
    names = (os.environ.get("WORKREG_TEST_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    if found := next(filter(None, map(shutil.which, names)), None):
        return {"executable_path": found, "args": _QUIET}
    if not shutil.which("apt-get"):
        pytest.skip("Chromium is not on PATH; set WORKREG_TEST_CHROMIUM")
    prefix = obtain.cache_folder() / "chromium-debian"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / ".chromium-lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not prefix.exists():
            obtain.from_debian("chromium", prefix)
    libraries = [
        *prefix.glob("usr/lib/*-linux-*"),
        *prefix.glob("usr/lib/*-linux-*/pulseaudio"),
        *prefix.glob("lib/*-linux-*"),
    ]
    (prefix / "fonts.conf").write_text(
        f"<fontconfig><dir>{prefix}/usr/share/fonts</dir><dir>/usr/share/fonts</dir></fontconfig>"
    )
    environment = {
        "LD_LIBRARY_PATH": ":".join(map(str, libraries)),
        "FONTCONFIG_FILE": str(prefix / "fonts.conf"),
    }
    return {
        "executable_path": prefix / "usr/lib/chromium/chromium",
        "args": _QUIET,
        "env": os.environ | environment,
    }
