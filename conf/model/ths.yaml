# A classifier that says `unknown` below a confidence threshold picked on validation.
defaults: [gcn, _self_]
_target_: srnc_exp.models.open_set.ths.THS
false_alarms: 0.05 # with no unknown validation label: the share of known nodes that may be flagged
