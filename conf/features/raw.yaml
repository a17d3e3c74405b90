# The dataset's columns, scaled, and its text as TF-IDF.
_target_: srnc_exp.features.raw.RawFeatures
# unit_rows, standard, tfidf (for counts) or none; auto is the dataset's own of the first two
scaling: ${oc.select:dataset.hints.scaling,auto}
max_words: 20000
# Beside words, count pairs of words and character trigrams, which survive typing errors.
ngrams: ${oc.select:dataset.hints.ngrams,true}
hints:
  added:
    ngrams: ${oc.select:dataset.hints.ngrams,true}
