"""Photos' labels that were made by matching views of a reference panorama (Xiao et al. 2012, section 6).

Such a label counts from the yaw that was shown as the front. It names that panorama and yaw, so that it
stays true wherever the place's front is put later.
"""

import numpy as np
import pandas as pd

from whichway.angles import wrap_deg
from whichway.errors import WhichwayError


def tied(panoramas: pd.DataFrame, photos: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Both tables, with the photos' true_deg counted from their place's true front.

    In a place that has none, the reference stands in for it: that panorama gets the yaw as `reference_deg`.
    """
    panoramas, photos = panoramas.assign(reference_deg=np.nan), photos.copy()
    labelled = photos[photos.true_deg.notna()]
    for (place, path, front_deg), rows in labelled.groupby(["category", "reference_path", "reference_deg"]):
        own = panoramas[panoramas.category == place]
        reference = own[own.path == path]
        start = f"The heading of {rows.path.iloc[0]} was matched against {path}"
        if reference.empty:
            raise WhichwayError(
                f"{start}, which is no usable panorama of {place}. Restore it, or match anew."
            )
        if reference.true_deg.notna().all():
            photos.loc[rows.index, "true_deg"] = wrap_deg(
                rows.true_deg + front_deg - reference.true_deg.item()
            )
        elif own.true_deg.notna().any():
            raise WhichwayError(f"{start}, which has no true heading, unlike others of {place}. Give it one.")
        elif reference.split.item() != "train":
            raise WhichwayError(f"{start}, which is now held out. Mark it `train` in the labels, or pin it.")
        elif own.reference_deg.notna().any():
            raise WhichwayError(
                f"{start}, and others against another front. Give both panoramas true headings."
            )
        else:
            panoramas.loc[reference.index, "reference_deg"] = front_deg
    return panoramas, photos
