import gc
import weakref
from contextlib import nullcontext
from types import SimpleNamespace

from workreg_store.items import changes
from workreg_workers.pictures import Pictures


async def test_a_dropped_picture_is_freed_without_the_garbage_collector(monkeypatch):
    async def empty_log(_conn, readers):
        return [changes.Changes(changes.Position("", "", ""), True, {}, [], False, []) for _ in readers]

    monkeypatch.setattr(changes, "since", empty_log)
    pictures = Pictures(SimpleNamespace(connection=nullcontext), most_bytes=1)
    gc.disable()
    try:
        first = weakref.ref((await pictures.current("acme", "one")).index)
        assert first() is not None
        await pictures.current("acme", "two")
        assert first() is None
    finally:
        gc.enable()
