"""A model that a released version saved must open whole, and predict as it did, in every later one."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import whichway
from whichway.io.given import given_images
from whichway.report.figures.explanation import explain

FORMAT1 = Path(__file__).with_name("format1")


@pytest.mark.parametrize("method", ["paper", "modern"])
def test_format_1_predicts_what_it_did(method):
    model = whichway.load(FORMAT1 / method)
    found, saved = model.predict(FORMAT1 / "images"), pd.read_csv(FORMAT1 / f"{method}.csv")
    for column in ("path", "kind", "place", "symmetry"):
        assert list(found[column]) == list(saved[column])
    np.testing.assert_allclose(found.heading_deg, saved.heading_deg, atol=2)
    np.testing.assert_allclose(found.place_probability, saved.place_probability, atol=0.05)

    (described, table), *_ = model.judge(given_images(FORMAT1 / "images/street.jpg"))
    photo = model.encoder.read_photo(described[0].given.image)
    assert explain(model, photo, described[0].descriptors, next(table.itertuples())).std() > 0
