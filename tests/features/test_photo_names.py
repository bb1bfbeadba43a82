import pandas as pd

from pictures import save, texture
from whichway.config.methods import Encoding, Part, Views
from whichway.stages.features import Vocabularies, photo_features


def test_methods_with_other_views_know_a_photo_by_the_same_name(tmp_path):
    photo = save(tmp_path / "a.jpg", texture(width=640, height=480))
    images = pd.DataFrame({"path": ["a.jpg"], "image": [photo], "category": "room"})
    encodings = (Encoding(Views(12, 65.5, side, 192), {"tiny": Part("tiny")}) for side in (252, 400))
    one, other = (photo_features(images, Vocabularies(), each) for each in encodings)
    assert one.images.content[0] == other.images.content[0]
    assert other.features.descriptors(one.images.content, ["tiny"])["tiny"].shape[:2] == (1, 2)
