"""A trained model: its encoder, its classifiers and its folder."""
