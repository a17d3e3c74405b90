title: Where the weight on edges goes
description: >-
  Homophily is the share of the kNN graph's edges that stay within a class. Weighted homophily is the
  same share of the first layer's attention or, for GCN and GLAM, of its normalised edge weights. The
  bad-neighbour ratio takes the nodes with a neighbour of another class, and counts those that give
  other classes more weight than their own. Guessed: boosted features, self-loops left out, and
  k = 10 in the kNN row.
budget: >-
  GCN had 100 TPE trials on each dataset's boosted features (50 on PubMed), and GAT and SuperGAT 10
  (none on PubMed), all from their raw winners. Those searches chose k. GLAM keeps GCN's settings and
  graph, and had 60 more trials (30 on PubMed) for those that it adds, such as its affinity weight.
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
  - {method: GLAM, overrides: [model=glam_paper]}
columns: [{dataset: cora}, {dataset: citeseer}, {dataset: pubmed}, {dataset: acm}, {dataset: dblp}]
