title: Discovering unseen classes
description: >-
  Five of the 39 classes of arxiv_titles are known (cs.AI, cs.CL, cs.CV, cs.DB and cs.LG), with 20
  labels each. Both methods form 10 clusters, so five match no class. NMI and purity compare the
  clusters with the true classes of all papers of the other 34. The k-means runs share one DGI
  encoder.
note: >-
  The paper's DBLP subset is not public, and it prints titles but no scores. The titles here are from
  the arXiv data of Huang et al. (2023).
budget: No search. Both methods use their default settings, with the paper's 10 clusters.
metrics: [nmi, purity, micro_f1, unknown_recall]
reference: SRNC
overrides: [shift=open_set, model.num_clusters=10]
seeds: 3
rows:
  - {method: Constrained k-means (DGI), overrides: [model=constrained_kmeans, model.encoder_seed=0]}
  - {method: SRNC, overrides: [model=srnc, model._target_=srnc_exp.models.srnc.traced.TracedSRNC]}
columns:
  - dataset: arxiv_titles
    overrides:
      - >-
        shift.hidden=[cs.AR, cs.CC, cs.CE, cs.CG, cs.CR, cs.CY, cs.DC, cs.DL, cs.DM, cs.DS,
        cs.ET, cs.FL, cs.GR, cs.GT, cs.HC, cs.IR, cs.IT, cs.LO, cs.MA, cs.MM, cs.MS, cs.NA,
        cs.NE, cs.NI, cs.OH, cs.OS, cs.PF, cs.PL, cs.RO, cs.SC, cs.SD, cs.SE, cs.SI, cs.SY]
figures:
  - _target_: srnc_exp.report.figures.generic.groups
    name: groups
    title: The clusters of the papers called unknown
    caption: >-
      SRNC's classifier also calls some papers of matched clusters unknown, so it has more than five
      groups.
  - _target_: srnc_exp.report.figures.episodes.tsne_panels
    name: episodes
    method: SRNC
    title: Classifier and clusters across episodes
    caption: >-
      t-SNE of each network's embedding of the same 600 papers, marked by that network's prediction.
      In the lower row, each shape of grey mark is one unmatched cluster.
