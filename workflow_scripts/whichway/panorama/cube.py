"""Cube maps: finding six squares in a frame, fitting them together, and making a sphere of them.

Programs disagree on the order of the faces and on how the top and the bottom are turned, so edges decide.
"""

from itertools import permutations
from typing import NamedTuple

import cv2
import numpy as np

from whichway.io.arrays import Array, Image
from whichway.panorama.layout import Box, Face
from whichway.panorama.projection import panorama_rays
from whichway.panorama.source import Source

STRIPS, BLOCK, CROSSES = ((6, 1), (1, 6)), (3, 2), ((4, 3), (3, 4))  # columns and rows
SIDE = 64  # at which edges are compared
TOP, RIGHT, BOTTOM, LEFT = range(4)  # an anticlockwise quarter turn brings edge e + 1 to where e was
CLOSE_FIT = 0.4  # the twelve edges' mismatch, against that of edges paired at random
LEAST_CONTINUITY = 0.35
CLEAR_LEAD = 1.15  # of the second best order's mismatch over the best one's
# For front, right, back, left, up and down: where the face's right, its bottom and its centre point.
AXES = np.array(
    [
        [(1, 0, 0), (0, -1, 0), (0, 0, 1)],
        [(0, 0, -1), (0, -1, 0), (1, 0, 0)],
        [(-1, 0, 0), (0, -1, 0), (0, 0, -1)],
        [(0, 0, 1), (0, -1, 0), (-1, 0, 0)],
        [(1, 0, 0), (0, 0, 1), (0, 1, 0)],
        [(1, 0, 0), (0, 0, -1), (0, -1, 0)],
    ],
    np.float32,
)


class Squares(NamedTuple):
    parts: tuple[Box, ...]
    turns: tuple[int, ...] = (0,) * 6  # that bring each upright, if it is a side
    certain: bool = False  # whether they can be nothing but a cube map, even if they do not fit


def squares(source: Source) -> Squares | None:
    """Six squares that may be a cube's faces. Of a cross or a skybox, the front comes first."""
    if source.skybox:
        return Squares((source.whole,) * 6, certain=True)
    width, height = source.size
    for columns, rows in (*STRIPS, BLOCK, *CROSSES):
        if abs(width / columns - height / rows) < 1 and width >= 16 * columns:
            break
    else:
        return None
    boxes = {
        (column, row): Box(
            column * width // columns,
            row * height // rows,
            (column + 1) * width // columns,
            (row + 1) * height // rows,
        )
        for row, column in np.ndindex(rows, columns)
    }
    grey = cv2.cvtColor(source.preview, cv2.COLOR_RGB2GRAY)
    grey = cv2.resize(grey, (SIDE * columns, SIDE * rows), interpolation=cv2.INTER_AREA).astype(np.float32)
    if (columns, rows) in CROSSES:
        cells = _cross(grey, columns, rows)
        back_turns = 2 if rows == 4 else 0  # it hangs upside down from the floor
        parts, is_sharp = tuple(boxes[cell] for cell in cells), _breaks(grey) > 3
        return Squares(parts, (0, 0, 0, 0, 0, back_turns), is_sharp) if parts else None
    if (columns, rows) == BLOCK:
        return Squares(tuple(boxes.values())) if _breaks(grey) + _breaks(grey.T) > 2 else None
    lines = grey if columns == 1 else grey.T
    breaks = _breaks(np.vstack([lines, lines[:SIDE]]))  # where its ends meet, too
    return Squares(tuple(boxes.values()), certain=breaks > 2) if breaks else None


def _cross(grey: Array, columns: int, rows: int) -> list[tuple[int, int]]:
    """Column and row of the six cells of a cross. Empty unless all other cells have one plain colour."""
    insides = grey.reshape(rows, SIDE, columns, SIDE)[:, 4:-4, :, 4:-4]
    unlike = np.abs(insides - np.median(insides[::2])).mean(axis=(1, 3))
    front = int(unlike[[0, 2]].sum(axis=0).argmax())
    ring = [((front + step) % columns, 1) for step in range(columns)]
    cells = [*ring, (front, 0), (front, 2), (front, 3)][:6]
    others = [unlike[row, column] for row, column in np.ndindex(rows, columns) if (column, row) not in cells]
    return cells if max(others) <= 2 else []


