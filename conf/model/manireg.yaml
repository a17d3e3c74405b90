# Least squares with a linear kernel and a graph Laplacian penalty (Belkin et al., 2006).
_target_: srnc_exp.models.semi_supervised.manireg.ManiReg
ambient_weight: 1.0e-2 # γ_A
intrinsic_weight: 10.0 # γ_I
iterations: 200 # of conjugate gradients, at most
