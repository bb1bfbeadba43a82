"""What decides a collection's modes. config.yaml explains each setting."""

from dataclasses import dataclass

from whichway.config.methods import Encoding, Strict

FOUND, NO_FRONT, UNRECOGNISED = "found", "no front", "not recognised"  # the findings on azimuths


@dataclass(frozen=True)
class ModeSearch(Strict):
    density: str  # a name in density.ESTIMATES
    bandwidth: float | None
    peaks_first: bool
    modes: int
    neighbours: int
    apart: float


@dataclass(frozen=True)
class Describing(Strict):
    encoding: Encoding  # of one feature
    mirror_as_one: bool
