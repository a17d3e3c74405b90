# A copy of each run for Weights & Biases, in OUT/wandb/.
_target_: srnc_exp.runs.loggers.base.WandbLogger
mode: ${oc.env:WANDB_MODE,offline} # online needs `wandb login`, or WANDB_API_KEY
project: ${oc.env:WANDB_PROJECT,srnc-exp}
entity: ${oc.env:WANDB_ENTITY,null}
tags: []
timeout_s: 60 # how long W&B may take to open a run, and to finish one
