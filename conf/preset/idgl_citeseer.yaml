# model=idgl as its authors' code sets it for CiteSeer. With ε above 0, every graph is stored.
format: 1
budget: {trials: 0}
overrides:
- model.input_dropout=0
- model.heads=1
- model.epsilon=0.3
- model.initial_weight=0.6
- model.update_weight=0.5
- model.smoothness=0.4
- model.sparsity=0.2
- model.tolerance=1.0e-3
