"""Learning vocabularies, and filling the feature cache."""

import json
import shutil
from functools import partial
from pathlib import Path

import pandas as pd

from whichway.backbones.hub import IDENTITY, ensure_downloaded
from whichway.config.cores import in_parallel
from whichway.config.methods import Encoding
from whichway.io.array_files import content_digest, write_arrays
from whichway.io.files import write_text
from whichway.io.tables import write_table
from whichway.model.encoder import SAMPLE_PANORAMAS, Encoder
from whichway.stages.batches import batch_table
from whichway.stages.cache import FeatureCache, feature_folder
from whichway.workflow.sources import Batch


def fetch_backbone(identity: Path) -> None:
    ensure_downloaded()
    write_text(identity, json.dumps(IDENTITY._asdict()))


def learn(panoramas: Path, encoding: Encoding, seed: int, vocabulary: Path, results: Path) -> None:
    """One feature's vocabulary, from training panoramas of all categories: those whose hashes come first."""
    table = pd.read_parquet(panoramas)
    sample = table[table.split == "train"].drop_duplicates("content").head(SAMPLE_PANORAMAS)
    encoder = Encoder(encoding, {})
    images = (encoder.read_panorama(results / row.root / row.path) for row in sample.itertuples())
    ((feature, learned),) = encoder.fitted_to_panoramas(images, seed).learned.items()
    current = feature_folder(results, feature, learned)
    for outdated in set(current.parent.glob("*")) - {current}:
        shutil.rmtree(outdated)
    write_arrays(vocabulary, learned)


def describe_panoramas(inspected: Path, encoding: Encoding, described: Path, results: Path) -> None:
    table = pd.read_parquet(inspected, columns=["path", "root", "content", "reason"])
    usable = table[table.reason == ""]
    cache = FeatureCache.open(results, encoding)
    files = dict(zip(usable.content, cache.files(usable), strict=True))
    in_parallel(lambda content: cache.fill(content, partial(cache.panorama, files[content])), files)
    write_table(described, usable)


def describe_photos(batch: Batch, encoding: Encoding, described: Path, results: Path) -> None:
    """Writes path, category, root, content and reason, as the table of panoramas has them."""
    cache = FeatureCache.open(results, encoding)

    def describe(file: Path) -> dict[str, str]:
        photo = cache.encoder.read_photo(file)
        content = f"photo-{content_digest(photo)}"  # the same pixels may serve as a panorama too
        cache.fill(content, partial(cache.encoder.photo, photo, True))
        return {"content": content}

    write_table(described, batch_table(batch, results, describe, {"content": ""}))
