"""From the launcher's settings to what `sbatch` is told, and the environment that it sees."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from hydra_plugins.hydra_submitit_launcher.config import SlurmQueueConf
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from srnc_exp.errors import UsageError, require

_RENAMED = {"name": "job_name", "timeout_min": "time", "tasks_per_node": "ntasks_per_node"}
_OF_A_JOB = ("SLURM_", "SLURMD_", "SRUN_", "SUBMITIT_", "CUDA_VISIBLE_DEVICES")
_OF_THE_CLUSTER = ("SLURM_CONF", "SLURM_CLUSTERS", "SLURM_JWT")
_ALWAYS_GIVEN = ("array", "output", "error", "open_mode", "signal", "wait")  # submitit needs these
# From the input variables in `man sbatch`: those that are not SBATCH_ and the flag in capitals.
_VARIABLES = {
    "time": ["SBATCH_TIMELIMIT"],
    "array": ["SBATCH_ARRAY_INX"],
    "mem": ["SBATCH_MEM_PER_NODE"],
    "bb": ["SBATCH_BURST_BUFFER"],
    "cpu_freq": ["SBATCH_CPU_FREQ_REQ"],
    "switches": ["SBATCH_REQ_SWITCH", "SBATCH_WAIT4SWITCH"],
    "verbose": ["SBATCH_DEBUG"],
    "clusters": ["SBATCH_CLUSTERS", "SLURM_CLUSTERS"],
    "hint": ["SBATCH_HINT", "SLURM_HINT"],
}
# Flags that ask for one thing. A variable for any of them would overrule or contradict the others.
_RIVALS = (
    {"mem", "mem_per_cpu", "mem_per_gpu"},
    {"requeue", "no_requeue"},
    {"cpus_per_task", "cpus_per_gpu"},
    {"gres", "gpus", "gpus_per_node", "gpus_per_task", "gpus_per_socket"},
)


def checked(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings that are set, held against the schema of Hydra's submitit launcher."""
    try:
        merged = OmegaConf.merge(OmegaConf.structured(SlurmQueueConf), settings)
    except OmegaConfBaseException as error:
        raise UsageError(f"launcher.{error.full_key}: {str(error).splitlines()[0]}") from None
    values: Any = OmegaConf.to_container(merged)
    require(
        values["nodes"] == values["tasks_per_node"] == 1,
        "A run uses one process. Leave out launcher.nodes and launcher.tasks_per_node.",
    )
    require(
        values["signal_delay_s"] < 60 * values["timeout_min"],
        "launcher.signal_delay_s must be shorter than launcher.timeout_min, or a task is requeued "
        "as soon as it starts.",
    )
    ours = ("_target_", "submitit_folder")
    return {key: value for key, value in values.items() if key not in ours and value is not None}


def flags(settings: dict[str, Any]) -> set[str]:
    return {key.replace("-", "_") for key in [*settings, *settings["additional_parameters"]]}


def parameters(settings: dict[str, Any]) -> dict[str, Any]:
    """The arguments of submitit's `SlurmExecutor.update_parameters`."""
    given = flags(settings)
    result = {_RENAMED.get(key, key): value for key, value in settings.items()}
    del result["max_num_timeout"]
    # Slurm refuses two ways of asking for one thing, so the launcher's defaults give way.
    gigabytes = result.pop("mem_gb", None)
    if gigabytes is not None and not given & {"mem_per_cpu", "mem_per_gpu"}:
        result["mem"] = f"{gigabytes}GB"
    if "cpus_per_gpu" in given:
        result.pop("cpus_per_task", None)
    if "cpus_per_task" in result:  # from Slurm 22.05, srun does not inherit it
        result["srun_args"] = [f"--cpus-per-task={result['cpus_per_task']}"]
    if "no_requeue" not in given:  # a cluster's default may be never to requeue
        result["additional_parameters"] = {"requeue": True, **result["additional_parameters"]}
    return result | {"wckey": None}  # submitit's own is refused where keys are enforced


def overruling(settings: dict[str, Any]) -> set[str]:
    """The variables by which a site's defaults would overrule the script for these settings."""
    given = flags(parameters(settings)) - {"wckey"} | flags(settings) | set(_ALWAYS_GIVEN)
    given = given.union(*(rivals for rivals in _RIVALS if rivals & given))
    return {name for flag in given for name in _VARIABLES.get(flag, [f"SBATCH_{flag.upper()}"])}


@contextmanager
def submitting(variables: Iterable[str] = ()) -> Iterator[None]:
    """Hide the `variables`, and the allocation that this process runs in.

    Slurm lets both overrule a job's script. submitit's `clean_env` would also hide SLURM_CONF and
    a user's defaults, such as SBATCH_ACCOUNT.
    """
    names = set(variables)
    if "SLURM_JOB_ID" in os.environ:
        names |= {
            name
            for name in os.environ
            if name.startswith(_OF_A_JOB) and not name.startswith(_OF_THE_CLUSTER)
        }
    hidden = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)
