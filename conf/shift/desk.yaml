# A benchmark made to look like a user's table. The seed draws the rows, classes and labels.
_target_: srnc_exp.shifts.desk.Desk
rows: 5000 # at most
known_share: 0.75 # of the classes; the others are new
label_share: 0.1 # of each known class's rows
labels_per_class: null # a count, in place of label_share
labelled: random # or the shortest or oldest rows of each class
bias: 1.0 # how strictly those rows come first: 0 is at random
val_share: 0.0 # of the labels, for models that need validation
thin_classes: 0 # known classes that have only thin_labels labels
thin_labels: 3
new_share: null # keep one new class only, with this share of the rows
copies: 0 # unlabelled copies of one training row
scored: all # of the unlabelled rows; or only those of the thin classes, or the copies
hints:
  added: {bias: 1.0}
