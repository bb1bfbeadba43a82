"""Tables 1 and 2 on cases worked out by hand."""

import numpy as np
import pandas as pd
import pytest

from whichway.evaluation import comparison
from whichway.evaluation.scoring import PAPER, STRICT, SYMMETRIC, Scorer
from whichway.symmetry import ISOTROPIC, TWO_AXES

NAN = np.nan


def aligned(category, heading_deg, true_deg, **columns):
    defaults = {"method": "m", "mirrored": False, "pinned": False, "anchored": False, "symmetry": "I"}
    table = pd.DataFrame({"category": category, "heading_deg": heading_deg, "true_deg": true_deg})
    return table.assign(group=range(len(table)), true_mirrored=False, reference_deg=NAN, **defaults | columns)


def predicted(category, place, heading_deg, true_deg, **columns):
    return aligned(
        category, heading_deg, true_deg, place=place, **{"alignment": comparison.AUTOMATIC} | columns
    )


def table1(table, scoring, symmetries=None):
    rows = comparison.alignment_rows(table, Scorer(scoring, symmetries or {}, 12))
    return [pytest.approx((row["accuracy"], row["deviation_deg"])) for row in rows]


def test_the_three_scorings_of_a_street():
    street = aligned("street", [0, 0, 0, 0], [40, 40, 40, -140])
    symmetries = {"street": TWO_AXES}
    assert table1(street, PAPER, symmetries) == [(0.75, (10 + 10 + 10 + 170) / 4), (1 / 12, 90)]
    assert table1(street, STRICT, symmetries) == [(0.75, 45), (1 / 12, 90)]
    assert table1(street, SYMMETRIC, symmetries) == [(1, 0), (1 / 6, 45)]


def test_each_category_has_its_own_oracle_and_one_without_truth_does_not_count():
    table = pd.concat(
        [aligned("a", [0, 0, 0, 0], [90, 90, 90, 150]), aligned("b", [10], [-50]), aligned("c", [0], [NAN])]
    )
    assert table1(table, STRICT)[0] == ((0.75 + 1) / 2, (15 + 0) / 2)


def test_an_anchored_category_gets_no_oracle_and_its_pins_are_not_scored():
    table = aligned("a", [0, 60, 60], [0, 0, 0], anchored=True, pinned=[True, False, False])
    assert table1(table, STRICT)[0] == (0, 60)


def test_finding_no_front_scores_as_a_guess_even_modulo_symmetry():
    assert table1(aligned("a", [NAN, NAN], [0, 50]), SYMMETRIC, {"a": ISOTROPIC})[0] == (1 / 12, 90)


def test_place_view_and_both():
    training = pd.concat([aligned("a", [0], [60], symmetry="II"), aligned("b", [0], [NAN])])
    tests = pd.concat(
        [
            predicted("a", ["a", "b", "a", "a"], [60, 90, 60, 0], [0, 30, 90, -60]),  # the third is 90° off
            predicted("b", ["b", "a"], [0, 0], [0, 0]),  # nothing relates its found front to the true one
        ]
    )
    row, chance = comparison.testing_rows(tests, training, Scorer(PAPER, {}, 12), places=2)
    assert (row["place"], row["view"], row["both"]) == ((0.75 + 0.5) / 2, 0.75, 0.5)
    assert (row["images"], row["images_with_heading"]) == (6, 4)
    assert row["deviation_deg"] == row["deviation_II_deg"] == 22.5
    assert np.isnan(row["deviation_I_deg"])
    assert (chance["place"], chance["view"], chance["both"]) == pytest.approx((1 / 2, 1 / 12, 1 / 24))


def test_the_oracle_is_not_fitted_to_test_images_nor_given_to_manual_alignment():
    tests = predicted("a", "a", [90, 90], [0, 0])
    manual = predicted("a", "a", [0, 0], [0, 0], alignment=comparison.TWO_STAGE)
    rows = comparison.testing_rows(
        pd.concat([tests, manual]), aligned("a", [0], [30]), Scorer(STRICT, {}, 12), 1
    )
    assert [row["deviation_deg"] for row in rows] == [60, 0, 90]


def test_an_image_that_was_read_flipped_is_turned_back():
    # Its flip looks 100° right of the found front, so 70° right of the true one: the camera looked left.
    tests = predicted("a", "a", [100], [-70], mirrored=True)
    row, _ = comparison.testing_rows(tests, aligned("a", [0], [30]), Scorer(STRICT, {}, 12), 1)
    assert row["deviation_deg"] == 0


def test_the_oracle_knows_a_layout_that_was_found_as_its_mirror_image():
    table = aligned("a", [0, 0], [0, 0]).assign(true_mirrored=True)
    assert Scorer(STRICT, {}, 12).oracles(table)["a"].reflected


@pytest.mark.parametrize("found_deg", [0, 180])
def test_which_end_of_a_street_was_called_the_front_makes_no_difference(found_deg):
    training = aligned("a", [found_deg] * 3, [0, 0, 180], symmetry="III")
    tests = predicted("a", "a", [10, -20, 30], [10, -20, -150])
    row, _ = comparison.testing_rows(tests, training, Scorer(STRICT, {}, 12), 1)
    assert (row["view"], row["deviation_deg"]) == pytest.approx((2 / 3, 60))


def test_without_true_headings_the_reference_of_the_photos_labels_is_the_front():
    training = aligned("a", [50, 0], [NAN, NAN]).assign(reference_deg=[80, NAN])
    row, _ = comparison.testing_rows(predicted("a", "a", [40], [10]), training, Scorer(STRICT, {}, 12), 1)
    assert (row["images_with_heading"], row["deviation_deg"]) == pytest.approx((1, 0))
