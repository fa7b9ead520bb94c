"""The workers override and use private parts of nats-py, which can change in any release.

Before raising the pin, read what changed in each part that fails here, against `Bus`.
Then put its new digest below, and run the system and chaos tests.
"""

import hashlib
import inspect
import tomllib
from importlib.metadata import version

import pytest
from nats.aio.client import Client
from nats.aio.subscription import Subscription
from nats.protocol.parser import Parser

from tests.conftest import ROOT
from workreg_workers.bus.connection import Bus

DIGESTS = {
    Client.__aexit__: "bfb599b29b14",
    Client._close: "74ba0e7adc0f",
    Client._process_err: "69489911cdd9",
    Client._process_msg: "7da54d8cfbfc",
    Client._send_ping: "d57b2f820443",
    Client._setup_nkeys_jwt_connect: "52d22b127213",
    Client.close: "e3c4d17ec4cc",
    Client.flush: "b410d7515bcc",
    Client.subscribe: "30bf1c4cc1c9",
    Parser.parse: "7d6165f1766c",
    Subscription.__init__: "2802b4167b60",
    Subscription.unsubscribe: "d33eb1b5720c",
}


@pytest.mark.parametrize("part", DIGESTS, ids=lambda part: part.__qualname__)
def test_a_part_that_we_rely_on_has_not_changed(part):
    assert hashlib.sha256(inspect.getsource(part).encode()).hexdigest()[:12] == DIGESTS[part]


def test_every_overridden_method_is_checked():
    overridden = {
        getattr(Client, name)
        for name, value in vars(Bus).items()
        if inspect.iscoroutinefunction(value) and hasattr(Client, name)
    }

    assert Client._process_msg in overridden
    assert overridden <= set(DIGESTS)


def test_only_the_checked_release_can_be_installed_with_the_server():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]

    assert f"nats-py[nkeys]=={version('nats-py')}" in dependencies
