"""Figure 7: training the scene classifier, and asking it about every viewpoint of every place."""

from pathlib import Path

import numpy as np
import pandas as pd

from whichway.angles import yaws_deg
from whichway.config.methods import Comparison, Encoding, Part
from whichway.config.registry import LEARNERS, build
from whichway.evaluation.scenes import SceneClassifier
from whichway.io.tables import write_table
from whichway.kernels.basis import take
from whichway.panorama.turning import turn
from whichway.panorama.views import view
from whichway.report.figures.drawing import save_picture
from whichway.report.figures.viewpoints import scene_categories
from whichway.stages.cache import FeatureCache
from whichway.stages.evaluate import usable

MOST_PANORAMAS = 100  # of each place


def scenes(
    photos: list[Path],
    placed: Path,
    encoding: Encoding,
    comparison: Comparison,
    learner: Part,
    figure: Path,
    table: Path,
    results: Path,
) -> None:
    """The pictures are the views of each place's surest panorama."""
    cache, views = FeatureCache.open(results, encoding), encoding.views
    examples = usable(photos).sort_values(["content", "category"])
    descriptors = take(cache.photos(examples), np.s_[:, 0])
    classifier = SceneClassifier.fit(
        descriptors, list(examples.category), build(LEARNERS, learner), comparison
    )
    responses, pictures = {}, {}
    panoramas = pd.read_parquet(placed).fillna({"heading_deg": 0, "confidence": 0}).sort_values("content")
    for category, rows in panoramas.groupby("category").head(MOST_PANORAMAS).groupby("category"):
        described = cache.panoramas(rows, part=0)
        responses[category] = classifier.responses(
            described, rows.heading_deg.to_numpy(), rows.mirrored.to_numpy()
        )
        surest = rows.iloc[rows.confidence.argmax()]
        panorama = cache.encoder.read_panorama(results / surest.root / surest.path)
        panorama = turn(panorama, surest.heading_deg, surest.mirrored)
        pictures[category] = np.stack(
            [view(panorama, yaw_deg, views.fov_deg) for yaw_deg in yaws_deg(views.count)]
        )
    scores = pd.concat(responses, names=["category", "viewpoint"]).rename_axis(columns="scene").stack()
    scores = scores.reset_index(name="score")
    scores.insert(1, "heading_deg", yaws_deg(views.count)[scores.pop("viewpoint")])
    write_table(table, scores)
    save_picture(figure, scene_categories(responses, pictures, views.count, views.fov_deg))
