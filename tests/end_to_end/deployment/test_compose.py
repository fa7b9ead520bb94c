"""compose.yaml, without an engine: Compose resolves it, and its services run as local processes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT
from tests.support.ports import free_port
from tests.support.programs import program
from tests.support.waiting import eventually
from workreg import Client
from workreg_workers import worker
from workreg_workers.dev import programs
from workreg_workers.dev.children import stop_with_parent
from workreg_workers.dev.postgres import Postgres


@pytest.fixture(scope="module")
def services():
    command = [program("docker-compose"), "--profile", "admin", "config", "--format", "json"]
    clean = {"PATH": os.environ["PATH"], "HOME": os.devnull}
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=clean))["services"]


def test_each_role_has_a_checked_service_and_only_the_signer_holds_the_signing_key(services):
    for role in worker.ROLES:
        service = services[role]
        assert (service["command"], "container_name" in service) == (["run", role], False)
        assert "readyz" in service["healthcheck"]["test"][-1]
        volumes = {each["source"]: each["read_only"] for each in service["volumes"]}
        assert volumes == {"worker-secrets": True} | ({"admin-secrets": True} if role == "signer" else {})
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", ())} == {
        "127.0.0.1"
    }
    assert "\nUSER 10001\n" in (ROOT / "Dockerfile").read_text()


def test_the_image_is_built_once_and_never_pulled(services):
    assert [name for name, service in services.items() if "build" in service] == ["bootstrap"]
    assert {each["pull_policy"] for each in services.values() if each["image"] == "workreg"} == {"never"}


@pytest.mark.slow
async def test_the_services_own_commands_and_settings_make_a_registry(services, tmp_path):
    ports = {number: free_port() for number in ("4222", "5432", "8222", "8422")}
    started = []

    def local(text, probe_port=0):
        for old, new in {
            "@postgres:": "@127.0.0.1:",
            "//nats:": "//127.0.0.1:",
            "0.0.0.0": "127.0.0.1",
        }.items():
            text = text.replace(old, new)
        head, *rest = text.split("127.0.0.1:")
        text = "127.0.0.1:".join(
            [head, *(f"{(ports | {'9422': probe_port})[each[:4]]}{each[4:]}" for each in rest)]
        )
        return text.replace("/secrets", f"{tmp_path}/secrets").replace('"/data', f'"{tmp_path}/data')

    def spawn(name, *command, probe_port=0):
        service = services[name]
        environment = {key: local(value, probe_port) for key, value in service.get("environment", {}).items()}
        arguments = [
            Path(sys.executable).with_name("workreg-server"),
            *map(local, command or service["command"]),
        ]
        started.append(
            subprocess.Popen(
                arguments, env=environment | {"HOME": str(tmp_path)}, preexec_fn=stop_with_parent()
            )
        )
        return started[-1]

    assert spawn("bootstrap").wait() == 0
    password = Path(local(services["postgres"]["environment"]["POSTGRES_PASSWORD_FILE"])).read_text()
    postgres = Postgres(tmp_path, ports["5432"], password, os.environ)
    (tmp_path / "nats.conf").write_text(
        local((ROOT / "deploy/nats.conf").read_text().replace('"secrets/auth', '"auth'))
    )
    (tmp_path / "auth.conf").write_text(local((tmp_path / "secrets/nats/auth.conf").read_text()))
    nats = programs.find(programs.NATS, os.environ)
    started.append(
        subprocess.Popen(
            [nats.path, "--config", tmp_path / "nats.conf"], stderr=subprocess.DEVNULL, **nats.popen_options()
        )
    )
    try:
        await postgres.start()
        assert spawn("migrate").wait() == 0
        probes = {role: free_port() for role in worker.ROLES}
        for role, port in probes.items():
            spawn(role, probe_port=port)
        assert spawn("admin", "org", "apply", str(ROOT / "examples/acme.toml")).wait() == 0
        assert spawn("admin", "issue", "acme", "--all", "--out", "/secrets/admin/profiles").wait() == 0
        for role, port in probes.items():
            check = [sys.executable, "-c", local(services[role]["healthcheck"]["test"][-1], port)]
            await eventually(
                lambda check=check: subprocess.run(check, env={}, capture_output=True).returncode == 0, 120
            )
        assert spawn("admin").wait() == 0

        folder = tmp_path / "secrets/admin/profiles"
        async with Client(folder / "alice.json") as alice, Client(folder / "bob.json") as bob:
            for client in (alice, bob):
                await client.declare("acme/api", declared_areas=["a.py"])
            assert (await eventually(alice.overlaps))[0].other.owner.id == "bob"
    finally:
        for process in reversed(started):
            process.terminate()
        for process in started:
            process.wait()
        postgres.child.stop()
