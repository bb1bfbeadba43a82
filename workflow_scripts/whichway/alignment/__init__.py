"""Turning the panoramas of one category to face the same way (Xiao et al. 2012, sections 4 and 5)."""

MINIMUM_PANORAMAS = 3
