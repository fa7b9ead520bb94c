"""How much memory this process may use."""

from contextlib import suppress
from pathlib import Path

import psutil

_LIMITS = {"": ("", "memory.max"), "memory": ("memory", "memory.limit_in_bytes")}


def megabytes(root: Path = Path("/")) -> int:
    """Returns the machine's memory, or less if a container or a supervisor has set a limit in a cgroup."""
    limits = [psutil.virtual_memory().total]
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controller, group = line.split(":", 2)
            if controller in _LIMITS:
                mount, file = _LIMITS[controller]
                own = Path(group.lstrip("/"))
                for folder in (own, *own.parents):
                    with suppress(OSError, ValueError):  # A group with no limit says `max`.
                        limits.append(int((root / "sys/fs/cgroup" / mount / folder / file).read_text()))
    return min(limits) // 10**6
