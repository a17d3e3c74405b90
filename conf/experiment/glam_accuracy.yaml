title: Classification with no graph
description: >-
  Test accuracy with 20 labels a class. The datasets' own edges are withheld, and every method that
  needs a graph starts from the cosine kNN graph.
budget: >-
  GCN had 500 TPE trials in each column (200 on PubMed). GLAM had 180 on boosted features and 120 on
  raw ones (50 on PubMed), and started from defaults that came from about 300 more trials on the
  validation nodes of Cora, CiteSeer, ACM and DBLP. Both were raced over three seeds, and those
  budgets favour them over the other rows. The paper gave GLAM 2,000. MLP and ManiReg had 20 in each
  column, and SemiEmb too (10 on PubMed). GAT and SuperGAT had 10, and 6 on PubMed. On raw Cora,
  GAT's winner lost 4 points of validation on other seeds, so a race of 20 trials replaced that
  search. On raw DBLP, ManiReg had 100 more trials and GAT a race of 40 more, because both were far
  under their published figures. Trials use seeds that no table does. Each run of LogReg picks its C, and of LP its α, on
  validation. IDGL had 6 trials from its authors' settings, with no cut of small similarities, and
  none on boosted PubMed. LDS had none, and has the first of its authors' 16 settings.
published: {paper: glam, table: "1"}
metrics: [micro_f1]
reference: GLAM
overrides: [shift=none]
seeds: 5
rows:
  - {method: LogReg, overrides: [model=logreg], seeds: 1, deterministic: true}
  - {method: MLP, overrides: [model=mlp]}
  - {method: LP, overrides: [model=label_propagation, graph=knn], seeds: 1, deterministic: true}
  - {method: ManiReg, overrides: [model=manireg, graph=knn], seeds: 1, deterministic: true}
  - {method: SemiEmb, overrides: [model=semiemb, graph=knn]}
  - {method: GCN, overrides: [model=gcn, graph=knn]}
  - {method: GAT, overrides: [model=gat, graph=knn]}
  - {method: SuperGAT, overrides: [model=supergat, graph=knn]}
  - {method: LDS, overrides: [model=lds, graph=knn]}
  - {method: IDGL, overrides: [model=idgl, graph=knn]}
  - {method: GLAM, overrides: [model=glam, graph=knn]}
columns:
  - {dataset: cora, variant: raw, overrides: [features=raw]}
  - {dataset: citeseer, variant: raw, overrides: [features=raw]}
  - {dataset: pubmed, variant: raw, overrides: [features=raw]}
  - {dataset: acm, variant: raw, overrides: [features=raw], note: &drawn "Our own split: the paper does not publish the one it drew."}
  - {dataset: dblp, variant: raw, overrides: [features=raw], note: *drawn}
  - {dataset: cora, variant: boosted, overrides: [features=boosted]}
  - {dataset: citeseer, variant: boosted, overrides: [features=boosted]}
  - {dataset: pubmed, variant: boosted, overrides: [features=boosted]}
  - {dataset: acm, variant: boosted, overrides: [features=boosted], note: *drawn}
  - {dataset: dblp, variant: boosted, overrides: [features=boosted], note: *drawn}
skipped:
  - {method: LDS, dataset: pubmed, note: "About 2.3 GB and, scaled by nodes² from the small graphs, 2.6 CPU-hours a run."}
