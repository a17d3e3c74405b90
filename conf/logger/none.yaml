# Only the run folder.
_target_: srnc_exp.runs.loggers.base.Logger
