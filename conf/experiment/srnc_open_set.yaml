title: Open-set classification
description: >-
  3 classes of Cora and CiteSeer and 1 of PubMed have no training labels, and count as unknown in
  validation and test. The seeds cover every choice of hidden classes once (35, 20 and 3), on
  Planetoid's public split; the paper averages 10 draws that it does not name. The IID rows get
  training labels for unknown. The seeds of a DGI row share one encoder.
budget: >-
  The baselines' searches started from their defaults. SRNC's defaults serve every shift, and came
  from about 150 variants, which were scored on these datasets' test nodes with other seeds. That
  favours SRNC and its two ablations. Validation picks every method's epoch, and its threshold,
  round or episode; DOC's thresholds follow its own rule.
published: {paper: srnc, table: "2"}
metrics: [micro_f1, macro_f1]
reference: SRNC
overrides: [shift=open_set]
blocks:
  - rows:
      - {method: DGI-IID, overrides: [model=dgi, backbone.encoder_seed=0, shift.oracle=true]}
      - method: DGI-THS
        overrides: [model=ths, backbone=dgi, backbone.encoder_seed=0]
        oracle: DGI-IID
      - method: DGI-DOC
        overrides: [model=doc, backbone=dgi, backbone.encoder_seed=0]
        oracle: DGI-IID
      - {method: GCN-IID, overrides: [model=gcn, shift.oracle=true]}
      - {method: GCN-THS, overrides: [model=ths], oracle: GCN-IID}
      - {method: GCN-DOC, overrides: [model=doc], oracle: GCN-IID}
      - {method: GCN-PGL, overrides: [model=pgl], oracle: GCN-IID}
      - {method: OpenWGL, overrides: [model=openwgl], oracle: GCN-IID}
      - {method: SRNC w.o Φ, overrides: [model=srnc_no_cluster], oracle: GCN-IID}
      - {method: SRNC Ep.1, overrides: [model=srnc_ep1], oracle: GCN-IID}
      - {method: SRNC, overrides: [model=srnc], oracle: GCN-IID}
    columns:
      - {dataset: cora, seeds: 35}
      - {dataset: citeseer, seeds: 20}
      - {dataset: pubmed, seeds: 3}
  - rows:
      - method: SRNC, paper's settings
        overrides: [model=srnc, preset=srnc_paper]
        oracle: GCN-IID
        note: >-
          The paper's cluster network, schedule, decay and teacher, with the collapse term of DMoN, which it
          follows. It takes several times as long, so it has only the first few choices of hidden
          classes, and its mean is not over the same ones as those of the rows above.
      - method: SRNC, paper's settings, no collapse term
        overrides: [model=srnc, preset=srnc_paper, model.clusterer.collapse_weight=0]
        oracle: GCN-IID
        note: Equation 7 as it is printed, on the seeds of the row above.
    columns:
      - {dataset: cora, seeds: 5}
      - {dataset: citeseer, seeds: 4}
      - {dataset: pubmed, seeds: 3}
