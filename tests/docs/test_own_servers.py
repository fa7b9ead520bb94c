"""The deployment page's steps for an operator's own servers, run from a wheel."""

import os
import subprocess
from contextlib import ExitStack

import pytest

from tests.conftest import ROOT
from tests.support.manual import commands, output_of, page
from tests.support.ports import free_port
from tests.support.waiting import eventually
from workreg import Client
from workreg_workers.dev import programs
from workreg_workers.dev.children import stop_with_parent
from workreg_workers.dev.postgres import Postgres

pytestmark = pytest.mark.slow


async def test_the_steps_make_a_registry(new_user, installed, tmp_path):
    nats_port, postgres_port, secrets = free_port(), free_port(), tmp_path / "secrets"
    operator = new_user(WORKREG_HTTP_LISTEN=f"127.0.0.1:{free_port()}")
    operator.environment["PATH"] = f"{installed}:{operator.environment['PATH']}"
    *exports, migrate, run = (
        line.replace("HOST:4222", f"127.0.0.1:{nats_port}")
        .replace("@HOST/", f"@127.0.0.1:{postgres_port}/")
        .replace("FOLDER", str(secrets))
        for line in commands(page("deployment"), "workreg-server migrate")
    )

    def shell(*lines):
        return "bash", "-euc", "\n".join([*exports, *lines])

    output_of(operator, "workreg-server", "bootstrap", "--out", secrets, "--nats-data", tmp_path / "data")
    (secrets / "nats/nats.conf").write_text(
        f'listen: "127.0.0.1:{nats_port}"\njetstream: {{store_dir: "{tmp_path}/data"}}\ninclude "auth.conf"\n'
    )
    postgres = Postgres(tmp_path, postgres_port, (secrets / "postgres/password").read_text(), os.environ)
    nats = programs.find(programs.NATS, os.environ)
    with ExitStack() as stack:

        def start(command, **options):
            stack.callback(stack.enter_context(subprocess.Popen(command, **options)).terminate)

        start([nats.path, "--config", secrets / "nats/nats.conf"], **nats.popen_options())
        stack.callback(postgres.child.stop)
        await postgres.start()
        output_of(operator, *shell(migrate))
        start(shell(f"exec {run}"), env=operator.environment, preexec_fn=stop_with_parent())
        output_of(
            operator,
            *shell(
                f"workreg-server org apply '{ROOT}/examples/acme.toml'",
                f"export WORKREG_NATS_AUTHORITY='{secrets}/admin/authority.json'",
                "workreg-server issue acme --all --out profiles",
            ),
        )
        status = shell("workreg-server status")
        await eventually(lambda: subprocess.run(status, env=operator.environment).returncode == 0, 120)

        folder = operator.home / "profiles"
        async with Client(folder / "alice.json") as alice, Client(folder / "bob.json") as bob:
            for client in (alice, bob):
                await client.declare("acme/api", declared_areas=["a.py"])
            assert (await eventually(alice.overlaps))[0].other.owner.id == "bob"
