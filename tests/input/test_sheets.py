import csv
import io
from itertools import permutations

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whichway.errors import WhichwayError
from whichway.io.labels import Label, Pin, place_pins, read_labels, read_pins
from whichway.io.sheets import read_sheet
from whichway.io.tables import csv_text, read_written
from whichway.io.verdicts import read_verdicts, read_views

KNOWN = ["street/a.jpg", "cafe\u0301/b, c;.jpg", "=x/d.jpg"]


def sheet(folder, text, name="sheet.csv"):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / name


@settings(derandomize=True, deadline=None)
@given(
    tenths=st.lists(st.integers(-1799, 1800), min_size=3, max_size=3),
    delimiter=st.sampled_from(",;\t"),
    decimal=st.sampled_from(".,"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    slash=st.sampled_from("/\\"),
    header=st.sampled_from([("path", "heading_deg"), ("PATH ", "Heading (deg)")]),
    title=st.sampled_from([[], ["Pins; path by path"], ["", "", ""]]),
    bom=st.sampled_from(["", "\ufeff"]),
    compass=st.booleans(),
)
def test_however_a_spreadsheet_saves_pins(
    tmp_path_factory, tenths, delimiter, decimal, ending, quoting, slash, header, title, bom, compass
):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=ending, quoting=quoting)
    writer.writerows([title, [*header, "notes"]])
    for path, angle in zip(KNOWN, tenths, strict=True):
        written = str((angle % 3600 if compass else angle) / 10).replace(".", decimal)
        writer.writerows([[path.replace("/", slash).replace("e\u0301", "é"), written, "seen"], ["", "", ""]])
    pins = read_pins([sheet(tmp_path_factory.mktemp("pins"), bom + text.getvalue())], KNOWN)
    assert pins == {path: Pin(angle / 10) for path, angle in zip(KNOWN, tenths, strict=True)}


def test_a_correction_wins_for_its_panorama_and_leaves_the_front_alone(tmp_path):
    fronts = sheet(tmp_path, "path,heading_deg\nstreet/a.jpg,0\n", "fronts.csv")
    text = "path,heading_deg,scope\nstreet/a.jpg,20,Panorama\n=x/d.jpg,30,panorama\nstreet/a.jpg,360,\n"
    for files in permutations([fronts, sheet(tmp_path, text)]):
        pins = read_pins(files, iter(KNOWN))
        assert pins == {"street/a.jpg": Pin(20, "panorama", 0), "=x/d.jpg": Pin(30, "panorama")}
        assert place_pins(pins) == {"street/a.jpg": 0}


@pytest.mark.parametrize("scope", ["place", "panorama"])
def test_pins_that_disagree_name_both_files(tmp_path, scope):
    files = [sheet(tmp_path, f"path,heading_deg,scope\nstreet/a.jpg,{n},{scope}", f"{n}.csv") for n in (1, 2)]
    with pytest.raises(WhichwayError, match=r"2\.csv, line 2.*1\.csv, line 2"):
        read_pins(files, KNOWN)


def test_labels(tmp_path):
    text = "path,category,group,split,heading_deg,mirrored\n"
    text += "./street/a.jpg,road,007,Test,－９０°,TRUE\n=x/d.jpg,,NA,,NA\n"
    assert read_labels(sheet(tmp_path, text), KNOWN) == {
        "street/a.jpg": Label("road", "007", "test", -90, True),
        "=x/d.jpg": Label(),
    }


@pytest.mark.parametrize(
    "other",
    ["le\xa0café", "Le Café", "le  café\u200b", "\ufeffle\u202fcafé", "le cafe\u0301", "ｌｅ\u3000café"],
)
def test_spellings_of_a_name_are_one_name(tmp_path, other):
    names = {"a b.jpg": other, "b.jpg": "le café", "c.jpg": "le café"}
    text = "".join(f"{path.replace(' ', chr(0xA0))},{name},{name}\n" for path, name in names.items())
    labels = read_labels(sheet(tmp_path, f"path,category,group\n{text}"), names)
    assert labels == dict.fromkeys(names, Label("le café", "le café"))


