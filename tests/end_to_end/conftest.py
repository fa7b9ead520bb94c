import pytest


@pytest.fixture
def alice(org, new_user):
    return new_user(org, "alice")


@pytest.fixture
def project(remote):
    """A clone whose default branch has `units.py`, with two functions."""
    clone = remote.clone("project")
    (clone.path / "units.py").write_text(
        "def format_bytes(count):\n    return 'bytes'\n\n\ndef format_seconds(count):\n    return 'seconds'\n"
    )
    clone.commit()
    clone.push()
    return clone
