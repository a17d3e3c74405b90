ids:
  accepted: out/runs/recommended-csv-open_set-knn-s0-8e80053a26db
  first: out/runs/recommended-csv-open_set-knn-s0-df5511c2adc4
  group: 3
notes:
  accepted: out/runs/recommended-csv-open_set-knn-s0-805b4fe09b45
  first: out/runs/recommended-csv-open_set-knn-s0-355f8cfdfad4
  group: 3
numbers:
  accepted: out/runs/recommended-csv-open_set-knn-s0-39a83506035f
  first: out/runs/recommended-csv-open_set-knn-s0-5612ec5a13c6
  group: 3
texts:
  accepted: out/runs/recommended-csv-open_set-knn-s0-d54e6217954d
  first: out/runs/recommended-csv-open_set-knn-s0-fcd727551f0c
  group: 3
