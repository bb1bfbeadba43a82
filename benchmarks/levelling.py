"""How well tilts and walls are found in real panoramas, tilted at random by 2° to 20° and as they are.

python benchmarks/levelling.py DATA SCRATCH [--headings | --speed]

With --headings it aligns the bedrooms and the streets instead, as they are and tilted: ten minutes.
Otherwise SCRATCH gets poses.csv, and moved.png: those moved by over 3°, before and after.
The constants were chosen on the even-numbered bedrooms, streets, plazas and nature. The rest is "held out".
"""

import sys
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

import whichway
from tilting import collection, random_tilt, tilted_file, warped
from timing import best_seconds, one_core
from whichway.angles import wrap_deg
from whichway.panorama.levelling import UP, find_pose, up_ray
from whichway.panorama.pose import LEVEL, Pose, correction
from whichway.panorama.projection import level, relevelled_yaw_deg, rotation
from whichway.panorama.reading import read_panorama
from whichway.panorama.segments import WIDTH
from whichway.panorama.vanishing import angle_deg

GRADE = 0.15  # of the made-up hills


def up_of(pose: Pose) -> np.ndarray:
    return up_ray((pose.pitch_deg, pose.roll_deg))


def measured(data: Path, scratch: Path, path: str) -> dict[str, float]:
    """Angles in degrees, which are NaN after an abstention."""
    untouched = find_pose(read_panorama(data / path, WIDTH))
    panorama = read_panorama(tilted_file(data, scratch, path), WIDTH)
    pose = find_pose(panorama)
    to_source = rotation(*random_tilt(path))
    walls = np.radians(pose.walls_deg)
    wall = to_source @ rotation(pose.pitch_deg, pose.roll_deg).T @ [np.sin(walls), 0, np.cos(walls)]
    return {
        "error": angle_deg(to_source @ up_of(pose), UP),
        "repeat_error": angle_deg(to_source @ up_of(pose), up_of(untouched)),
        "levelled": pose.levelled,
        "walls": np.degrees(np.arctan2(wall[0], wall[2])),
        "own_pitch": untouched.pitch_deg,
        "own_roll": untouched.roll_deg,
        "own_walls": untouched.walls_deg,
        "own_tilt": angle_deg(up_of(untouched), UP),
        "moved": angle_deg(up_ray(correction(untouched) or LEVEL), UP),
    }


def summary(rows: pd.DataFrame) -> dict[str, float]:
    """An abstention is a miss. `repeat` compares with the pose found in the source, which may itself lean."""
    error, walls = rows.error.fillna(180), rows.walls_error[rows.walls_deg.notna()].fillna(45)
    return {
        "count": len(rows),
        "abstains": rows.error.isna().mean(),
        "levelled": rows.levelled.mean(),
        "median": error.median(),
        "<2.5": (error < 2.5).mean(),
        "<3": (error < 3).mean(),
        ">5": (rows.error > 5).mean(),
        "repeat <3": (rows.repeat_error < 3).mean(),
        "repeat >5": (rows.repeat_error > 5).mean(),
        "walls median": walls.median(),
        "walls <3": (walls < 3).mean(),
        "moved >3": (rows.moved > 3).sum(),
    }


def accuracy(table: pd.DataFrame) -> None:
    number = table.path.str.extract(r"(\d+)\.jpg")[0].astype(int)
    chosen_on = table.kind.str.fullmatch("panoramas/(bedroom|street|plaza|nature)") & (number % 2 == 0)
    targets = {
        "rooms": table.walls_deg.notna(),
        "streets": table.kind == "panoramas/street",
        "plazas and nature": table.kind.str.fullmatch("panoramas/(plaza|nature)"),
        "all": table.kind.notna(),
    }
    sets = targets | {f"{name}, held out": rows & ~chosen_on for name, rows in targets.items()}
    sets |= {kind: table.kind == kind for kind in table.kind.unique()}
    print(pd.DataFrame({name: summary(table[rows]) for name, rows in sets.items()}).T.round(3).to_csv())


