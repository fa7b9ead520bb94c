import gc
import weakref
from contextlib import nullcontext
from types import SimpleNamespace

from workreg_store.items import changes
from workreg_workers.caches.live_items import LiveItemCache


async def test_a_dropped_copy_is_freed_without_the_garbage_collector(monkeypatch):
    async def empty_log(_conn, readers):
        return [changes.Changes(changes.Position("", "", ""), True, {}, [], False, []) for _ in readers]

    monkeypatch.setattr(changes, "since", empty_log)
    cache = LiveItemCache(SimpleNamespace(connection=nullcontext), most_bytes=1)
    gc.disable()
    try:
        first = weakref.ref((await cache.current("acme", "one")).index)
        assert first() is not None
        await cache.current("acme", "two")
        assert first() is None
    finally:
        gc.enable()
