"""Ports for the servers that tests start."""

import os
import random
from itertools import count

from workreg_workers.dev.children import choose_port

# The kernel gives ports from 32768 up to outgoing connections, and could take one before its server starts.
_FIRST, _FOR_A_PROCESS, _PROCESSES = 20_000, 1_000, 12
_numbers = count(random.SystemRandom().randrange(_FOR_A_PROCESS))


def free_port():
    """Each process of a parallel run goes round a range of its own."""
    process = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % _PROCESSES
    for _ in range(_FOR_A_PROCESS):
        port = _FIRST + process * _FOR_A_PROCESS + next(_numbers) % _FOR_A_PROCESS
        if choose_port(port) == port:
            return port
    raise OSError("every port for tests is in use")
