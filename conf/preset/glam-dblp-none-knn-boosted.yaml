format: 1
tuned_for:
- dataset=dblp
- shift=none
- features=boosted
- graph=knn
- model=glam
budget:
  trials: 180
  failed: 0
  seeds:
  - 1000
  - 1001
  - 1002
  sampler: TPE
  started_from: none
  race: true
val_micro_f1:
  first: 0.8213
  best: 0.8273
overrides:
- model.learning_rate=0.04676640458294851
- model.weight_decay=0.00800813246114911
- model.hidden=64
- model.dropout=0.25876245430231404
- model.input_dropout=0.22798090343938374
- model.affinity_weight=0.17855701647722766
- model.affinity_weight_decay=0.0009508021603925888
- model.draw_spread=0.012266082989183233
- model.self_loop=0.21458636648501392
- model.degrees=mean
- model.crop=none
- graph.k=10
- graph.symmetric=true
- features.scaling=auto
