"""The tour's files. test_viewers.py opens them in a browser."""

import numpy as np
import pytest
from PIL import Image

from export.exporting import export, files
from pictures import band_tags, difference, save, texture, xmp
from whichway.errors import WhichwayError
from whichway.io.metadata import gpano_tags, xmp_packet


def test_only_the_tour_is_reduced_to_what_phones_accept(tmp_path):
    band = Image.fromarray(texture()).resize((9000, 300))
    (tmp_path / "in").mkdir()
    band.save(tmp_path / "in/wide.jpg", xmp=xmp(**band_tags(9000, 1800, 300)))
    save(tmp_path / "in/small.jpg", texture(width=256, height=128))
    assert export(tmp_path, ["wide.jpg", "small.jpg"], turned=True, viewer="pannellum").skipped == {}
    scene = Image.open(tmp_path / "out/tour/panoramas/wide.jpg")
    tags = gpano_tags(xmp_packet(scene))
    assert scene.size == (8192, 273)
    assert (tags["FullPanoHeightPixels"], tags["CroppedAreaTopPixels"]) == ("4096", "1638")
    assert Image.open(tmp_path / "out/panoramas/wide.jpg").size == (9000, 300)
    assert Image.open(tmp_path / "out/tour/panoramas/small.jpg").size == (256, 128)


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("width", [460, 256])
def test_a_reduced_scene_shows_the_same_picture(tmp_path, mode, width):
    (tmp_path / "in").mkdir()
    (original := Image.fromarray(texture()).convert(mode)).save(tmp_path / "in/a.jpg", quality=95)
    export(tmp_path, ["a.jpg"], heading_deg=0.0, viewer="pannellum", tour_width=width)
    expected = original.resize((width, width // 2), Image.Resampling.LANCZOS).convert("RGB")
    assert difference(np.array(Image.open(tmp_path / "out/panoramas/a.jpg")), np.array(expected)) < 3


def test_a_copy_of_the_viewer_comes_and_goes_with_its_setting(tmp_path, street):
    save(tmp_path / "in/a.jpg", street)
    (own := tmp_path / "own").mkdir()
    with pytest.raises(WhichwayError, match="npm install"):
        export(tmp_path, ["a.jpg"], viewer="pannellum", pannellum=str(own))
    assert not files(tmp_path / "out")

    for name in ("pannellum.js", "pannellum.css"):
        (own / name).write_text(name)
    export(tmp_path, ["a.jpg"], viewer="pannellum", pannellum=str(own))
    assert files(tmp_path / "out/pannellum") == ["pannellum.css", "pannellum.js"]
    assert "https:" not in (tmp_path / "out/index.html").read_text()
    export(tmp_path, ["a.jpg"], viewer="pannellum")
    assert not (tmp_path / "out/pannellum").exists()
    assert (tmp_path / "out/index.html").read_text().count('integrity="sha384-') == 2
