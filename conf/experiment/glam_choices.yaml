title: Choices that the GLAM paper leaves open
description: >-
  Validation accuracy, with one choice at a time changed from GLAM's preset.
budget: >-
  GLAM had 100 TPE trials in each column and GCN 500, on the same validation nodes with other seeds.
  The other rows are not tuned again, which favours those two. The last two rows are GLAM with the
  GCN's preset.
metrics: [val_micro_f1]
reference: GLAM
overrides: [shift=none, graph=knn, model=glam]
seeds: [100, 101, 102]
rows:
  - {method: GLAM}
  - {method: no crop, overrides: [model.crop=none]}
  - {method: incoming edges cropped, overrides: [model.crop=incoming]}
  - {method: affinity rate 0.01, overrides: [model.affinity_learning_rate=0.01]}
  - {method: warm-up 200, overrides: [model.warm_up=200]}
  - {method: temperature 1, overrides: [model.temperature=1.0]}
  - {method: 16 graphs at test, overrides: [model.test_samples=16]}
  - {method: self-loop 0.2, overrides: [model.self_loop=0.2]}
  - {method: self-loop 3, overrides: [model.self_loop=3.0]}
  - {method: TF-IDF, overrides: [features.scaling=tfidf]}
  - {method: no TF-IDF, overrides: [features.scaling=auto]}
  - {method: edge dropout 0.5, overrides: [model.edge_dropout=0.5]}
  - {method: unsquared norms, overrides: [model.squared_penalty=false]}
  - {method: GCN, overrides: [model=gcn]}
  - method: GCN's settings, affinity weight 0
    overrides:
      - &preset "preset='gcn-${choices.dataset}-none-knn-${choices.features}'"
      - &hidden "model.hidden=${backbone.hidden}"
      - &dropout "model.dropout=${backbone.dropout}"
      - &input_dropout "model.input_dropout=${backbone.input_dropout}"
      - &rate model.affinity_learning_rate=0.01
      - model.affinity_weight=0.0
  - method: GCN's settings, affinity weight 0.3
    overrides: [*preset, *hidden, *dropout, *input_dropout, *rate, model.affinity_weight=0.3]
columns:
  - {dataset: cora, variant: raw, overrides: [features=raw]}
  - {dataset: citeseer, variant: raw, overrides: [features=raw]}
  - {dataset: acm, variant: raw, overrides: [features=raw]}
  - {dataset: dblp, variant: raw, overrides: [features=raw]}
  - {dataset: cora, variant: boosted, overrides: [features=boosted]}
  - {dataset: citeseer, variant: boosted, overrides: [features=boosted]}
  - {dataset: acm, variant: boosted, overrides: [features=boosted]}
  - {dataset: dblp, variant: boosted, overrides: [features=boosted]}
