title: Text corpora and further baselines
description: >-
  Test accuracy with no given graph. The corpora are TF-IDF weighted, with labels on 5% of the
  training documents (10% for Ohsumed). IDGL uses its anchor variant on them.
budget: >-
  On the corpora, GLAM has its defaults, under which each run picks one of two affinity weights on
  validation. MLP and SemiEmb had 10 TPE trials in each of those columns. On ACM and CiteSeer, GLAM
  has its settings of Table 1, and those two had 20 trials. CL-MLP and ICT-MLP had 10 on MR, ACM and
  CiteSeer, and IDGL had 6 on the last two. Every other cell is untuned. GAM's GCN has 64 hidden units, as GLAM's has by default.
published: {paper: glam, table: "7"}
metrics: [micro_f1]
reference: GLAM
overrides: [shift=none]
seeds: 5
rows:
  - {method: MLP, overrides: [model=mlp]}
  - {method: SemiEmb, overrides: [model=semiemb, graph=knn]}
  - {method: CL-MLP, overrides: [model=curriculum]}
  - {method: ICT-MLP, overrides: [model=ict]}
  - {method: G3NN, overrides: [model=g3nn, graph=knn]}
  - {method: BGCN, overrides: [model=bgcn, graph=knn]}
  - {method: LDS, overrides: [model=lds, graph=knn]}
  - {method: IDGL, overrides: [model=idgl, graph=knn]}
  - {method: GCN + GAM, overrides: [model=gam, graph=knn, backbone.hidden=64]}
  - {method: GCN + GAM*, overrides: [model=gam_star, graph=knn, backbone.hidden=64]}
  - {method: GLAM, overrides: [model=glam, graph=knn]}
columns:
  - {dataset: 20ng, variant: raw, seeds: 3, overrides: [features=raw], note: &guessed "Guessed protocol: the paper gives no label budget."}
  - {dataset: mr, variant: raw, seeds: 3, overrides: [features=raw], note: *guessed}
  - {dataset: ohsumed, variant: raw, seeds: 3, overrides: [features=raw], note: *guessed}
  - {dataset: acm, variant: raw, overrides: [features=raw], note: &drawn "Our own split: the paper does not publish the one it drew."}
  - {dataset: citeseer, variant: raw, overrides: [features=raw]}
  - {dataset: 20ng, variant: boosted, seeds: 3, overrides: [features=boosted], note: *guessed}
  - {dataset: mr, variant: boosted, seeds: 3, overrides: [features=boosted], note: *guessed}
  - {dataset: ohsumed, variant: boosted, seeds: 3, overrides: [features=boosted], note: *guessed}
  - {dataset: acm, variant: boosted, overrides: [features=boosted], note: *drawn}
  - {dataset: citeseer, variant: boosted, overrides: [features=boosted]}
skipped:
  - {method: IDGL, dataset: 20ng, note: "About 2.1 GB and 20 CPU-minutes a run: an epoch takes 3.1 times as long as on Ohsumed."}
  - {method: LDS, dataset: 20ng, note: "About 2.1 GB and, scaled by nodes² from the small graphs, 2.4 CPU-hours a run."}
  - {method: LDS, dataset: mr, note: "Scaled by nodes² from the small graphs, about 45 CPU-minutes a run."}
  - {method: LDS, dataset: ohsumed, note: "Scaled by nodes² from the small graphs, 22 CPU-minutes a run, and more for its longer texts."}
