title: GLAM's departures and open choices
description: >-
  Validation accuracy on boosted features, with one choice at a time changed from GLAM's defaults,
  at an affinity weight of 0.75.
budget: >-
  No search in any row. The defaults were chosen on these validation nodes with other seeds, which
  favours the first row.
metrics: [val_micro_f1]
reference: GLAM
overrides: [shift=none, graph=knn, features=boosted, model=glam, preset=none, model.affinity_weight=0.75]
seeds: 5
rows:
  - {method: GLAM}
  - {method: draws from unscaled logits, overrides: [model.draw_spread=null]}
  - {method: no warm-up, overrides: [model.warm_up=0]}
  - {method: input not standardised, overrides: [model.standardise=false]}
  - {method: symmetric degrees, overrides: [model.degrees=received]}
  - {method: self-loop 1, overrides: [model.self_loop=1.0]}
  - {method: incoming edges cropped, overrides: [model.crop=incoming]}
  - {method: outgoing edges cropped, overrides: [model.crop=outgoing]}
  - {method: temperature 1, overrides: [model.temperature=1.0]}
  - {method: unsquared norms, overrides: [model.squared_penalty=false]}
columns:
  - {dataset: cora, variant: boosted}
  - {dataset: citeseer, variant: boosted}
  - {dataset: acm, variant: boosted}
  - {dataset: dblp, variant: boosted}
