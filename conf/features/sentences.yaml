# The dataset's columns, scaled, and its text as sentence embeddings. Needs the `text` extra.
_target_: srnc_exp.features.sentences.SentenceFeatures
model: null # a sentence-transformers model: its name on Hugging Face, or its folder
revision: null # a branch, tag or commit of that model; a saved model keeps the commit that it used
prompt: null # put before each text, as "query: " for E5; null: the model's own, if it has one
scaling: auto
hints:
  added: {revision: null, prompt: null}
