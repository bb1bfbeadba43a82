"""The script that fetches real panoramas, against a local stand-in for Poly Haven's API."""

import hashlib
import json
import subprocess
import sys
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import cv2
import numpy as np
import pytest

import whichway
from whichway.demo.places import render_panorama

SCRIPT = Path(__file__).parents[1] / "scripts/fetch_poly_haven.py"


@pytest.fixture
def api(tmp_path):
    (site := tmp_path / "site" / "files").mkdir(parents=True)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parent))
    address = f"http://127.0.0.1:{server.server_port}"
    light = (render_panorama("street", 0, width=512)[0][..., ::-1] / np.float32(255)) ** 2.2
    (site / "any.hdr").write_bytes(content := cv2.imencode(".hdr", light)[1].tobytes())
    entry = {"url": f"{address}/files/any.hdr", "md5": hashlib.md5(content).hexdigest(), "size": len(content)}
    categories = {"rare": "Streets", "street": "Streets", "sky": "Pure Skies/Clear", "../out": "Streets"}
    assets = {
        name: {"category": category, "download_count": count, "authors": {"first": "All"}}
        for count, (name, category) in enumerate(categories.items())
    }
    (site.parent / "assets").write_text(json.dumps(assets))
    (site / "street").write_text(json.dumps({"hdri": {"2k": {"hdr": entry}}}))
    Thread(target=server.serve_forever, daemon=True).start()
    yield address
    server.shutdown()
    server.server_close()


def fetch(folder, api):
    command = [sys.executable, SCRIPT, folder, "--count", "1", "--api", api]
    return subprocess.run(command, capture_output=True, text=True, check=False).stderr


def test_the_most_downloaded_place_arrives_as_a_panorama_with_its_credit(tmp_path, api):
    assert fetch(tmp_path / "real", api) == ""
    assert list(whichway.level(tmp_path / "real").path) == ["street.hdr"]
    assert "street.hdr,Poly Haven: first,CC0" in (tmp_path / "real/poly_haven_credits.csv").read_text()


def test_a_damaged_download_is_not_kept(tmp_path, api):
    (tmp_path / "site/files/any.hdr").write_text("cut short")
    assert "street arrived damaged" in fetch(tmp_path / "real", api)
    assert list((tmp_path / "real").iterdir()) == []
