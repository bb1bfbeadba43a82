"""Turning the panoramas of one category to face the same way (Xiao et al. 2012, sections 4 and 5)."""

ALIGNERS = {
    "incremental": "whichway.alignment.incremental:Incremental",
    "joint": "whichway.alignment.joint:Joint",
    "pairwise": "whichway.alignment.pairwise:Pairwise",
}

ONE_START = {"pairwise"}  # job planning must know these without importing them
MINIMUM_PANORAMAS = 3
