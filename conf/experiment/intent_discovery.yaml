title: Discovering new intents
description: >-
  The protocol of the TEXTOIR toolkit. Three quarters of the classes are known, a tenth of their
  training rows are labelled, and their development rows validate. The test rows are scored as a
  clustering. BANKING has 19 new classes and CLINC 38. Our rows use the frozen encoder
  all-MiniLM-L6-v2, unless they name another.
note: >-
  The published methods fine-tune BERT on a GPU. A sentence encoder has had pre-training that BERT
  lacks. Our rows also see the test texts, unlabelled, and the recommended model fits its weights and
  its test for new classes to the validation labels. The published methods do neither.
budget: >-
  No search. The recommended model was developed on the training rows of both datasets, at seeds
  from 100 up.
metrics: [matched_accuracy, nmi, ari, num_groups]
published: {paper: textoir, table: discovery, as_rows: true}
overrides: [shift=discovery, features=sentences, features.model=sentence-transformers/all-MiniLM-L6-v2]
seeds: 3
columns: [{dataset: banking}, {dataset: clinc}]
rows:
  - {method: Recommended, overrides: [model=recommended]}
  - {method: "Recommended, told the count", overrides: [model=recommended, &told "model.num_new_classes=${dataset.hints.num_hidden}"]}
  - {method: "Recommended, all-mpnet-base-v2", seeds: 1, overrides: [model=recommended, features.model=sentence-transformers/all-mpnet-base-v2]}
  - {method: "k-means, told the count", overrides: [model=feature_kmeans, *told]}
  - {method: SRNC, overrides: [model=srnc]}
