import gc
import weakref

from workreg_store import changes
from workreg_workers.batching import Batches
from workreg_workers.pictures import Pictures


async def test_a_dropped_picture_is_freed_without_the_garbage_collector():
    async def empty_log(readers):
        return [changes.Changes(changes.Position("", "", ""), True, {}, [], False, []) for _ in readers]

    pictures = Pictures(db=None, most_bytes=1)
    pictures._log = Batches(empty_log)
    gc.disable()
    try:
        first = weakref.ref((await pictures.current("acme", "one")).index)
        assert first() is not None
        await pictures.current("acme", "two")
        assert first() is None
    finally:
        gc.enable()
