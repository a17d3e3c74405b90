# Any module called as (x, edge_index). Write `defaults: [pyg, _self_]` and give `network`.
_target_: srnc_exp.nn.backbones.pyg.PyGBackbone
_partial_: true
network: # with the module's own arguments, apart from in_channels and out_channels
  _target_: ???
  _partial_: true
# null: the module gives the logits; a number: that many outputs, under a linear head
embedding_size: ${oc.select:model.hints.embedding_size,null}
