"""From a run to its report, and with the saved pins to the next run."""

import pandas as pd

from report.pages import pin, saved, tile
from whichway.demo.collection import write_panoramas
from workflow.runs import headings, train


def test_corrections_made_in_the_page_come_out_exactly_and_move_no_other(open_page, tmp_path):
    panoramas, out = tmp_path / "panoramas", tmp_path / "out"
    write_panoramas(panoramas, "theatre", 6, 0, width=512)
    (panoramas / "theatre/0002.jpg").rename(panoramas / 'theatre/=a, "b".jpg')
    (panoramas / "theatre/broken.jpg").write_text("no picture")
    (tmp_path / "given.csv").write_text("path,heading_deg\ntheatre/0000.jpg,12.34\n")
    train(panoramas, out, "--pins", tmp_path / "given.csv")
    expected = headings(out).set_index("path")
    assert str(tmp_path) not in (out / "report.html").read_text(encoding="utf-8")

    page = open_page(out / "report.html")
    for path in ("theatre/0000.jpg", 'theatre/=a, "b".jpg'):
        pin(page, path, keys=["Shift+ArrowRight"] * 4)
        heading_deg = round((expected.heading_deg[path] + 40 + 180) % 360 - 180, 1)
        expected.loc[path, ["heading_deg", "confidence"]] = heading_deg, 1
        page.reload()
    train(panoramas, out, "--pins", saved(page, "pins.csv"))
    pd.testing.assert_frame_equal(headings(out).set_index("path"), expected, check_exact=True)

    page.reload()
    assert tile(page, "theatre/0000.jpg").inner_text().endswith("corrected")
    assert page.locator("#bar").is_hidden()
