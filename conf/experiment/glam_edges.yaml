title: Where the weight on edges goes
description: >-
  Homophily is the share of the kNN graph's edges that stay within a class. Weighted homophily is the
  same share of the first layer's attention or, for GCN and GLAM, of its normalised edge weights. The
  bad-neighbour ratio takes the nodes with a neighbour of another class, and counts those that give
  other classes more weight than their own. Guessed: boosted features, self-loops left out, and
  k = 10 in the kNN row.
budget: >-
  GCN and GLAM have their settings of Table 1, from 500 and 180 TPE trials on a dataset (200 and 50
  on PubMed). GAT and SuperGAT had 10 from their raw winners, or 6 from their defaults on PubMed. Each search chose
  its own k, so the rows may start from different graphs.
published: [{paper: glam, table: "2"}, {paper: glam, table: "4"}]
metrics: [weighted_homophily, bad_neighbour_ratio, homophily, affinity_weight]
reference: GLAM
overrides: [shift=none, graph=knn, features=boosted]
seeds: 5
rows:
  - {method: kNN, overrides: [model=label_propagation, preset=none, model.alpha=0.9], seeds: 1, deterministic: true}
  - {method: GCN, overrides: [model=gcn]}
  - {method: GAT, overrides: [model=gat]}
  - {method: SuperGAT, overrides: [model=supergat]}
  - {method: GLAM, overrides: [model=glam]}
columns: [{dataset: cora}, {dataset: citeseer}, {dataset: pubmed}, {dataset: acm}, {dataset: dblp}]
