"""Tables 1 and 2 of Xiao et al. 2012, as printed. They were measured on SUN360 and SUN."""

# By the method in config.yaml that reproduces the column: accuracy, deviation in degrees.
ALIGNMENT = {
    "hog_s": (0.418, 65.6),
    "hog_l": (0.450, 62.5),
    "tiny": (0.259, 73.4),
    "hog2x2": (0.564, 48.0),
    "combined": (0.622, 41.4),
    "paper": (0.693, 34.9),
    "chance": (0.083, 90.0),
}

# By test set and kind of alignment, under the names of the columns of testing.csv.
TESTING: dict[str, dict[str, dict[str, float]]] = {
    "views": {
        "manual_one_stage": {"place": 0.484, "both": 0.273},
        "manual_two_stage": {"place": 0.519, "both": 0.238},
        "automatic": {"place": 0.519, "view": 0.502, "both": 0.242}
        | {"deviation_I_deg": 55, "deviation_II_deg": 51, "deviation_III_deg": 86, "deviation_IV_deg": 90},
    },
    "photos": {
        "manual_one_stage": {"place": 0.222, "both": 0.145},
        "manual_two_stage": {"place": 0.241, "both": 0.130},
        "automatic": {"place": 0.241, "view": 0.557, "both": 0.139}
        | {"deviation_I_deg": 29, "deviation_II_deg": 30, "deviation_III_deg": 38, "deviation_IV_deg": 90},
    },
}
