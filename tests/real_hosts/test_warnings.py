"""What each real host's model is sent when its work overlaps with other work."""

import pytest

from tests.real_hosts import hosts

pytestmark = pytest.mark.slow

LINE = '    return f"{count} B"'


@pytest.mark.parametrize("host", hosts.ALL[:3], ids=lambda host: host.name)
def test_two_agents_that_edit_one_function_are_both_warned(alice, project, host):
    first, second = (alice.start(host, project.worktree(name)) for name in ("si-units", "padding"))

    for agent, new in ((first, "    return si(count)"), (second, "    return pad(count)")):
        agent.read("units.py")
        agent.edit("units.py", LINE, new)

    assert "si-units" in second.hears("format_bytes")
    assert "padding" in first.hears("format_bytes")
    assert "format_seconds" not in first.heard + second.heard
    first.finish()
