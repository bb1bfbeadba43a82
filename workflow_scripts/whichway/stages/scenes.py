"""Figure 7: training the scene classifier, and asking it about every viewpoint of every place."""

from pathlib import Path

import numpy as np
import pandas as pd

from whichway.angles import yaws_deg
from whichway.config.methods import Comparison, Part, Views
from whichway.config.registry import LEARNERS, build
from whichway.evaluation.scenes import SceneClassifier
from whichway.io.feature_tables import Features
from whichway.panorama.pose import correction
from whichway.panorama.reading import read_panorama
from whichway.panorama.turning import turn
from whichway.panorama.views import panorama_width, view
from whichway.report.figures.drawing import save_picture
from whichway.report.figures.viewpoints import scene_categories

MOST_PANORAMAS = 100  # of each place


def figure7(
    photos: pd.DataFrame,
    oriented: pd.DataFrame,
    features: Features,
    views: Views,
    comparison: Comparison,
    learner: Part,
    figure: Path,
) -> pd.DataFrame:
    """Draw the scores beside the views of each place's surest panorama, and return them."""
    examples = photos[photos.reason == ""].sort_values(["content", "category"])
    descriptors = features.descriptors(examples.content, comparison.terms, part=0)
    classifier = SceneClassifier.fit(
        descriptors, list(examples.category), build(LEARNERS, learner), comparison
    )
    responses, pictures = {}, {}
    panoramas = oriented.fillna({"heading_deg": 0, "confidence": 0}).sort_values("content")
    for category, rows in panoramas.groupby("category").head(MOST_PANORAMAS).groupby("category"):
        described = features.descriptors(rows.content, comparison.terms, part=0)
        responses[category] = classifier.responses(
            described, rows.heading_deg.to_numpy(), rows.mirrored.to_numpy()
        )
        surest = rows.iloc[rows.confidence.argmax()]
        panorama = read_panorama(surest.image, panorama_width(views.fov_deg, views.size), correction(surest))
        panorama = turn(panorama, surest.heading_deg, surest.mirrored)
        pictures[category] = np.stack(
            [view(panorama, yaw_deg, views.fov_deg) for yaw_deg in yaws_deg(views.count)]
        )
    scores = pd.concat(responses, names=["category", "viewpoint"]).rename_axis(columns="scene").stack()
    scores = scores.reset_index(name="score")
    scores.insert(1, "heading_deg", yaws_deg(views.count)[scores.pop("viewpoint")])
    save_picture(figure, scene_categories(responses, pictures, views.count, views.fov_deg))
    return scores