def controls(data: Path, table: pd.DataFrame) -> None:
    """What must not matter: a roll and a flip, a hill, and the traces that tilting leaves in a file."""
    changes, hills, traces = [], [], []
    for row in table[table.kind == "panoramas/street"].dropna(subset="own_walls")[1::4].itertuples():
        panorama, own = read_panorama(data / row.path, WIDTH), up_ray((row.own_pitch, row.own_roll))
        pose = find_pose(np.roll(panorama, WIDTH // 8 + 3, axis=1)[:, ::-1].copy())
        turn = cv2.Rodrigues(UP * 2 * np.pi * (WIDTH // 8 + 3) / WIDTH)[0]
        changes.append(angle_deg(up_of(pose) * [-1, 1, 1], turn @ own))
        along = np.array([np.sin(np.radians(row.own_walls)), 0, np.cos(np.radians(row.own_walls))])
        hills.append(
            angle_deg(up_of(find_pose(warped(panorama, np.eye(3) + GRADE * np.outer(own, along)))), own)
        )
        # The street's JPEG blocks and poles without its lines: what a coarser JPEG adds to it, on grey.
        coarse = cv2.imdecode(cv2.imencode(".jpg", panorama, [cv2.IMWRITE_JPEG_QUALITY, 75])[1], 1)
        residue = (128 + coarse.astype(int) - panorama).clip(0, 255).astype(np.uint8)
        traces.append(angle_deg(up_of(find_pose(warped(residue, rotation(*random_tilt(row.path))))), UP))
    print("control on streets,count,abstains,median change,largest change")
    for name, angles in {"rolled and flipped": changes, "sheared into a hill": hills}.items():
        angles = pd.Series(angles)
        print(f"{name},{len(angles)},{angles.isna().sum()},{angles.median():.2f},{angles.max():.2f}")
    print(f"only JPEG's traces,{len(traces)},{np.isnan(traces).sum()},,")


def draw_moved(data: Path, table: pd.DataFrame, file: Path) -> None:
    pairs = []
    for row in table[table.moved > 3].itertuples():
        before = read_panorama(data / row.path, WIDTH)
        pair = np.hstack([before, level(before, row.own_pitch, row.own_roll)])[96:-128].copy()
        pair[::3, ::64] = pair[WIDTH // 4 - 96, ::3] = 255, 255, 0
        pairs.append(cv2.putText(pair, f"{row.path} {row.moved:.1f}", (4, 20), 0, 0.7, (255, 0, 0), 2))
    if pairs:
        cv2.imwrite(file, np.vstack(pairs)[..., ::-1])


def speed(data: Path, scratch: Path) -> None:
    """Every file is decoded to the same width, so its size does not matter."""
    panoramas = (
        read_panorama(tilted_file(data, scratch, path), WIDTH) for path in collection(data).path[::10]
    )
    times = [1000 * best_seconds(partial(find_pose, panorama), 2) for panorama in panoramas]
    print(f"ms a panorama,median {np.median(times):.0f},longest {max(times):.0f}")


def headings(data: Path, scratch: Path) -> None:
    """`whichway.align` with its defaults and five true pins, scored on the other panoramas."""
    labels = pd.read_csv(data / "labels.csv")
    print("place,panoramas,count,levelled,mean error,median error")
    for place, period_deg in [("street", 180), ("bedroom", 360)]:
        truth = labels[labels.path.str.startswith(f"{place}/")]
        paths = ["panoramas/" + path for path in truth.path]
        for name, files, tilts in [
            ("as they are", [data / path for path in paths], [LEVEL] * len(paths)),
            ("tilted", [tilted_file(data, scratch, path) for path in paths], map(random_tilt, paths)),
        ]:
            found = whichway.align(
                files, pins=dict(zip(map(str, files[:5]), truth.heading_deg, strict=False))
            )
            yaws_deg = [
                relevelled_yaw_deg(row.heading_deg, correction(row) or LEVEL, tilt)
                for row, tilt in zip(found.itertuples(), tilts, strict=True)
            ]
            errors = abs(wrap_deg(yaws_deg - truth.heading_deg, period_deg))[5:]
            scores = f"{found.levelled.sum()},{errors.mean():.2f},{np.median(errors):.2f}"
            print(f"{place},{name},{len(errors)},{scores}", flush=True)


def main(data: Path, scratch: Path) -> None:
    table = collection(data)
    table = table.join(pd.DataFrame([measured(data, scratch, path) for path in table.path]))
    walls = pd.read_csv(data / "walls.csv")
    table = table.merge(walls.assign(path="panoramas/" + walls.path), how="left")
    table["walls_error"] = abs(wrap_deg(table.walls - table.walls_deg, 90))
    table.to_csv(scratch / "poses.csv", index=False)
    accuracy(table)
    controls(data, table)
    draw_moved(data, table, scratch / "moved.png")
    speed(data, scratch)


if __name__ == "__main__":
    one_core()
    part = {"--headings": headings, "--speed": speed}[sys.argv[3]] if sys.argv[3:] else main
    part(Path(sys.argv[1]), Path(sys.argv[2]))
