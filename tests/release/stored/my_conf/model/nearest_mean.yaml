_target_: my_model.NearestMean
sharpness: 5.0
