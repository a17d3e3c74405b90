# A copy of each finished run for Weights & Biases, in OUT/wandb/.
_target_: srnc_exp.runs.loggers.WandbLogger
mode: offline # online needs `wandb login`, or WANDB_API_KEY
project: srnc-exp
entity: null
tags: []
