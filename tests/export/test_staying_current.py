"""`whichway export` on a run's folder that the tests write, as the folder and its originals change."""

import json
import os
import shutil

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from PIL.ExifTags import GPS, IFD
from PIL.PngImagePlugin import PngInfo

from awkward import resized, sphere
from export.exporting import files, scenes
from pictures import save, texture
from whichway.cli.export import export
from whichway.config.export import ExportSettings
from whichway.errors import WhichwayError
from whichway.export.folder import Collection, export_collection
from whichway.export.headings import Panorama
from whichway.export.outdated import tidy_export
from whichway.export.record import RECORD
from whichway.io.files import file_digest
from whichway.io.tables import write_table
from whichway.panorama.identity import identify

EVERYTHING = {"turned": True, "thumbnails": True, "viewer": "pannellum"}


class Run:
    def __init__(self, root, capsys):
        self.source, self.out, self.capsys = root / "in", root / "out", capsys
        self.folder = self.out / "modern/export"

    def add(self, path, seed, **options):
        save(self.source / path, resized(sphere(seed), 256, 128), **options)

    def train(self, heading_deg=90.0, method="modern", front_deg=None):
        """Write what `train` leaves for `export`, and tidy as it does."""
        home, paths = self.out / method, files(self.source)
        table = pd.DataFrame({"path": paths, "heading_deg": heading_deg, "mirrored": False})
        write_table(home / "headings.csv", table)
        table = table.assign(root="../in", front_deg=front_deg or heading_deg)
        table["content"] = [identify(self.source / path, trusted=True).content for path in paths]
        table["file_digest"] = [file_digest(self.source / path) for path in paths]
        write_table(home / "panoramas.parquet", table)
        (home / "model").mkdir(exist_ok=True)
        (home / "model/model.json").write_text("{}")
        (self.out / "config.yaml").write_text(f"panoramas: {self.source}\nmethods: [{method}]\n")
        return "\n".join(tidy_export(self.folder, self.out / "modern", home / "panoramas.parquet"))

    def export(self, to=None, **wanted):
        export(self.out, [], to, wanted or {"turned": True}, cores=2)
        return "".join(self.capsys.readouterr())

    def turn_deg(self, path, method="modern"):
        turned = np.array(Image.open(self.out / method / "export/panoramas" / path))
        original = np.array(Image.open(self.source / path.replace("~2", "")))
        (columns,) = [n for n in range(256) if np.array_equal(np.roll(original, -n, axis=1), turned)]
        return columns * 360 / 256


@pytest.fixture
def run(tmp_path, capsys):
    run = Run(tmp_path, capsys)
    run.add("a.png", 1)
    run.add("room/b.png", 2)
    run.train()
    return run


def test_the_last_run_is_exported(run):
    run.train(45, "paper")
    run.export()
    assert run.turn_deg("a.png", "paper") == 45
    assert not run.folder.exists()

    (run.out / "config.yaml").write_text("panoramas: null\nmethods: [modern]\n")  # as `canonical` leaves it
    os.utime(run.out / "modern/model/model.json", (0, 0))
    assert "paper/export" in run.export()


def test_headings_edited_in_a_spreadsheet_are_obeyed(run):
    run.export(**EVERYTHING)
    edited = "\ufeffpath;heading_deg;mirrored\r\nroom\\b.png;90;FALSE\r\na.png;22,5;FALSE\r\n"
    (run.out / "modern/headings.csv").write_text(edited, encoding="utf-8")
    assert "Removed" in run.export()
    assert (run.turn_deg("a.png"), run.turn_deg("room/b.png")) == (22.5, 90)
    assert files(run.folder / "thumbnails") == ["room/b.png"]
    assert list(scenes(run.folder / "pannellum.json")) == ["room/b.png"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("path,heading_deg\na.png,east", "line 2: heading_deg 'east' is not a number"),
        ("path,heading_deg\na.png,1\na.png,2", "line 3: a.png has another heading"),
        ("path,heading_deg\nb.png,1", "Did you mean 'room/b.png'"),
        ("path,yaw\na.png,1", "no column 'heading_deg'"),
    ],
)
def test_a_fault_in_the_headings_is_named_and_loses_nothing(run, text, message):
    run.export()
    (run.out / "modern/headings.csv").write_text(text)
    with pytest.raises(WhichwayError, match=message):
        run.export()
    run.train(method="paper")
    assert len(files(run.folder)) == 2


def test_a_place_without_headings_faces_its_typical_view_and_an_erased_heading_turns_nothing(run):
    run.train([np.nan, 90], front_deg=45)
    (run.out / "modern/headings.csv").write_text("path,heading_deg\na.png,\nroom/b.png,\n")
    assert "Did not turn 1 of them, such as room/b.png" in run.export()
    assert (run.turn_deg("a.png"), run.turn_deg("room/b.png")) == (45, 0)


