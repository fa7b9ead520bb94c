"""Telling an agent once that its work is not being checked, if the resident process cannot say so."""

import os
import time
import zlib

from workreg.agents.resident import link

# The resident process touches its socket every second, so one that is only busy is not taken for frozen.
_FROZEN_SECONDS = 5


def notice(error: OSError, event: dict[str, object]) -> str | None:
    """Returns `None` if the failure will pass, or if this session has been told of it."""
    if not event["advise"]:
        return None
    if isinstance(error, TimeoutError | BlockingIOError | ConnectionError):
        if (touched := link.last_sign_of_life()) is None or time.time() - touched < _FROZEN_SECONDS:
            return None
        cause, occasion = "its background process does not answer", touched
    else:
        cause, occasion = f"its background process cannot be reached or started ({error.strerror})", 0
    if not _is_first(f"{event['session']} {event['subagent']} {occasion}", at_start=event["kind"] == "start"):
        return None
    return (
        f"workreg: overlaps with other people's work are not being checked, as {cause}. "
        "The user can find out more with `workreg doctor`."
    )


def _is_first(key: str, *, at_start: bool) -> bool:
    """If no folder can be written, nothing can be remembered, and only the start of a session is told."""
    name = f"workreg-told-{os.getuid()}-{zlib.crc32(ascii(key).encode()):08x}"
    for folder in (os.environ.get("TMPDIR") or "/tmp", "/tmp"):
        try:
            os.close(os.open(os.path.join(folder, name), os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
            return True
        except FileExistsError:
            return False
        except OSError:
            continue
    return at_start
