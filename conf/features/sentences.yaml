# The dataset's columns, scaled, and its text as sentence embeddings. Needs the `text` extra.
_target_: srnc_exp.features.sentences.SentenceFeatures
model: null # a sentence-transformers model: its name on Hugging Face, or its folder
scaling: auto
