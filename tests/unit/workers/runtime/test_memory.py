"""A worker knows how much memory it has, and what its items take of it."""

import gc
import tracemalloc

import psutil
import pytest

from tests.unit.rules.overlaps.test_comparison import hashed
from workreg import Area
from workreg_rules.items.area_index import AreaIndex, Holder
from workreg_rules.items.sizes import SLOT_BYTES, bytes_of
from workreg_workers.runtime import settings


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("0::/", {"memory.max": "805306368"}, 805),
        ("0::/a/b", {"a/memory.max": "500000000", "a/b/memory.max": "max"}, 500),
        ("5:cpu:/\n4:memory:/docker/x", {"memory/memory.limit_in_bytes": "600000000"}, 600),
        ("0::/", {"memory.max": "max"}, psutil.virtual_memory().total // 10**6),
    ],
)
def test_the_lowest_limit_counts(tmp_path, groups, files, expected):
    for name, text in {"../../../proc/self/cgroup": groups, **files}.items():
        (file := (tmp_path / "sys/fs/cgroup" / name).resolve()).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{text}\n")

    assert settings.memory_megabytes(tmp_path) == expected


@pytest.mark.parametrize("middle", ["", "d/" * 62, "\N{GRINNING FACE}" + "x" * 900 + "/"])
def test_no_path_takes_much_more_than_its_quota_counts(middle):
    holder, index = Holder.__new__(Holder), AreaIndex()
    tracemalloc.start()
    try:
        areas = [
            index._add(holder, area) for area in hashed([Area("path", f"{n}/{middle}f") for n in range(500)])
        ]
        gc.collect()
        used = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()

    assert used < 1.3 * sum(SLOT_BYTES + bytes_of(area) for area in areas)
