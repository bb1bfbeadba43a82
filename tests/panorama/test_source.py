import numpy as np
from PIL import Image

from pictures import save, texture
from whichway.panorama.source import Source


def test_sizes_that_share_a_scale_share_one_decoding(tmp_path, monkeypatch):
    file, sizes = (
        save(tmp_path / "a.jpg", texture(width=1200, height=600)),
        [(512, 256), (400, 200), (800, 400)],
    )
    alone = [Source(file, None).scaled(size) for size in sizes]
    started, decoder = [], Image._getdecoder
    monkeypatch.setattr(Image, "_getdecoder", lambda *given: started.append(given) or decoder(*given))
    source = Source(file)
    for size, expected in zip(sizes, alone, strict=True):
        np.testing.assert_array_equal(source.scaled(size), expected)
    assert len(started) == 2  # at a half, and whole
