# One run at a time, on all of this machine's cores.
_target_: srnc_exp.runs.launchers.base.LocalLauncher
