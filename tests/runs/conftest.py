import pickle

import pytest

from srnc_exp.runs.job import Outcome, describe
from srnc_exp.runs.launchers.pool import Pool
from tests.runs.bench import ROOT, Bench


@pytest.fixture
def bench(tmp_path, monkeypatch):
    bench = Bench(tmp_path)
    monkeypatch.setenv("TINY_SIGNALS", str(bench.signals))
    monkeypatch.chdir(ROOT)
    yield bench
    bench.close()


@pytest.fixture
def no_workers(monkeypatch):
    """Jobs run in the test's process: a real worker spends seconds on importing torch."""

    def run(self, jobs):
        for job in jobs:
            try:
                yield pickle.loads(pickle.dumps(job))()
            except Exception as error:
                yield Outcome(job.name, *describe(error))

    monkeypatch.setattr(Pool, "run", run)
