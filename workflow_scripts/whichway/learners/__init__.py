"""Classifiers of places and of viewpoints."""
