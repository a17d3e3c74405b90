title: Hard cases for flagging new classes
description: >-
  Each run makes a user's table from at most 5,000 rows of a benchmark: a quarter of the classes are
  new, a tenth of each other class is labelled, and all unlabelled rows are scored. In "shortest",
  "oldest" and "thin" nothing is new, and those rows are the labelled ones, or three classes have
  five labels each. "Inseparable" hides two classes of five and labels 50 rows of each other.
  "Copies" scores 150 copies of a training row, "named" the rows of a class with three labels, and
  "rare" has one new class with 1% of the rows. "Bound" sets model.false_discoveries=0.1. A flagged
  row of a known class counts as wrong, and a class is found if it makes up half of a group.
note: >-
  SRNC and logistic regression set a quarter of the labels aside to place their cut. That of
  logistic regression is at 5% false alarms. The row that never flags trains on all labels.
budget: >-
  No search. Logistic regression has C = 10. The recommended model and SRNC were developed on seeds from 99
  up of these datasets, scored against their true classes.
metrics: [unknown_recall, false_alarm_rate, false_discovery_rate, known_accuracy, num_found]
reference: Recommended
overrides: [shift=desk, preset=none]
blocks:
  - rows:
      - &recommended {method: Recommended, overrides: [model=recommended]}
      - {method: Logistic regression, overrides: [model=sklearn, &c +model.estimator.C=10, &val shift.val_share=0.25]}
      - {method: "Logistic regression, never flags", only: [banking, clinc], overrides: [model=sklearn, *c]}
      - {method: SRNC, overrides: [model=srnc, *val]}
    columns:
      - {dataset: banking, variant: desk, seeds: 10}
      - {dataset: clinc, variant: desk, seeds: 3}
      - {dataset: banking, variant: shortest, seeds: 3, overrides: [&none shift.known_share=1, shift.labelled=shortest]}
      - {dataset: arxiv_titles, variant: oldest, seeds: 3, overrides: [*none, shift.labelled=oldest]}
      - {dataset: pubmed, variant: oldest, seeds: 3, overrides: [*none, shift.labelled=oldest]}
      - {dataset: citeseer, variant: thin, seeds: 3, overrides: &thin [*none, shift.thin_classes=3, shift.thin_labels=5, shift.label_share=0.2]}
      - {dataset: digits, variant: thin, seeds: 3, overrides: *thin}
      - {dataset: actor, variant: inseparable, seeds: 3, overrides: [shift.known_share=0.67, shift.labels_per_class=50]}
      - {dataset: banking, variant: copies, seeds: 3, overrides: [shift.rows=2500, shift.copies=150, shift.scored=copies]}
      - {dataset: digits, variant: named, seeds: 3, overrides: [shift.thin_classes=1, shift.scored=thin]}
      - {dataset: digits, variant: rare, seeds: 6, overrides: [shift.known_share=0.9, shift.new_share=0.01]}
  - overrides: [model.false_discoveries=0.1, shift.label_share=0.3, shift.val_share=0.6]
    rows: [*recommended]
    columns:
      - {dataset: cora, variant: bound, seeds: 20}
