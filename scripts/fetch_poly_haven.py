"""Download real panoramas from Poly Haven (https://polyhaven.com), which publishes them under CC0.

Its API is free for non-commercial use: https://github.com/Poly-Haven/Public-API/blob/master/ToS.md
"""

import argparse
import csv
import hashlib
import json
import re
import sys
from pathlib import Path
from urllib.request import Request, urlopen

HEADERS = {"User-Agent": "whichway-sample"}  # the API asks each program to name itself
PLAIN_NAME = re.compile(r"\w[\w-]*")  # an id becomes a file's name


def download(url: str) -> bytes:
    with urlopen(Request(url, headers=HEADERS), timeout=60) as response:
        return response.read()


def fetch(folder: Path, count: int, resolution: str, api: str) -> None:
    assets = json.loads(download(f"{api}/assets?type=hdris"))
    # A pure sky has no ground, and so shows no place.
    names = [
        name
        for name in assets
        if PLAIN_NAME.fullmatch(name) and "Pure Skies" not in (assets[name].get("category") or "")
    ]
    names = sorted(names, key=lambda name: -assets[name]["download_count"])[:count]
    folder.mkdir(parents=True, exist_ok=True)
    for number, name in enumerate(names, 1):
        print(f"{number} of {len(names)}: {name}", flush=True)
        if not (file := folder / f"{name}.hdr").exists():
            entry = json.loads(download(f"{api}/files/{name}"))["hdri"][resolution]["hdr"]
            if hashlib.md5(content := download(entry["url"])).hexdigest() != entry["md5"]:
                sys.exit(f"{name} arrived damaged. Run this again.")
            file.with_suffix(".part").write_bytes(content)
            file.with_suffix(".part").replace(file)
    with (folder / "poly_haven_credits.csv").open("w", newline="", encoding="utf-8") as table:
        rows = [(f"{name}.hdr", "Poly Haven: " + ", ".join(assets[name]["authors"]), "CC0") for name in names]
        csv.writer(table).writerows([("path", "credit", "licence"), *rows])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="files that it already holds are kept")
    parser.add_argument("--count", type=int, default=24, help="of the most downloaded (default: 24)")
    parser.add_argument("--resolution", choices=["1k", "2k", "4k"], default="2k")
    parser.add_argument("--api", default="https://api.polyhaven.com")
    try:
        fetch(**vars(parser.parse_args()))
    except OSError as error:
        sys.exit(f"The download stopped: {error}. Run this again to go on.")
