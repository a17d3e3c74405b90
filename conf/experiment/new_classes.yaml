title: Flagging new classes with no example of one
description: >-
  No training or validation label belongs to a new class, as with a user's own table. With every
  class known, any flag is a false alarm. In the other columns the seed hides 3 classes (1 on
  PubMed). Digits has no edges, so each model uses its default graph.
budget: No search for this table. Both models use their default settings.
metrics: [false_alarm_rate, unknown_recall, micro_f1]
overrides: [shift=open_set, shift.val_unknown=false, preset=none]
seeds: 3
rows:
  - {method: SRNC, overrides: [model=srnc]}
  - {method: Recommended, overrides: [model=recommended]}
columns:
  - {dataset: cora, variant: none new, overrides: [shift.num_hidden=0]}
  - {dataset: cora, variant: some new}
  - {dataset: citeseer, variant: none new, overrides: [shift.num_hidden=0]}
  - {dataset: citeseer, variant: some new}
  - {dataset: pubmed, variant: none new, overrides: [shift.num_hidden=0]}
  - {dataset: pubmed, variant: some new}
  - {dataset: digits, variant: none new, overrides: [shift.num_hidden=0]}
  - {dataset: digits, variant: some new}