def test_an_erased_row_leaves_its_panorama_out(run):
    run.export(**EVERYTHING)
    (run.out / "modern/headings.csv").write_text("path,heading_deg\na.png,90\n")
    assert "Left out room/b.png: its row is gone" in run.export()
    assert not list(run.folder.rglob("room"))


def test_no_heading_is_applied_to_changed_pixels(run):
    run.export()
    shutil.copy(run.folder / "panoramas/a.png", run.source / "a.png")
    run.add("room/b.png", 2, compress_level=1)  # other bytes, the same pixels
    said = run.export()
    assert "Did not turn 1 of them, such as a.png: their pixels have changed" in said
    assert (run.turn_deg("a.png"), run.turn_deg("room/b.png")) == (0, 90)

    save(run.source / "a.png", texture(3)[:150, :200])  # a photo
    assert "Exported 1 of 2" in run.export()
    assert files(run.folder) == ["panoramas/room/b.png"]


def test_the_table_of_the_first_release_serves(run):
    table = pd.read_parquet(file := run.out / "modern/panoramas.parquet").drop(columns="file_digest")
    file.unlink()
    write_table(run.out / "work/models/modern/placed.parquet", table)
    run.add("room/b.png", 7)
    assert "Did not turn 1 of them" in run.export()
    assert (run.turn_deg("a.png"), run.turn_deg("room/b.png")) == (90, 0)


def test_nothing_is_removed_when_no_original_can_be_found(run):
    run.export()
    shutil.rmtree(run.source)
    run.source.mkdir()
    with pytest.raises(WhichwayError, match="None of the 2"):
        run.export()
    assert len(files(run.folder)) == 2


def test_training_removes_every_trace_of_a_deleted_panorama(run):
    run.export(**EVERYTHING)
    (run.source / "room/b.png").unlink()
    assert "turned copies: 1, tour's panoramas: 1, thumbnails: 1" in run.train(method="paper")
    assert not list(run.folder.rglob("room"))
    for file in (RECORD, "pannellum.json", "tour/pannellum.json", "index.html", "tour/index.html"):
        text = (run.folder / file).read_text()
        assert "a.png" in text
        assert "b.png" not in text
        assert str(run.source.parent) not in text


def test_training_removes_pictures_of_old_headings_only(run):
    run.export(**EVERYTHING)
    assert run.train(90.01) == ""
    assert len(files(run.folder)) == 12
    run.train(45)
    assert list(run.folder.iterdir()) == []


def test_files_of_the_user_are_named_and_kept(run):
    exif = Image.Exif()
    exif[IFD.GPSInfo] = {GPS.GPSLatitude: (51.0, 30.0, 1.5)}
    old = save(run.folder / "panoramas/a.png", texture(5), exif=exif)
    run.export()
    edited = save(run.folder / "panoramas/room/b.png", texture(6))
    before = old.read_bytes(), edited.read_bytes()
    assert "2 in panoramas/; 1 with a GPS position" in run.export()
    assert (run.turn_deg("a~2.png"), run.turn_deg("room/b~2.png")) == (90, 90)
    assert "2 in panoramas/" in run.train(45)
    assert (old.read_bytes(), edited.read_bytes()) == before

    run.export()
    old.unlink()  # as the summary advises
    edited.unlink()
    assert "Left in" not in run.export()
    assert files(run.folder) == ["panoramas/a.png", "panoramas/room/b.png"]


def test_an_earlier_collection_is_named_and_kept(run):
    run.export(viewer="pannellum")
    before = {file: (run.folder / file).read_bytes() for file in files(run.folder)}
    shutil.rmtree(run.source)
    run.add("a.png", 7)
    assert (
        "an export of other panoramas, such as panoramas/a.png (tour's panoramas: 2, thumbnails: 2)"
        in run.train()
    )
    assert f"upload the folder {run.folder / 'tour'}," in run.export(viewer="pannellum")
    assert scenes(run.folder / "tour/pannellum.json") == {"a.png": "panoramas/a.png"}
    assert scenes(run.folder / "pannellum~2.json") == {"a.png": "tour/panoramas/a.png"}
    assert {file: (run.folder / file).read_bytes() for file in before} == before


def test_new_panoramas_are_kept_though_they_share_one_with_the_trained(run, tmp_path):
    new = shutil.copytree(run.source, tmp_path / "new")
    given = [Panorama(path, new / path, 0, False, "", file_digest(new / path)) for path in files(new)]
    export_collection(Collection(given, "new", table="path\n"), run.folder, ExportSettings(turned=True))
    (run.source / "room/b.png").unlink()
    assert "other panoramas" in run.train()
    run.export()
    assert files(run.folder / "panoramas") == ["a.png", "a~2.png", "room/b.png"]
    assert (run.turn_deg("a.png"), run.turn_deg("a~2.png")) == (0, 90)


