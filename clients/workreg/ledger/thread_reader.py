"""Reading a ledger's thread in few calls, however long it has grown.

GitHub gives 100 comments a call. So the thread is read from its end, and the comments before the
newest 100 come from a copy on disk, which is renewed every hour.
"""

import hashlib
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from workreg_adapters import places
from workreg_adapters.github.discussions import Comment, Discussions, Thread
from workreg_adapters.private_files import write_private

_COPY_SECONDS = 3_600


def read_thread(
    github: Discussions, thread: Thread, since: datetime | None = None
) -> tuple[list[Comment], bool]:
    """Returns the comments, oldest first, and whether they are all there.

    With `since`, and no copy to take them from, it stops at comments that are older than that.
    """
    file = Path(places.state_folder(), "ledgers", hashlib.sha256(thread.url.encode()).hexdigest()[:16])
    copy = _load(file)
    places_in_copy = {comment.url: place for place, comment in enumerate(copy)}
    comments: list[Comment] = []
    for number, (page, has_older) in enumerate(github.comments_from_the_end(thread.id)):
        comments = page + comments
        if not has_older:
            if number:
                with suppress(OSError):
                    write_private(file, msgspec.json.encode(comments).decode())
        elif page and page[0].url in places_in_copy:
            return copy[: places_in_copy[page[0].url]] + comments, True
        elif page and since and not copy and page[0].created_at < since:
            return comments, False
    return comments, True


def _load(file: Path) -> list[Comment]:
    with suppress(OSError, msgspec.DecodeError):
        if 0 <= time.time() - file.stat().st_mtime < _COPY_SECONDS:
            return msgspec.json.decode(file.read_bytes(), type=list[Comment])
    return []
