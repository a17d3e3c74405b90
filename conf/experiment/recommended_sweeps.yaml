title: Flags as the data changes in small steps
description: >-
  Each run makes a user's table from a benchmark, as in the hard cases, and one thing changes from
  column to column. On PubMed, one class of three is new, and the labels lean more and more towards
  old papers (shift.bias). On Cora, two classes of seven are new, a fifth of the others is labelled,
  and the table grows. On the digits, one class is new, and its share grows.
budget: >-
  No search. The limits of the checks were set on seeds 100 and 101 of these sweeps, and tightened once
  after a first look at the PubMed columns and at the hard cases.
metrics: [unknown_recall, false_alarm_rate]
overrides: [shift=desk, preset=none]
seeds: 5
blocks:
  - overrides: [shift.known_share=0.67, shift.labelled=oldest]
    rows: &rows [{method: Recommended, overrides: [model=recommended]}]
    columns:
      - {dataset: pubmed, variant: "0", overrides: [shift.bias=0]}
      - {dataset: pubmed, variant: "0.1", overrides: [shift.bias=0.1]}
      - {dataset: pubmed, variant: "0.2", overrides: [shift.bias=0.2]}
      - {dataset: pubmed, variant: "0.25", overrides: [shift.bias=0.25]}
      - {dataset: pubmed, variant: "0.3", overrides: [shift.bias=0.3]}
      - {dataset: pubmed, variant: "0.35", overrides: [shift.bias=0.35]}
      - {dataset: pubmed, variant: "0.4", overrides: [shift.bias=0.4]}
      - {dataset: pubmed, variant: "0.45", overrides: [shift.bias=0.45]}
      - {dataset: pubmed, variant: "0.5", overrides: [shift.bias=0.5]}
      - {dataset: pubmed, variant: "0.6", overrides: [shift.bias=0.6]}
      - {dataset: pubmed, variant: "0.8", overrides: [shift.bias=0.8]}
      - {dataset: pubmed, variant: "1", overrides: [shift.bias=1]}
  - overrides: [shift.label_share=0.2]
    rows: *rows
    columns:
      - {dataset: cora, variant: "100", overrides: [shift.rows=100]}
      - {dataset: cora, variant: "140", overrides: [shift.rows=140]}
      - {dataset: cora, variant: "200", overrides: [shift.rows=200]}
      - {dataset: cora, variant: "280", overrides: [shift.rows=280]}
      - {dataset: cora, variant: "400", overrides: [shift.rows=400]}
      - {dataset: cora, variant: "560", overrides: [shift.rows=560]}
      - {dataset: cora, variant: "800", overrides: [shift.rows=800]}
      - {dataset: cora, variant: "1100", overrides: [shift.rows=1100]}
      - {dataset: cora, variant: "1600", overrides: [shift.rows=1600]}
      - {dataset: cora, variant: "2300", overrides: [shift.rows=2300]}
  - overrides: [shift.known_share=0.9]
    rows: *rows
    columns:
      - {dataset: digits, variant: "0.005", overrides: [shift.new_share=0.005]}
      - {dataset: digits, variant: "0.007", overrides: [shift.new_share=0.007]}
      - {dataset: digits, variant: "0.01", overrides: [shift.new_share=0.01]}
      - {dataset: digits, variant: "0.014", overrides: [shift.new_share=0.014]}
      - {dataset: digits, variant: "0.02", overrides: [shift.new_share=0.02]}
      - {dataset: digits, variant: "0.028", overrides: [shift.new_share=0.028]}
      - {dataset: digits, variant: "0.04", overrides: [shift.new_share=0.04]}
      - {dataset: digits, variant: "0.056", overrides: [shift.new_share=0.056]}
      - {dataset: digits, variant: "0.08", overrides: [shift.new_share=0.08]}
      - {dataset: digits, variant: "0.11", overrides: [shift.new_share=0.11]}
figures:
  - &lines
    _target_: srnc_exp.report.figures.generic.lines
    name: recall
    title: New rows that are flagged
    xlabel: {pubmed: Label bias, cora: Rows, digits: New rows for each known one}
  - {<<: *lines, name: false_alarms, title: Known rows that are flagged, metric: false_alarm_rate}
