"""Headless Chromium and Firefox: the machine's own, or Debian's packages unpacked into the cache."""

import fcntl
import os
import shutil

import pytest
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

from tests.support.programs import program
from workreg_workers.dev import obtain

_QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
# With no name resolution, nothing but an address on loopback can be reached.
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


def launch_options():
    names = ("chromium", "chromium-browser", "google-chrome")
    return {"args": _QUIET_CHROMIUM, **_program("WORKREG_TEST_CHROMIUM", names)}


def firefox():
    """Playwright drives only its own build of Firefox, so an ordinary one is driven through WebDriver."""
    found, options = _program("WORKREG_TEST_FIREFOX", ("firefox-esr", "firefox")), FirefoxOptions()
    options.binary_location = str(found["executable_path"])
    options.add_argument("--headless")
    options.preferences.update(_QUIET_FIREFOX)
    return Firefox(options, FirefoxService(str(program("geckodriver")), env=found.get("env")))


def _program(setting, names):
    """The first of the names is also that of Debian's package."""
    if found := next(filter(None, map(shutil.which, (os.environ.get(setting, ""), *names))), None):
        return {"executable_path": found}
    package = names[0]
    if not shutil.which("apt-get"):
        pytest.skip(f"{package} is not on PATH; set {setting}")
    prefix = obtain.cache_folder() / f"{package}-debian"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / f".{package}-lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not prefix.exists():
            obtain.from_debian(package, prefix)
        if not (prefix / "fonts.conf").exists():
            (prefix / "fonts.conf").write_text(
                f"<fontconfig><dir>{prefix}/usr/share/fonts</dir><dir>/usr/share/fonts</dir></fontconfig>"
            )
    libraries = [
        *prefix.glob("usr/lib/*-linux-*"),
        *prefix.glob("usr/lib/*-linux-*/pulseaudio"),
        *prefix.glob("lib/*-linux-*"),
    ]
    environment = {
        "LD_LIBRARY_PATH": ":".join(map(str, libraries)),
        "FONTCONFIG_FILE": str(prefix / "fonts.conf"),
    }
    return {"executable_path": prefix / "usr/lib" / package / package, "env": os.environ | environment}
