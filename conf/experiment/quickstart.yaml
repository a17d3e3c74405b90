title: Quickstart
description: >-
  Handwritten digits with 3 of the 10 classes hidden from training. The images come with no graph,
  so GLAM learns one. The seed picks the hidden classes.
budget: No search. Both methods use their default settings.
metrics: [micro_f1, macro_f1, unknown_recall]
reference: SRNC
overrides: [shift=open_set, shift.num_hidden=3, graph=glam]
seeds: 3
rows:
  - {method: GCN-THS, overrides: [model=ths]}
  - {method: SRNC, overrides: [model=srnc]}
columns:
  - {dataset: digits}
