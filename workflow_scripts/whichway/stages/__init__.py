"""A function for each rule, under the rule's name. The Python functions call the same ones.

A table of images has a row for each, with path, category, and `image`: its file or its pixels. From
`inspect` on it also has `content`, a hash of the pixels, and `reason`: why it is left out, or empty.
From `level` on it has the columns of a Pose (panorama/pose.py).
"""