def test_a_label_joins_the_folder_of_its_name(tmp_path):
    file = sheet(tmp_path, "path,category\nstreet/a.jpg,Café\n=x/d.jpg,Street")
    assert [label.category for label in read_labels(file, KNOWN).values()] == ["cafe\u0301", "Street"]


def test_a_header_alone_is_an_empty_table(tmp_path):
    file = sheet(tmp_path, "path,heading_deg,score,category,mode,verdict\n")
    assert read_labels(file, KNOWN) == read_pins([file], KNOWN) == read_views(file, KNOWN) == {}
    assert read_verdicts(file, ["street"], ["paper"]) == []


@pytest.mark.parametrize("name", ["-Xy3abc.jpg", "+a_b-c", "-x/-9_48.1,-11.5 (2).JPG", "@2x.png", "'tis.jpg"])
def test_ordinary_names_are_written_unchanged(tmp_path, name):
    assert pd.read_csv(io.StringIO(csv_text(pd.DataFrame({"path": [name]})))).path[0] == name
    if name[0] != "'":  # as the first release wrote it
        assert list(read_labels(sheet(tmp_path, f'path\n"\'{name}"'), [name])) == [name]


@pytest.mark.parametrize(
    "name",
    ["=a.jpg", "-2+3", "+cmd|' /c calc'!a.jpg", "@SUM(1+1)", "-T(A1)+a.jpg", "\t=1", "'=a.jpg"],
)
def test_formulas_are_guarded_and_read_back(tmp_path, name):
    text = csv_text(pd.DataFrame({"path": [name]}))
    assert text == f"path\n'{name}\n"
    assert read_written(sheet(tmp_path, text)).path[0] == name
    assert list(read_labels(sheet(tmp_path, text), [name])) == [name]


def test_our_own_csv_reads_back(tmp_path):
    table = pd.DataFrame({"path": KNOWN, "heading_deg": [-1.5, 1e-05, 180]})
    assert place_pins(read_pins([sheet(tmp_path, csv_text(table))], KNOWN)) == dict(table.to_numpy())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("path\n\na.jpg", "line 3: no image 'a.jpg'.*Did you mean 'street/a.jpg'"),
        ("file,split\nstreet/a.jpg,test", "no column 'path'"),
        ("path,heading\nstreet/a.jpg,1", "'heading' meant as 'heading_deg'"),
        ("path,split,Split\nstreet/a.jpg,test,train", "twice"),
        ("path,heading_deg\nstreet/a.jpg,12,5", "line 2: more cells"),
        ("path,heading_deg\nstreet/a.jpg,north", "line 2: heading_deg 'north' is not a number"),
        ("path,heading_deg\nstreet/a.jpg,1234", "between -360 and 360"),
        ("path,split\nstreet/a.jpg,val", "one of train, test"),
        ("path,split\nstreet/a.jpg,test\nstreet/a.jpg,train", "line 3.*second time"),
        ("path,split\n,test", "path is empty"),
        ("path,category\nstreet/a.jpg,../up", "cannot name a folder"),
        ("path\n#NAME?", "line 2: a spreadsheet took this path for a formula"),
        ('path,group\nstreet/a.jpg,"open\n=x/d.jpg,b', "line 2: not valid CSV"),
        ("path\ncafé.jpg".encode("cp1252"), "CSV UTF-8"),
        ("", "empty"),
    ],
)
def test_errors_name_their_cause(tmp_path, text, message):
    with pytest.raises(WhichwayError, match=message):
        read_labels(sheet(tmp_path, text), KNOWN)


@pytest.mark.parametrize("text", ['a,x\n1,"1,234"', "a;x\n1;1.234"])
def test_a_possible_thousands_separator_is_not_guessed(tmp_path, text):
    (row,) = read_sheet(sheet(tmp_path, text), ["a", "x"])
    assert row.angle_deg("x") == 1.234
    with pytest.raises(WhichwayError, match="thousands"):
        row.number("x")
