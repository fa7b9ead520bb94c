"""`workreg-server dev`, as a process."""

import json
import os
import socket
import subprocess

import psutil
import pytest

from tests.support.stack import SERVER
from tests.support.waiting import eventually
from workreg import Client
from workreg_workers.keys.local import create_key_file


class Dev:
    def __init__(self, folder):
        self.folder = folder
        self.started = []

    def spawn(self, *arguments, **environment):
        command = [*SERVER, "dev", "--dir", self.folder, *(arguments or ("--port", "0"))]
        self.started.append(
            subprocess.Popen(command, env=os.environ | environment, stderr=subprocess.PIPE, text=True)
        )
        return self.started[-1]

    async def serve(self, *arguments):
        (self.folder / "ready.json").unlink(missing_ok=True)
        process = self.spawn(*arguments)
        await eventually(lambda: (self.folder / "ready.json").exists() or process.poll() is not None, 200)
        assert process.poll() is None, process.stderr.read()
        self.ready = json.loads((self.folder / "ready.json").read_text())
        return process

    def failure(self, *arguments, **environment):
        process = self.spawn(*arguments, **environment)
        complaint = process.communicate(timeout=60)[1]
        assert process.returncode == 1
        assert "Traceback" not in complaint
        return complaint


@pytest.fixture
def dev(tmp_path):
    created = Dev(tmp_path / "a folder's name")
    yield created
    for process in created.started:
        process.terminate()
        process.wait()
        process.stderr.close()


def alive(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_alive, processes))


@pytest.mark.slow
async def test_data_and_profiles_outlive_a_stop_and_a_crash_and_no_child_does(dev):
    declared = []
    for stop, status in ((subprocess.Popen.terminate, 0), (subprocess.Popen.kill, -9), (None, None)):
        process = await dev.serve()
        async with Client(dev.ready["profile"]) as client:
            declared.insert(0, (await client.declare("acme/api", declared_areas=["a.py"])).item.id)
            assert [item.id for item in await client.items()] == declared
            assert (await client.check("acme/api", ["a.py"])).total == len(declared)
            assert (await client.whoami()).policy.line_ranges
        if stop:
            children = psutil.Process(process.pid).children(recursive=True)
            assert {"postgres", "nats-server"} <= {child.name() for child in children}
            stop(process)
            assert process.wait() == status
            assert (dev.folder / "ready.json").exists() == bool(status)
            await eventually(lambda children=children: not alive(children))


@pytest.mark.slow
async def test_it_listens_on_loopback_alone_and_runs_once_in_a_folder(dev):
    process = await dev.serve("--port", "0", "--no-workers")
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children()]
    ports = {int(dev.ready[url].rpartition(":")[2].partition("/")[0]) for url in ("natsUrl", "databaseUrl")}

    listening = {
        connection.laddr
        for connection in psutil.net_connections()
        if connection.status == "LISTEN"
        and (connection.laddr.port in ports or connection.pid in {member.pid for member in family})
    }

    assert listening == {("127.0.0.1", port) for port in ports}
    assert "already running" in dev.failure()


@pytest.mark.slow
def test_a_key_outlives_the_settings(dev):
    create_key_file(dev.folder / "kms.key")
    key = (dev.folder / "kms.key").read_text()

    dev.failure(WORKREG_NATS_SERVER="/bin/true")

    assert (dev.folder / "kms.key").read_text() == key


def test_a_port_that_was_asked_for_and_is_taken_is_named(dev):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in dev.failure("--port", str(port))


def test_a_server_setting_that_names_something_else_is_refused(dev):
    assert "WORKREG_NATS_SERVER: " in dev.failure(WORKREG_NATS_SERVER="/bin/false")


@pytest.mark.slow
def test_a_server_that_cannot_be_obtained_gives_the_install_command(dev, tmp_path):
    (dev.folder / "postgres").mkdir(parents=True)
    (dev.folder / "postgres/PG_VERSION").write_text("99")

    complaint = dev.failure(
        PATH=str(tmp_path), WORKREG_CACHE_DIR=str(tmp_path / "cache"), WORKREG_POSTGRES=""
    )

    assert "postgres 99 was not found" in complaint
    assert "apt-get install postgresql" in complaint or "brew install postgresql" in complaint
