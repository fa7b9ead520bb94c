"""The Python API, flags, subjects and routes that a release's manual shows still stand. More may be added."""

import sys
from pathlib import Path

import pytest

from tests.compatibility import public_names

SNAPSHOTS = Path(__file__).with_name("snapshots")


@pytest.fixture(params=sorted(SNAPSHOTS.glob("*.txt")), ids=lambda file: file.stem)
def snapshot(request):
    return set(request.param.read_text().splitlines())


@pytest.fixture(scope="module")
def today():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gc.freeze", lambda: None)  # An entry point freezes the garbage collector's heap.
        patch.setattr("sys.argv", ["command"])
        return public_names.facts()


def test_nothing_that_was_released_is_gone(snapshot, today):
    assert {fact.split()[0] for fact in snapshot} >= {"python", "takes", "field", "flag", "subject", "route"}
    assert sorted(fact for fact in snapshot - today if not fact.startswith("requires ")) == []


def test_nothing_that_was_released_requires_a_new_argument_or_field(snapshot, today):
    new = (fact.split() for fact in today - snapshot if fact.startswith("requires "))

    assert sorted((name, argument) for _, name, argument in new if f"takes {name}" in snapshot) == []


@pytest.mark.slow
async def test_the_snapshot_is_that_of_the_release(released, new_user):
    done = await new_user(release=released).run(
        public_names.__file__, released.folder, program=sys.executable
    )

    assert done.out == (SNAPSHOTS / f"{released.commit}.txt").read_text()
