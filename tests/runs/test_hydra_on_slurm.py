import pytest

from tests.runs.bench import each_once
from tests.runs.test_slurm import cluster  # noqa: F401

pytestmark = pytest.mark.slurm


def test_hydras_own_slurm_launcher_packs_and_resumes(bench):
    assert bench.run("seed=0") == 0
    plug_in = ["hydra/launcher=submitit_slurm", "hydra.launcher.mem_gb=1"]
    assert bench.run("-m", "seed=range(5)", *plug_in, "launcher.runs_per_task=2") == 0
    assert bench.episodes() == each_once(range(5))
    assert len({record["hardware"]["slurm_job"] for record in bench.records()[1:]} - {None}) == 2
