# The raw features times their row-normalised co-occurrences. The kNN graph, GLAM's affinity model
# and classifiers that read no graph use these; graph networks keep the raw features as input.
defaults: [raw, _self_]
_target_: srnc_exp.features.boosted.BoostedFeatures
