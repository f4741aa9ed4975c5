"""Mi et al. (2018), as published: the BiLSTM-CNN, its three features and its baselines."""
