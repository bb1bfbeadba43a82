"""Stands in for SigLIP: a backbone that knows the names of colours, and rooms that are painted in them."""

import numpy as np
import PIL.Image

from whichway.backbones.backbone import Tokens, WordBackbone

COLOURS = {
    "red": (220, 40, 40),
    "green": (40, 220, 40),
    "blue": (40, 40, 220),
    "yellow": (220, 220, 40),
    "white": (220, 220, 220),
    "black": (40, 40, 40),
}
PLACES = """
extend: false
places:
  red_room: {place: a red room, front: [a yellow door, something yellow]}
  green_hall: {place: [a green hall, a green passage], front: a white door, symmetry: III}
  blue_yard: {place: a blue yard}
"""


class Colours(WordBackbone):
    """A vector has the share of each colour."""

    sharpness, least_cosine = 20.0, 0.3

    def size(self, rows, columns):
        return 4 * columns, 4 * rows

    def run(self, image):
        distances = np.abs(image[:, :, None].astype(int) - list(COLOURS.values())).sum(axis=-1)
        shares = np.eye(len(COLOURS))[distances.argmin(axis=-1)]
        patches = shares.reshape(len(image) // 4, 4, -1, 4, len(COLOURS)).mean(axis=(1, 3))
        return Tokens(patches.mean(axis=(0, 1)), patches, patches)

    def pooled(self, tokens, windows, attentive):
        return np.tensordot(windows, tokens, 2)

    def read(self, captions):
        return np.array([[name in caption for name in COLOURS] for caption in captions], np.float32)


def room(walls, doors, seed=0):
    """A panorama with walls of one colour, and `doors`: a colour for each of some yaws."""
    yaws_deg = (np.arange(512) + 0.5) * 360 / 512 - 180
    image = np.full((256, 512, 3), COLOURS[walls], float)
    for yaw_deg, colour in doors.items():
        image[90:180, np.abs((yaws_deg - yaw_deg + 180) % 360 - 180) < 14] = COLOURS[colour]
    shades = np.random.default_rng(seed).uniform(-25, 25, (8, 16, 1)).repeat(32, 0).repeat(32, 1)
    return (image + np.roll(shades, 16, axis=1)).astype(np.uint8)


def write_room(file, *arguments):
    file.parent.mkdir(parents=True, exist_ok=True)
    PIL.Image.fromarray(room(*arguments)).save(file)
