from dataclasses import dataclass

import numpy as np
import pytest

from whichway.config.loading import load_config
from whichway.errors import WhichwayError
from whichway.features.extractor import Extractor
from whichway.model.encoder import Encoder


@dataclass(frozen=True)
class Constant(Extractor):
    value: float

    def describe(self, picture, learned):
        return np.full(3, self.value)


def described(value):
    feature = {"use": f"{__name__}:Constant", "kernel": "rbf", "options": {"value": value}}
    encoder = Encoder(load_config({"features": {"mine": feature}}).encoding_of(["mine"]), {})
    return encoder.photo(np.zeros((8, 8, 3), np.uint8))["mine"]


def test_a_descriptor_that_half_precision_cannot_hold_is_refused():
    assert (described(-60000.0) == -60000).all()
    for value in (70000.0, -np.inf, np.nan):
        with pytest.raises(WhichwayError, match="mine gave NaN, or a value over"):
            described(value)
