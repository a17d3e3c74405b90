# Several runs at a time, which share this machine's cores and GPUs.
_target_: srnc_exp.runs.launchers.base.LocalLauncher
workers: auto # the cores divided by `threads`; with threads=auto, one worker per core
workers_per_gpu: 4 # the most workers that share one GPU; lower it for graphs that fill its memory
