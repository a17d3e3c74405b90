# SRNC stopped after its first episode.
defaults: [srnc, _self_]
episodes: 1
