"""Putting panoramas and phrases into one space, where words can name a place and find its front."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
import pandas as pd

from whichway.alignment.agreement import HEADINGS
from whichway.alignment.words import like_words
from whichway.backbones.loading import fetch_backbones, named_word_backbone
from whichway.config.methods import Encoding
from whichway.features.windows import unit
from whichway.io.arrays import Array, Arrays, Descriptors, Image
from whichway.io.feature_tables import Features
from whichway.model.encoder import Encoder, stack
from whichway.model.naming import look, spread_sample
from whichway.stages.features import FeatureCache
from whichway.stages.split import training
from whichway.workflow.earlier import Earlier

CAPTION = "a photo of {}"
BLANK_WEIGHT = 0.1  # cosines between pictures vary about ten times as much as those with words
TEACHERS = 5
AT_ONCE = 64  # panoramas


def captions(phrases: list[str], encoding: Encoding) -> Arrays:
    """Fetch the backbones. Returns each caption's unit vector, a blank picture's, and their cosines' scale.

    The first of the features is the one that words are compared with.
    """
    fetch_backbones(encoding)
    first, texts = next(iter(encoding.extractors.values())), list(map(CAPTION.format, phrases))
    backbone = named_word_backbone(first.options["backbone"])
    backbone.load()
    blanks = [backbone.tokens(np.full((8, 8, 3), grey, np.uint8), 1, 1).whole for grey in (128, 220)]
    return dict(zip(texts, unit(backbone.read(texts)), strict=True)) | {
        "blank": unit(unit(np.array(blanks)).mean(axis=0)),
        "sharpness": np.array(backbone.sharpness),
        "least_cosine": np.array(backbone.least_cosine),
    }


def sample(panoramas: pd.DataFrame, features: Features, most: int, names: dict[str, str]) -> pd.DataFrame:
    """The `content` of the panoramas that words will score: all that train, or `most` of every look.

    Each of the `names` that the user gave, by path, needs teachers of its own, and may add a few.
    """
    usable = training(panoramas) if "split" in panoramas else panoramas[panoramas.reason == ""]
    usable = usable.sort_values("content")
    if len(contents := np.unique(usable.content)) > most:
        named = usable.content.groupby(usable.path.map(names)).head(TEACHERS)[usable.path.isin(names)]
        contents = np.union1d(contents[spread_sample(looks(features, contents), most)], named)
    return pd.DataFrame({"content": contents})


def windows(
    panoramas: pd.DataFrame,
    sample: pd.DataFrame,
    encoding: Encoding,
    level: bool,
    earlier: Earlier | None = None,
) -> Features:
    """The views of those of the panoramas that are in the sample, and their parts, in the space of words."""
    encoder, chosen = Encoder(encoding, {}), panoramas[panoramas.content.isin(sample.content)]
    cache = FeatureCache(encoder, "unmirrored panorama", earlier, level)

    def describe(panorama: Image, *_: object) -> Descriptors:
        described = stack([encoder.photo(view, mirrored=False) for view in encoder.views(panorama)])
        return {name: values.swapaxes(0, 1) for name, values in described.items()}

    return cache.panoramas(chosen, describe)


def windows_of(windows: Features, content: str) -> Array:
    """One panorama's, (views, values)."""
    return windows.descriptors([content], ["windows"], part=0)["windows"][0]


def front_scores(
    contents: Iterable[str], windows: Features, captions: Arrays, phrases: Sequence[str]
) -> Array | None:
    """What `Hints.words` takes, for a front that these phrases describe; None without any."""
    if not phrases:
        return None
    return scored(contents, windows, partial(like_words, words=sought(captions, phrases)))


def sought(captions: Arrays, phrases: Sequence[str]) -> Array:
    """What a heading should face. Where nothing fits the phrases well, it is at least no bare wall."""
    return vectors(captions, phrases).mean(axis=0) - BLANK_WEIGHT * captions["blank"]


def scored(contents: Iterable[str], windows: Features, score: Callable[[Array], Array]) -> Array:
    """(panoramas, HEADINGS): the `score` of each one's windows, and NaN for those outside the sample."""
    unseen = np.full(HEADINGS, np.nan, np.float32)
    return np.array([score(windows_of(windows, c)) if c in windows.contents else unseen for c in contents])


def vectors(captions: Arrays, phrases: Iterable[str]) -> Array:
    return np.array([captions[CAPTION.format(phrase)] for phrase in phrases])


def looks(features: Features, contents: Array) -> Array:
    """`look` of any number of panoramas, by all the features that the tables hold."""
    names, starts = features.tables[0].metadata["recipes"], range(0, len(contents), AT_ONCE)
    return np.vstack([look(features.descriptors(contents[n : n + AT_ONCE], names, part=0)) for n in starts])
