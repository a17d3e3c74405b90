format: 1
experiment: srnc_temporal
replaced:
- model.clusterer.epochs=150
- model.episode_epochs=50
- model.epochs=100
- model.patience=25
tested: micro_f1
origins:
  e8d070:
    commands:
    - srnc-exp -m experiment=srnc_temporal dataset=pubmed,arxiv_titles model.epochs=100 model.patience=25 model.episode_epochs=50 model.clusterer.epochs=150 threads=1 logger=none accept_old_code=true
    hardware: AMD EPYC, 2 cores, 23.5 GB
  '032756':
    commands:
    - srnc-exp -m experiment=srnc_temporal dataset=pubmed,arxiv_titles method=GCN,SRNC model.epochs=100 model.patience=25 model.episode_epochs=50 model.clusterer.epochs=150 'seed=range(5)' threads=1 logger=none
    - srnc-exp -m experiment=srnc_temporal dataset=pubmed,arxiv_titles 'method=SRNC Ep.1,SRNC w.o Φ' model.epochs=100 model.patience=25 model.episode_epochs=50 model.clusterer.epochs=150 threads=1 logger=none
    hardware: AMD EPYC, 2 cores, 23.5 GB
