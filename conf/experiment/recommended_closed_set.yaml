title: The recommended model with every class known
description: >-
  The first columns withhold the edges, and show what the 500 validation labels are worth: the
  recommended model fits its weights to them, so it is also run without them, and beside models that
  train on them. In the next three graphs most edges join unlike classes; the seed picks one of
  their ten published splits. The last six columns train on one citation graph and classify another.
  srnc_cross_graph has other methods on those.
budget: >-
  No search. Logistic regression has C = 10 with no graph, and all else has its defaults. The
  recommended model was developed on the two pairs that end in ACMv9, with that graph's labels.
metrics: [micro_f1]
reference: Recommended
seeds: 3
blocks:
  - rows:
      - {method: Recommended, overrides: [model=recommended, shift=none, graph=knn]}
      - {method: "Recommended, no validation labels", overrides: [model=recommended, shift=no_validation, graph=knn]}
      - {method: "Recommended, trained on both", overrides: [model=recommended, shift=no_validation, &both shift.train_on_them=true, graph=knn]}
      - {method: "Logistic regression, trained on both", seeds: 1, deterministic: true, overrides: [model=sklearn, +model.estimator.C=10, shift=no_validation, *both]}
    columns:
      - {dataset: cora, variant: no graph}
      - {dataset: citeseer, variant: no graph}
      - {dataset: pubmed, variant: no graph}
  - overrides: [shift=none, "dataset.split_seed=${seed}"]
    seeds: 10
    rows:
      - &recommended {method: Recommended, overrides: [model=recommended]}
      - {method: Logistic regression, overrides: [model=logreg]}
      - {method: MLP, overrides: [model=mlp]}
      - {method: GCN, overrides: [model=gcn]}
    columns: [{dataset: actor}, {dataset: chameleon}, {dataset: wisconsin}]
  - overrides: [shift=cross_graph]
    rows: [*recommended]
    columns:
      - {dataset: acmv9, variant: to citationv1, overrides: [shift.target=citationv1]}
      - {dataset: acmv9, variant: to dblpv7, overrides: [shift.target=dblpv7]}
      - {dataset: citationv1, variant: to acmv9, overrides: [shift.target=acmv9]}
      - {dataset: citationv1, variant: to dblpv7, overrides: [shift.target=dblpv7]}
      - {dataset: dblpv7, variant: to acmv9, overrides: [shift.target=acmv9]}
      - {dataset: dblpv7, variant: to citationv1, overrides: [shift.target=citationv1]}
