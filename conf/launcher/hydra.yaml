# Any Hydra launcher plug-in. hydra/launcher=NAME chooses this option and fills in its last two keys.
_target_: srnc_exp.runs.launchers.hydra.HydraLauncher
runs_per_task: 20 # on a cluster, a Hydra job pays for its imports once; use 1 for long runs
max_tasks: 1000
overrides: []
config_dirs: []
