import asyncio
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import servers
from tests.support.org import MEMBERS, Org
from tests.support.stack import Stack

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def cases(name):
    return json.loads((ROOT / "tests/cases" / f"{name}.json").read_text())


def pytest_report_header():
    return f"servers: {servers.route()}"


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    server = servers.started(servers.postgres(tmp_path_factory.mktemp("postgres")))
    yield server
    server.stop()


@pytest.fixture(scope="session")
def shared_stack(tmp_path_factory, postgres):
    """Two workers of every role. Tests keep apart by organisation."""
    stack = servers.started(Stack(tmp_path_factory.mktemp("stack"), postgres))
    try:
        asyncio.run(stack.run("all", copies=2))
        yield stack
    finally:
        stack.stop()
    assert "request.failed" not in stack.log_text()
    assert "retrying" not in stack.log_text()


@pytest.fixture
async def own_stack(tmp_path, postgres):
    """No workers yet, for a test that chooses or breaks them."""
    stack = await Stack(tmp_path, postgres, local=True).start()
    yield stack
    stack.stop()


@pytest.fixture
async def new_org(shared_stack):
    created = []

    async def create(settings="", members=MEMBERS, *, on=None):
        created.append(await Org(on or shared_stack).create(settings, members))
        return created[-1]

    yield create
    for org in created:
        await org.close()


@pytest.fixture
async def org(new_org):
    return await new_org()
