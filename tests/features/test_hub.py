"""Downloads, through Hugging Face's real client from a hub on this machine, and the cache."""

import errno
import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import numpy as np
import pytest
from huggingface_hub import constants

from whichway.backbones.dinov2 import Small
from whichway.backbones.hub import HubFile, cached
from whichway.errors import WhichwayError

CONTENT = b"the weights"
FILE = HubFile("someone/network", "0" * 40, hashlib.sha256(CONTENT).hexdigest(), megabytes=7)
FORMAT1 = Path(__file__).parents[1] / "model" / "format1"
PREDICT = f"import whichway; whichway.load({str(FORMAT1 / 'modern')!r}).predict({str(FORMAT1 / 'images')!r})"


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(f"{self.path} {self.headers['User-Agent']}")
        self.send_response(200)
        self.send_header("X-Repo-Commit", FILE.revision)
        self.send_header("ETag", FILE.sha256)
        self.send_header("Content-Length", len(CONTENT))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(CONTENT)


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.delenv("WHICHWAY_BACKBONE", raising=False)
        yield server
        server.shutdown()


def read(file=FILE):
    with file.fetched() as path:
        return path.read_bytes()


def as_a_new_user(home, *arguments, **variables):
    """Run Python with nothing inherited. Returns the files that are then in the home folder."""
    inherited = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    home.mkdir()
    subprocess.run([sys.executable, *arguments], env=inherited | {"HOME": home} | variables, check=True)
    return [path.relative_to(home) for path in home.rglob("*") if path.is_file()]


def test_a_file_is_announced_and_downloaded_once(hub, capsys):
    assert read() == CONTENT
    hub.requests.clear()
    assert read() == CONTENT
    assert not hub.requests
    assert capsys.readouterr().err.count("Fetching someone/network/model.safetensors (7 MB, once)") == 1


@pytest.mark.parametrize("left", [0, 5])
def test_truncated_weights_are_downloaded_again(hub, left):
    with FILE.fetched() as path:
        path.write_bytes(CONTENT[:left])
    assert read() == CONTENT


def test_other_weights_than_the_pinned_ones_are_refused(hub):
    with pytest.raises(WhichwayError, match="wrong SHA-256"):
        read(replace(FILE, sha256="f" * 64))


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_cache_without_flock_does_not_stop_the_download(hub, monkeypatch, tmp_path, code):
    def flock(descriptor, operation):
        if any(os.path.samestat(os.fstat(descriptor), path.stat()) for path in tmp_path.rglob("*")):
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", flock)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cached("network", lambda: {"weights": np.array(read())})["weights"] == CONTENT


def test_without_network_or_cache_the_error_gives_the_cures(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(WhichwayError, match=r"`paper`.*WHICHWAY_BACKBONE"):
        read()


@pytest.mark.parametrize("below", ["", "someone/network"])
def test_a_users_folder_must_hold_the_pinned_weights(monkeypatch, tmp_path, below):
    monkeypatch.setenv("WHICHWAY_BACKBONE", str(tmp_path))
    (tmp_path / "model.safetensors").write_bytes(b"another network")
    with pytest.raises(WhichwayError, match=r"holds no model\.safetensors of someone/network with the SHA"):
        read()
    (tmp_path / below).mkdir(parents=True, exist_ok=True)
    (tmp_path / below / "model.safetensors").write_bytes(CONTENT)
    assert read() == CONTENT


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:1], lambda b: b[:-30], lambda b: b[:4000] + bytes(8) + b[4008:]],
    ids=["emptied", "one byte", "truncated", "zeroed within"],
)
def test_a_damaged_cache_is_rebuilt(monkeypatch, tmp_path, damage):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with ThreadPoolExecutor(4) as pool:  # jobs that start together
        list(pool.map(lambda _: cached("network", lambda: {"graph": np.full(999, 1)}), range(4)))
    (file,) = (tmp_path / "whichway").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cached("network", lambda: {"graph": np.full(999, 2)})["graph"].sum() == 2 * 999
    assert cached("network", pytest.fail)["graph"].sum() == 2 * 999


def test_a_download_tells_the_hub_nothing_about_its_caller(hub, tmp_path):
    code = f"from whichway.backbones.hub import HubFile\nwith {FILE!r}.fetched(): pass"
    as_a_new_user(tmp_path / "home", "-c", code, HF_ENDPOINT=hub.url)
    assert all(request.startswith("/someone/network/resolve/") for request in hub.requests)
    assert hub.requests


@pytest.mark.parametrize(
    "arguments",
    [("-c", PREDICT), ("-m", "whichway", "predict", FORMAT1 / "modern", FORMAT1 / "images")],
    ids=["function", "command"],
)
def test_predicting_offline_leaves_only_our_cache_in_a_new_home(tmp_path, arguments):
    with Small.weights.fetched() as weights:
        written = as_a_new_user(
            tmp_path / "home", *arguments, WHICHWAY_BACKBONE=weights.parent, HF_HUB_OFFLINE="1"
        )
    assert [path.parent for path in written] == [Path(".cache/whichway")]
