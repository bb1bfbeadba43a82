"""What a measure between two rows sums over their values x and y."""

from enum import IntEnum, auto


class Term(IntEnum):
    PRODUCT = auto()  # xy
    SQUARE = auto()  # (x - y)²
    LESSER = auto()  # min(x, y)
    HARMONIC = auto()  # 2xy / (x + y)
    RELATIVE_SQUARE = auto()  # (x - y)² / (x + y)
