title: Mine
overrides: [shift=none, dataset.nodes=numbers.csv, graph=knn, model.epochs=10]
seeds: 2
rows:
  - {method: GCN, overrides: [model=gcn]}
columns:
  - {dataset: csv}
