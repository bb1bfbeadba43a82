"""Classifiers of places and of viewpoints."""

LEARNERS = {"svm": "whichway.learners.svm:Svm", "ridge": "whichway.learners.ridge:Ridge"}
