# As shift=none, but with no validation set.
_target_: srnc_exp.shifts.no_validation.NoValidation
train_on_them: false # true: the validation labels join the training labels; false: they are unused
