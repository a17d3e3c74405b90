# The dataset's columns, scaled, and its text as TF-IDF.
_target_: srnc_exp.features.raw.RawFeatures
scaling: auto # unit_rows, standard or none; auto is the dataset's own of the first two
max_words: 20000
