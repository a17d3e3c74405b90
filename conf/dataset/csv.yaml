# Your own tables, as CSV, TSV, Parquet, JSON Lines or .xlsx. See docs/reference/csv-format.md.
_target_: srnc_exp.datasets.tables.source.Tables
nodes: null # the file with one row per node
edges: null # a file of links; without one, the graph is learned
graph: null # a GraphML, GML, GEXF or .mat file, in place of the two above
features: null # a JSON object from each node's id to a list of codes, or to a vector
sheet: null # of a workbook of nodes; null: the one that was open
header: true # false: the columns are called 1, 2 and so on, and the last is the label

# Columns of the node table. Left null, id, label, split and text are the columns of those names.
id: null # without one, the column that the edges refer to; else rows are numbered from 0
label: null # an empty cell means unlabelled
split: null # train, val, test or empty; without one, a stratified split is drawn
time: null # years or dates, for shift=temporal
text: null # one column, or several as [subject,body]
columns: null # the numeric features; null: every other column of numbers, but for ids and counters
categories: null # columns such as a country; null: those with a few short values that repeat
vectors: null # embeddings: a column of lists, or a .npy file with a row for each node
describe: null # text that is not learned from, and gives the key words of groups
ignore: null # columns to leave out
keep: null # columns to learn from, although they look like ids, counters or names
unlabelled: null # labels that mean no label; null: NA, -1 and the like; []: none

# Columns of the edge table. Left null: source and target, else the two that hold ids; and weight.
source: null
target: null
weight: null
directed: false

missing: null # in place of a missing number: a number, or mean; null: the training rows' median

# Left null, a file that needs one of these three is refused.
merge_labels: null # whether "Billing" and "billing." are one class
decimal: null # point or comma
day_first: null # whether 01/02/2024 is in February
encoding: utf-8-sig # UTF-8, with or without a byte-order mark

# The drawn split. Setting split_seed or labels_per_class draws one despite a split column.
val_share: 0.2
test_share: 0.2
split_seed: null
labels_per_class: null # the most training rows of a class
hints:
  files: [nodes, edges, graph, features]
  num_hidden: 0
  added:
    {categories: null, vectors: null, describe: null, unlabelled: null, graph: null, features: null,
     sheet: null, header: true, keep: null}
