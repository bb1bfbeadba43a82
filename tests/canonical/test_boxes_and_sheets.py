import json
import re

import numpy as np
import pandas as pd
import pytest

from whichway.canonical.samples import read_sample
from whichway.canonical.tally import tally_of, with_verdicts
from whichway.errors import UnusableImageError, WhichwayError
from whichway.io.boxes import Box, read_boxes
from whichway.io.verdicts import read_verdicts, read_views

PHOTOS = ["pets/a.jpg", "pets/b.jpg"]
VOC = """<annotation><folder>{folder}</folder><filename>{name}</filename>
<size><width>200</width><height>100</height></size>
<object><name>tv/monitor</name>
  <part><name>knob</name><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>2</xmax><ymax>2</ymax></bndbox></part>
  <bndbox><xmin>10</xmin><ymin>20</ymin><xmax>110</xmax><ymax>60</ymax></bndbox>
</object></annotation>"""
COCO = {
    "images": [{"id": 7, "file_name": "a.jpg", "width": 200, "height": 100}],
    "categories": [{"id": 1, "name": "tv/monitor"}],
    "annotations": [
        {"image_id": 7, "category_id": 1, "bbox": [10, 20, 100, 40]},
        {"image_id": 7, "category_id": 1, "bbox": [0, 0, 200, 100], "iscrowd": 1},
    ],
}
HEADER = "path,label,xmin,ymin,xmax,ymax\n"


@pytest.fixture
def write(tmp_path):
    def write_(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write_


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.xml", VOC.format(folder="VOC2012", name="a.jpg")),
        ("x.xml", VOC.format(folder="n0123", name="a")),
        ("a.xml", VOC.format(folder="", name="%s")),
        ("x.json", json.dumps(COCO)),
        ("x.json", re.sub(r"(\d+)", r'"\1"', json.dumps(COCO).replace("40]", '40], "iscrowd": 0'))),
        ("x.json", json.dumps(COCO).replace('"id": 7', '"id": "7"').replace('"id": 1', '"id": 1.0')),
        ("x.csv", HEADER + "pets/a.jpg,tv/monitor,10,20,110,60"),
    ],
)
def test_every_format_gives_the_same_box(write, name, text):
    boxes, skipped = read_boxes(write(name, text), PHOTOS)
    assert [box[:3] for box in boxes] == [("pets/a.jpg", "tv_monitor", (10, 20, 110, 60))]
    assert skipped == [("pets/b.jpg", "it has no box")]


def test_spellings_of_a_label_are_one_category(write):
    rows = "pets/a.jpg,Hot Dog,0,0,9,9\npets/b.jpg,hot\xa0dog,0,0,9,9"
    assert [box.category for box in read_boxes(write("x.csv", HEADER + rows), PHOTOS)[0]] == ["hot dog"] * 2


def test_an_annotation_finds_its_photo_however_the_name_is_encoded(write):
    file = write("x.xml", VOC.format(folder="é", name="café\xa01.jpg"))
    photos = ["e\u0301/cafe\u0301 1.jpg", "other/cafe\u0301 1.jpg"]
    assert read_boxes(file, photos)[0][0].path == photos[0]


def test_the_folder_tells_namesakes_apart(write):
    file = write("x.xml", VOC.format(folder="dogs", name="a.jpg"))
    assert read_boxes(file.parent, ["cats/a.jpg", "dogs/a.jpg"])[0][0].path == "dogs/a.jpg"
    with pytest.raises(WhichwayError, match="fits both"):
        read_boxes(file, ["cats/a.jpg", "cows/a.jpg"])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x.xml", "<annotation>", "VOC annotation"),
        ("x.xml", VOC.format(folder="", name="other.jpg"), "no box for any.*other.jpg"),
        ("x.json", "[]", "COCO"),
        ("x.json", "{}", "lacks.*images"),
        ("x.csv", HEADER + "pets/a.jpg,dog,50,50,20,20", "line 2.*width and a height"),
        ("x.csv", HEADER + "pets/a.jpg,dog,0.1,0.1,0.9,0.9", "in pixels"),
    ],
)
def test_bad_boxes_are_explained(write, name, text, message):
    with pytest.raises(WhichwayError, match=message):
        read_boxes(write(name, text), PHOTOS)


def test_a_box_follows_its_image_to_another_size():
    image = np.zeros((200, 400, 3), np.uint8)
    image[40:120, 20:220] = 255
    box = Box("a", "dog", (10, 20, 110, 60), (200, 100))
    crop, area = read_sample(image, box)
    assert (crop.shape, crop.min(), area) == ((80, 200, 3), 255, 16000)
    with pytest.raises(UnusableImageError, match="annotated at 200x100"):
        read_sample(image[:, :100], box)
    with pytest.raises(UnusableImageError, match="outside"):
        read_sample(image, Box("a", "dog", (500, 0, 600, 100)))


def test_views_are_angles_or_names(write):
    angles = write("v.csv", "path;azimuth_deg;elevation_deg\npets/a.jpg;270;12,5\npets/b.jpg;;")
    assert read_views(angles, PHOTOS) == {"pets/a.jpg": (-90, 12.5)}
    assert read_views(write("v.csv", "path,view\npets/b.jpg, Side"), PHOTOS) == {"pets/b.jpg": "side"}
    for text, message in [
        ("path,pose\npets/a.jpg,side", "no view"),
        ("path,azimuth_deg\npets/a.jpg,3", "both"),
    ]:
        with pytest.raises(WhichwayError, match=message):
            read_views(write("v.csv", text), PHOTOS)


def test_verdicts_reach_the_tally_unless_their_mode_has_changed(write):
    summary = pd.DataFrame({"category": list("aabbccdd"), "mode": [1, 2] * 4, "path": list("stuvwxyz")})
    file = write(
        "verdicts.csv",
        "method,category,mode,path,verdict,view_type\n"
        "paper,a,1,s,reject,\npaper,a,2,t,accept,side\n"
        ",b,1,,Reject,\n,b,2,,reject,\n"
        "paper,c,1,old,accept,top\nmodern,d,1,y,accept,top\n",
    )
    judged = with_verdicts(summary, read_verdicts(file, "abcd", ["paper", "modern"]), "paper")
    assert list(judged.verdict) == ["reject", "accept", "reject", "reject", "outdated", "", "", ""]
    tally = tally_of(judged).set_index("view_type")
    assert tally.categories[tally.categories > 0].to_dict() == {
        "side": 1,
        "all rejected": 1,
        "not checked": 2,
    }
    assert tally.share["side"] == 1
    with pytest.raises(WhichwayError, match="line 4: there is no category 'b'"):
        read_verdicts(file, "acd", ["paper", "modern"])