def _breaks(grey: Array) -> int:
    """At how many borders between a square and the one below it the picture breaks off."""
    steps = np.abs(grey[3:] - grey[:-3]).reshape(len(grey) - 3, -1, SIDE).mean(axis=2)
    borders = np.arange(SIDE, len(grey), SIDE) - 2
    return int(np.sum(steps[borders] > 2 + 1.5 * np.maximum(steps[borders - 4], steps[borders + 4])))


class Fit(NamedTuple):
    faces: tuple[Face, ...]
    close: bool  # whether the edges continue into each other
    clear: bool  # and whether no other order does nearly as well


def fit(images: list[Image], turns: tuple[int, ...]) -> Fit:
    """The best of all ways to join six squares, each SIDE wide, with the four sides upright."""
    upright = [np.rot90(image, turn) for image, turn in zip(images, turns, strict=True)]
    edges = np.array([[np.rot90(image, edge)[0] for edge in range(4)] for image in upright], np.float32)
    # Edges run clockwise around their faces, so two that meet run against each other.
    mismatch = np.abs(edges[:, :, None, None] - edges[:, :, ::-1]).mean(axis=(4, 5))
    costs = mismatch.tolist()

    def cost(joints: list[tuple[int, int, int, int]]) -> float:
        return sum(costs[a][b][c][d] for a, b, c, d in joints)

    orders = []
    for *sides, up, down in permutations(range(6)):
        if sides[0] == min(sides):
            if sides == [0, 5, 1, 4]:  # +x, -x, +y, -y, +z, -z has its front at +z
                sides = [4, 0, 5, 1]
            ring = [(sides[k], RIGHT, sides[(k + 1) % 4], LEFT) for k in range(4)]
            tops = [[(sides[k], TOP, up, (BOTTOM - k + turn) % 4) for k in range(4)] for turn in range(4)]
            bottoms = [
                [(sides[k], BOTTOM, down, (TOP + k + turn) % 4) for k in range(4)] for turn in range(4)
            ]
            top, bottom = min(tops, key=cost), min(bottoms, key=cost)
            faces = [*((side, 0) for side in sides), (up, tops.index(top)), (down, bottoms.index(bottom))]
            orders.append((cost(ring + top + bottom), faces, ring + top + bottom))
    (least, faces, joints), (second, _, _) = sorted(orders)[:2]
    detail = np.diff(edges.mean(axis=3))
    detail = np.tanh(detail / (detail.std() + 0.01))
    one, other = np.array([(detail[a, b], -detail[c, d, ::-1]) for a, b, c, d in joints]).swapaxes(0, 1)
    continuity = np.vdot(one, other) / np.sqrt(np.vdot(one, one) * np.vdot(other, other) + 1)
    close = least / 12 < CLOSE_FIT * mismatch.mean() and continuity > LEAST_CONTINUITY
    return Fit(
        tuple(Face(part, (turn + turns[part]) % 4) for part, turn in faces),
        bool(close),
        second > CLEAR_LEAD * least,
    )


def cube_to_sphere(images: list[Image], faces: tuple[Face, ...], width: int) -> Image:
    """(width/2, width, 3), with the middle of the front face at its centre."""
    side = len(images[0])
    padded = [
        np.pad(np.rot90(images[part], turns), ((1, 1), (1, 1), (0, 0)), "edge") for part, turns in faces
    ]
    atlas = np.vstack([np.hstack(padded[:3]), np.hstack(padded[3:])])
    sphere = np.empty((width // 2, width, 3), np.uint8)
    for top in range(0, len(sphere), 64):  # in strips: all the rays of a large panorama would take gigabytes
        rays = np.moveaxis(panorama_rays(width, range(top, min(top + 64, len(sphere)))), 0, -1)
        face = (rays @ AXES[:, 2].T).argmax(axis=-1)
        across, down, depth = np.einsum("rcij,rcj->irc", AXES[face], rays)
        columns = (across / depth + 1) * side / 2 + 0.5 + face % 3 * (side + 2)
        rows = (down / depth + 1) * side / 2 + 0.5 + face // 3 * (side + 2)
        sphere[top : top + 64] = cv2.remap(
            atlas, columns.astype(np.float32), rows.astype(np.float32), cv2.INTER_LINEAR
        )
    return sphere
