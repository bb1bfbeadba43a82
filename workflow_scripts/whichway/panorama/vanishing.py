"""The vertical and the walls of a place, as the directions at which its straight lines vanish.

A segment gives evidence for a direction: the log of how much likelier its slant is if some lines vanish
there than if all slants are alike. The best direction has the most evidence. It is sure only if several sides
of the panorama prefer it to its rivals, since one leaning tree or one roof can give many segments.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from whichway.io.arrays import Array
from whichway.panorama.segments import PIXEL, Segments

REACH_DEG = 36  # from the expected vertical. A wall's axis is then at least 54° from it
SLANT_NOISE = 0.01  # radians: of a long segment, from building and stitching
END_NOISE = 0.4  # pixels: what a segment's ends add
ODDS = 0.3  # of a slant that fits, times its noise
NEAREST = 0.1  # sin² of 18°. Nearer to a direction, every line seems to vanish there, as do a logo's spokes
VOTERS = 300  # the longest segments, which the searches use. The fits use all
SECTORS = 24
SURE = 1.5  # standard errors by which a rival must lose to be ruled out
WALLS_SURE = 2.5  # standard errors by which the walls must beat the average yaw
FLOOR = -0.5  # sin -30°. Lines below are left out of the search for walls: tiles and rugs may lie askew
UP, ALL_AXES = [1], [0, 1, 2]  # rows of a frame: right, up and forward


class Vertical(NamedTuple):
    up: Array  # or down: lines do not tell
    doubt_deg: float  # how far away the furthest direction lies that is not ruled out


def find_vertical(segments: Segments, expected: Array) -> Vertical:
    """The best vertical within REACH_DEG of the ray `expected`, however doubtful."""
    voters = _longest(segments, abs(segments.normals @ expected) < math.sin(math.radians(REACH_DEG + 4)))
    candidates = _spiral(900, REACH_DEG) @ _frame(expected)
    best = candidates[_evidence(voters, candidates, blur=0.015).sum(axis=0).argmax()]
    frame = _fitted(segments, _frame(best), UP)

    rivals = np.vstack([_spiral(150, 4) @ frame, _spiral(150, 12) @ frame, candidates[::2]])
    margins = _evidence(voters, frame[UP]) - _evidence(voters, rivals)
    standing = rivals[_standard_errors(voters, frame, margins) < SURE]
    return Vertical(frame[1], float(angle_deg(standing, frame[1]).max(initial=0.2)))


def find_walls(segments: Segments, up: Array) -> Array | None:
    """The frame (right, up, forward) whose level axes follow the walls, if lines on several sides do.

    All three axes are fitted together, so its second row is a second opinion on the vertical.
    """
    frame = _frame(up)
    is_upright = _likelihoods(segments, frame[UP])[:, 0] > 1
    voters = _longest(segments, ~is_upright & (segments.middles @ up > FLOOR))
    yaws = np.radians(np.arange(180))
    level_rays = np.outer(np.sin(yaws), frame[0]) + np.outer(np.cos(yaws), frame[2])
    evidence = _evidence(voters, level_rays, blur=0.01).reshape(-1, 2, 90).max(axis=1)
    best = evidence.sum(axis=0).argmax()
    if _standard_errors(voters, frame, evidence[:, best] - evidence.mean(axis=1)) < WALLS_SURE:
        return None
    return _fitted(segments, np.array([level_rays[best + 90], up, level_rays[best]]), ALL_AXES)


def angle_deg(rays: Array, ray: Array) -> Array:
    return np.degrees(np.arccos(np.clip(rays @ ray, -1, 1)))


def _likelihoods(segments: Segments, rays: Array, blur: float = 0) -> Array:
    """(segments, rays): the odds that a segment vanishes at a ray. `blur` allows for a grid's coarseness."""
    noise = _noise(segments, blur)[:, None].astype(np.float32)
    rays = rays.T.astype(np.float32)
    distances = 1 - (segments.middles.astype(np.float32) @ rays) ** 2
    misfits = (segments.normals.astype(np.float32) @ rays / noise) ** 2 / np.maximum(distances, NEAREST)
    return ODDS / noise * np.exp(-np.minimum(misfits, 60) / 2) * (distances > NEAREST)


def _evidence(segments: Segments, rays: Array, blur: float = 0) -> Array:
    return _weights(segments)[:, None].astype(np.float32) * np.log(1 + _likelihoods(segments, rays, blur))


def _noise(segments: Segments, blur: float) -> Array:
    return np.sqrt(SLANT_NOISE**2 + (END_NOISE * PIXEL / segments.lengths) ** 2 + blur**2)


def _weights(segments: Segments) -> Array:
    return np.sqrt(segments.lengths / PIXEL)


def _standard_errors(segments: Segments, frame: Array, margins: Array) -> Array:
    """The sum of the segments' margins over its standard error, with each sector of yaw as one witness.

    Sectors overlap, so that it hardly matters where they start.
    """
    yaws = np.arctan2(segments.middles @ frame[0], segments.middles @ frame[2])
    apart = (yaws * SECTORS / (2 * np.pi) - np.arange(0, SECTORS, 0.25)[:, None]) % SECTORS
    sums = (apart < 1).astype(np.float32) @ margins
    return margins.sum(axis=0) / np.sqrt((sums**2).sum(axis=0) / 4 + 1e-9)


def _fitted(segments: Segments, frame: Array, axes: list[int]) -> Array:
    """The nearby frame at whose `axes` the segments vanish best, by reweighted least squares."""
    segments = segments.where(_likelihoods(segments, frame[axes], blur=0.04).max(axis=1) > 0.1)
    for blur in 0.02 * 0.5 ** np.arange(7):
        rays = frame[axes]
        odds = _likelihoods(segments, rays, blur)
        shares = odds / (1 + odds.sum(axis=1, keepdims=True))
        distances = np.maximum(1 - (segments.middles @ rays.T) ** 2, NEAREST)
        weights = (shares / distances * (_weights(segments) / _noise(segments, blur) ** 2)[:, None]).ravel()
        slopes = np.cross(rays, segments.normals[:, None]).reshape(-1, 3)
        misfits = (segments.normals @ rays.T).ravel()
        # The identity holds still what no segment constrains, such as the turn about a lone axis.
        step = np.linalg.solve(slopes.T * weights @ slopes + np.eye(3), -slopes.T @ (weights * misfits))
        frame = frame @ cv2.Rodrigues(step)[0].T
    return frame


def _longest(segments: Segments, eligible: Array) -> Segments:
    segments = segments.where(eligible)
    return segments.where(np.argsort(-segments.lengths)[:VOTERS])


def _frame(up: Array) -> Array:
    """Some right, `up` and forward."""
    right = np.cross(up, np.eye(3)[abs(up).argmin()])
    right /= np.linalg.norm(right)
    return np.array([right, up, np.cross(right, up)])


def _spiral(count: int, radius_deg: float) -> Array:
    """Rays spread evenly within this angle of straight up: a Fibonacci lattice."""
    steps = np.arange(count) + 0.5
    heights = 1 - steps / count * (1 - math.cos(math.radians(radius_deg)))
    turns, radii = steps * np.pi * (3 - math.sqrt(5)), np.sqrt(1 - heights**2)
    return np.column_stack([radii * np.cos(turns), heights, radii * np.sin(turns)])
