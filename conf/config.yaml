defaults:
  - _self_
  - dataset: digits
  - shift: open_set
  - features: raw
  # Left open, it is the model's hint, else `given` where the dataset has a graph, else `glam`.
  - graph: null
  - backbone: gcn
  - model: srnc
  - launcher: local
  - logger: wandb

shift: # beside the keys of the chosen shift
  label_noise: 0.0 # the share of the training labels that are changed to another class
  inductive: false # true: the model is fitted without the test nodes
  hints:
    added: {label_noise: 0.0, inductive: false}

seed: 0
out: outputs
data_dir: ${oc.env:SRNC_DATA_DIR,null}
cache_dir: ${oc.env:SRNC_CACHE_DIR,null} # null: the user's cache folder
device: auto
threads: auto
save_model: null # null: true for one run, false in a sweep
previous: null # an earlier run's folder: its groups keep their numbers, and its accepted labels hold
accepted: null # names for groups of that run, such as ['7=vouchers']; `srnc-exp accept` sets both
labels: null # a file of decisions on single rows of that run, with the columns node and label
metrics: null # a list of your own, by their files in metrics/; an experiment adds those that it lists
preset: auto # tuned settings: auto (these choices' own, if any), none, a name or a .yaml file
force: false # true: repeat runs that are finished
accept_old_code: false # true: keep finished runs whose code has changed since
run_skipped: false # true: also run the cells that an experiment lists as skipped
