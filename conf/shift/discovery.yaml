# TEXTOIR's protocol: the test rows are scored as a clustering into known and new classes.
_target_: srnc_exp.shifts.discovery.Discovery
known_share: 0.75 # of the classes; the seed picks which
label_share: 0.1 # of each known class's training rows; the others stay, unlabelled
