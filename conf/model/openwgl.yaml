# A variational graph autoencoder with a class-uncertainty loss and a threshold (Wu et al., 2020).
defaults: [ths, _self_]
_target_: srnc_exp.models.open_set.openwgl.OpenWGL
latent: 16
samples: 100 # of each node's latent, whose probabilities are averaged
uncertainty_weight: 1.0
reconstruction_weight: 1.0
prior_weight: 1.0
