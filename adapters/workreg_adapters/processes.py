"""Ending a process that may not be our child."""

import signal
import time
from contextlib import suppress

import psutil


def end(process_id: int, how: signal.Signals, seconds: float) -> bool:
    """Sends the signal, and returns whether the process has ended within `seconds`.

    A zombie has ended. In a container with no init process it may never be reaped.
    """
    deadline = time.monotonic() + seconds
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(process_id)
        process.send_signal(how)
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.02)
    return True
