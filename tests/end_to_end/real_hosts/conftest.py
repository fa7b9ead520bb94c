"""These tests run the real agent hosts against a model that the test plays. All of them are slow."""

import uuid

import pytest

from tests.end_to_end.real_hosts import hosts
from tests.end_to_end.real_hosts.machine import Machine, Unavailable
from tests.end_to_end.real_hosts.person import Person
from tests.support import git
from workreg_workers.dev import programs

LINE = '    return f"{count} B"'  # This is the body of `format_bytes`.
UNITS = """\
def format_bytes(count):
    return f"{count} B"


def format_seconds(count):
    return f"{count} s"
"""


@pytest.fixture(scope="session")
def host_programs():
    for server in (programs.POSTGRES, programs.NATS):  # A machine has no network to fetch them from.
        programs.find(server, {})
    return hosts.install()


def _person(tmp_path_factory, host_programs):
    try:
        machine = Machine()
    except Unavailable as error:
        pytest.skip(str(error))
    return Person(tmp_path_factory.mktemp("person").resolve(), machine, host_programs)


@pytest.fixture
def newcomer(tmp_path_factory, host_programs):
    """A person who has the hosts and workreg's commands, and has set nothing up."""
    person = _person(tmp_path_factory, host_programs)
    yield person
    person.close()


@pytest.fixture(scope="session")
def _set_up_person(tmp_path_factory, host_programs):
    person = _person(tmp_path_factory, host_programs)
    try:
        person.run("workreg", "setup")
        yield person
    finally:
        person.close()


@pytest.fixture
def alice(_set_up_person):
    """A person with a registry and every host's hooks. Tests share her, and keep apart by repository."""
    yield _set_up_person
    _set_up_person.end_agents()
    assert "Traceback" not in _set_up_person.log()


@pytest.fixture
def project(tmp_path):
    """A clone with a remote and a name of its own, in which `units.py` has two functions."""
    clone = git.Remote(tmp_path.resolve() / "git").clone("project")
    clone.git("config", "workreg.repo", f"acme/{uuid.uuid4().hex[:8]}")
    (clone.path / "units.py").write_text(UNITS)
    clone.commit()
    clone.push()
    return clone
