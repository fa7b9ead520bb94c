import pytest


@pytest.fixture
def alice(org, new_user):
    return new_user(org, "alice")


@pytest.fixture
def clone(remote):
    return remote.clone("clone").branch("login")
