import pytest

from tests.support import servers


@pytest.fixture
async def private_postgres(tmp_path):
    server = servers.LocalPostgres(tmp_path)
    await server.start()
    yield server
    server.stop()
