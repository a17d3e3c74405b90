import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from srnc_exp.runtime import Runtime, using
from srnc_exp.store.cache import cached


def doubled(values, folder, calls, **surroundings):
    def compute():
        calls.append(values)
        return 2 * np.array(values)

    with using(Runtime(cache_dir=folder, **surroundings)):
        return cached("double", np.array(values), compute).tolist()


def test_computes_once_per_content_and_thread_count(tmp_path):
    calls = []
    assert [doubled(v, tmp_path, calls) for v in ([1], [1], [2])] == [[2], [2], [4]]
    doubled([1], tmp_path, calls, threads=2)
    assert calls == [[1], [2], [1]]


def test_a_cut_entry_a_deleted_cache_and_an_unwritable_one_do_no_harm(tmp_path):
    calls = []
    doubled([1], tmp_path, calls)
    (entry,) = tmp_path.glob("derived/*")
    entry.write_bytes(entry.read_bytes()[:-3])
    assert doubled([1], tmp_path, calls) == [2]
    shutil.rmtree(entry.parent)
    assert doubled([1], tmp_path, calls) == [2]
    assert doubled([1], entry, calls) == [2]  # a file where the folder should be
    assert len(calls) == 4


def test_parallel_writers_leave_one_whole_entry(tmp_path):
    values = list(range(5000))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: doubled(values, tmp_path, []), range(8)))
    assert results == [[2 * value for value in values]] * 8
    assert len(list(tmp_path.glob("derived/*"))) == 1


def test_the_least_recently_used_entry_goes_first(tmp_path, monkeypatch):
    monkeypatch.setenv("SRNC_CACHE_GB", "0.00002")  # room for two entries of 8 kB
    calls = []
    for value, count in [
        (1, 1000),
        (2, 1000),
        (1, 1000),
        (3, 1000),
        (4, 9000),
        (1, 1000),
        (2, 1000),
    ]:
        doubled([value] * count, tmp_path, calls)
        assert sum(path.stat().st_size for path in tmp_path.glob("derived/*")) <= 20_000
        for path in tmp_path.glob("derived/*"):  # a minute passes
            os.utime(path, (0, path.stat().st_mtime - 60))
    assert [call[0] for call in calls] == [1, 2, 3, 4, 2]


def test_jobs_that_evict_each_others_entries_get_the_right_results(tmp_path, monkeypatch):
    monkeypatch.setenv("SRNC_CACHE_GB", "0.00001")
    inputs = [[number % 3] * 1000 for number in range(60)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda values: doubled(values, tmp_path, []), inputs))
    assert results == [[2 * value for value in values] for values in inputs]
