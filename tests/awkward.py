"""The demo's panoramas in the forms that cameras and downloaders write."""

from functools import cache

import cv2
import numpy as np

from whichway.demo.places import render_panorama
from whichway.panorama.projection import panorama_coordinates, sample

PLACES = ["street", "hotel_room", "beach", "corridor"]


@cache
def _rendered(place):
    return render_panorama(place, "awkward", 512).image


def sphere(seed, width=512):
    """One of the places, turned at random."""
    rolled = np.roll(_rendered(PLACES[seed % len(PLACES)]), np.random.default_rng(seed).integers(512), axis=1)
    return resized(rolled, width, width // 2)


def resized(image, width, height):
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_CUBIC)


def noisy(image, deviation):
    noise = np.random.default_rng(0).normal(0, deviation, (*image.shape[:2], 1))
    return (image + noise).clip(0, 255).astype(np.uint8)


def seen(panorama, right, up, forward):
    rays = np.array(np.broadcast_arrays(right, up, forward), np.float32)
    return sample(panorama, *panorama_coordinates(rays, *panorama.shape[1::-1]))


def faces(panorama, side):
    """By initial. The bottom of the ceiling and the top of the floor meet the front."""
    x = (np.arange(side) + 0.5) * 2 / side - 1
    y = -x[:, None]
    rays = {
        "F": (x, y, 1),
        "R": (1, y, -x),
        "B": (-x, y, -1),
        "L": (-1, y, x),
        "U": (x, 1, -y),
        "D": (x, -1, y),
    }
    return {name: seen(panorama, *ray) for name, ray in rays.items()}


def tiled(squares, rows, background=0):
    """`rows` is such as ".U.. LFRB .D..". A small letter is that face upside down."""
    cells = squares | {name.lower(): face[::-1, ::-1] for name, face in squares.items()}
    cells["."] = np.full_like(squares["F"], background)
    return np.vstack([np.hstack([cells[name] for name in row]) for row in rows.split()])


def cylinder(panorama, above, below):
    """With so many rows above and below the horizon."""
    width = panorama.shape[1]
    longitude = (np.arange(width) + 0.5) * 2 * np.pi / width - np.pi
    up = (above - 0.5 - np.arange(above + below)[:, None]) * 2 * np.pi / width
    return seen(panorama, np.sin(longitude), up, np.cos(longitude))


def dual_fisheye(panorama, side, radius, turn_deg=0, surround=0):
    """Two circles of 190°, whose radius is a share of half the side."""
    x = ((np.arange(side) + 0.5) * 2 / side - 1) / radius
    reach, around = np.hypot(x, x[:, None]), np.arctan2(-x[:, None], x) + np.radians(turn_deg)
    off = reach * np.radians(95)
    right, up = np.sin(off) * np.cos(around), np.sin(off) * np.sin(around)
    lenses = [seen(panorama, sign * right, up, sign * np.cos(off)) for sign in (1, -1)]
    return np.hstack([np.where(reach[..., None] < 1, lens, np.uint8(surround)) for lens in lenses])


def other_eye(panorama, parallax_deg):
    """Shifted sideways, most where the ground is near, and a little darker."""
    rows, columns = np.indices(panorama.shape[:2], np.float32)
    nearness = 0.3 + 0.7 * rows / len(panorama) * np.cos(columns * 4 * np.pi / columns.shape[1]) ** 2
    shifted = sample(panorama, columns + nearness * np.float32(parallax_deg / 360 * columns.shape[1]), rows)
    return (shifted * 0.95).astype(np.uint8)


def with_segment(path, packet):
    """Put another XMP segment at the start of a JPEG."""
    content, segment = path.read_bytes(), b"http://ns.adobe.com/xap/1.0/\0" + packet
    path.write_bytes(content[:2] + b"\xff\xe1" + (len(segment) + 2).to_bytes(2) + segment + content[2:])
    return path
