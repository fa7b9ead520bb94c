import pytest

from tests.support.stack import Stack


@pytest.fixture
async def stack(tmp_path, private_postgres):
    """A registry on a Postgres of its own, for a test that restores the database."""
    stack = await Stack(tmp_path, private_postgres, local=True).start()
    await stack.run("all")
    yield stack
    stack.stop()
