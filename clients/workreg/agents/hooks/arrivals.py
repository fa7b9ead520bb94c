"""When each host last ran a hook, kept as the time of an empty file. Hooks import this module."""

import os

from workreg_adapters import places


def _file(host: str) -> str:
    return os.path.join(places.state_folder(), f"last-hook-{host}")


def record(host: str) -> None:
    """Never raises, since the hook has more important work to do."""
    try:
        os.utime(_file(host))
    except OSError:
        try:
            os.makedirs(places.state_folder(), mode=0o700, exist_ok=True)
            os.close(os.open(_file(host), os.O_CREAT | os.O_WRONLY, 0o600))
        except OSError:
            return


def last(host: str) -> float | None:
    return os.path.getmtime(_file(host)) if os.path.exists(_file(host)) else None


def forget(host: str) -> None:
    """Call this when a host's hooks change, because earlier arrivals say nothing of the new ones."""
    if os.access(places.state_folder(), os.W_OK) and os.path.exists(_file(host)):
        os.unlink(_file(host))