def test_an_export_that_was_trained_on_is_never_removed(run):
    run.train(0)
    run.export()
    shutil.rmtree(run.source)
    run.source.symlink_to(run.folder / "panoramas")
    assert "nothing in it was removed" in run.train(90)
    assert len(files(run.folder)) == 2


def test_a_killed_export_leaves_nothing_unknown(run, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr("whichway.export.record.Record.save", lambda _: None)
        run.export()
    (scratch := run.folder / "panoramas/.0123456789abcdef.partial.png").write_text("half")
    assert "Left in" not in run.export()
    assert files(run.folder) == ["panoramas/a.png", "panoramas/room/b.png"]
    assert not scratch.exists()


def test_a_folder_of_the_user_loses_nothing_and_the_tour_lies_apart(run, tmp_path):
    site = tmp_path / "site"
    own = ["contract.pdf", "index.html", "pannellum.json", "panoramas/a.png", "tour/index.html"]
    for file in own:
        (site / file).parent.mkdir(exist_ok=True)
        (site / file).write_text("mine")
    assert f"upload the folder {site / 'tour~2'}," in run.export(site, **EVERYTHING)
    (run.source / "room/b.png").unlink()
    run.train()
    said = "\n".join(tidy_export(site, run.out / "modern", run.out / "modern/panoramas.parquet", False))
    assert "Outdated, but left" in said
    assert list(site.rglob("b.png"))

    assert "Removed" in run.export(site, thumbnails=True)
    assert not [file for file in site.rglob("*") if file.is_file() and b"b.png" in file.read_bytes()]
    assert files(site / "tour~2") == ["index.html", "pannellum.json", "panoramas/a.png", "thumbnails/a.png"]
    assert not list(site.rglob("room"))
    assert {(site / file).read_text() for file in own} == {"mine"}


def test_a_tour_keeps_its_folder_and_what_else_is_there_is_named(run, tmp_path):
    site = tmp_path / "site"
    assert "Mind" not in run.export(site, viewer="pannellum")
    (site / "CNAME").write_text("example.org")
    said = run.export(site, viewer="pannellum")
    assert f"upload the folder {site}." in said
    assert "not the tour's: CNAME" in said


@pytest.mark.parametrize(
    ("folder", "message"), [("in/site", "lies inside"), ("out/config.yaml", "is a file")]
)
def test_a_wrong_destination_is_refused(run, tmp_path, folder, message):
    with pytest.raises(WhichwayError, match=message):
        run.export(tmp_path / folder)


def test_a_room_renamed_in_the_headings_is_renamed_in_the_tour(run):
    run.export(viewer="pannellum", title="A & B")
    (run.out / "modern/headings.csv").write_text(
        "path,category,heading_deg\na.png,TV_room,90\nroom/b.png,,90"
    )
    run.export(thumbnails=True)
    tour = json.loads((run.folder / "pannellum.json").read_text())
    assert [scene["title"] for scene in tour["scenes"].values()] == ["TV room", "View"]
    assert "<title>A &amp; B</title>" in (run.folder / "index.html").read_text()


@pytest.mark.parametrize("wanted", [{"turned": True}, {"viewer": "pannellum"}])
def test_an_export_of_the_first_release_is_replaced_under_its_own_names(run, wanted):
    run.add("edited.png", 7)
    run.train()
    table = pd.read_parquet(file := run.out / "modern/panoramas.parquet").drop(columns="file_digest")
    write_table(file, table)
    (text := PngInfo()).add_itxt(
        "XML:com.adobe.xmp",
        '<rdf:Description rdf:about="" xmlns:GPano="http://ns.google.com/photos/1.0/panorama/" '
        'GPano:UsePanoramaViewer="True"/>',
    )
    tour = {"escapeHTML": True, "default": {"firstScene": "a.png", "autoLoad": True}, "scenes": {}}
    for path in table.path:
        is_edited = path == "edited.png"
        save(run.folder / "panoramas" / path, texture(9), pnginfo=None if is_edited else text)
        save(run.folder / "thumbnails" / path, texture(9)[: 30 if is_edited else 48, :64])
        tour["scenes"][path] = {"title": path, "type": "equirectangular", "panorama": path, "yaw": 0}
    (run.folder / "pannellum.json").write_text(json.dumps(tour, indent=2) + "\n")
    (run.source / "room/b.png").unlink()

    run.export(**wanted)
    assert files(run.folder / "thumbnails") == ["a.png", "edited.png", "edited~2.png"]
    assert Image.open(run.folder / "panoramas/edited.png").size == texture(9).shape[1::-1]
    assert not list(run.folder.rglob("room"))
    assert list(scenes(run.folder / "pannellum.json")) == ["a.png", "edited.png"]
    assert Image.open(run.folder / "thumbnails/a.png").size == (640, 480)
    assert Image.open(run.folder / "thumbnails/edited.png").size == (64, 30)
    assert "turned" not in wanted or run.turn_deg("a.png") == 90
