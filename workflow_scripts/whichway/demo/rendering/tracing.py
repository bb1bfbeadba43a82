"""Where a bundle of rays meets the solids.

In its own axes every solid fills the cube from -1 to 1. Rays are columns of (3, rays) arrays, and the loops
over them keep to float32 and do not branch, so that they compile to vector instructions.
"""

import numpy as np

from whichway.config import jit
from whichway.demo.rendering.scene import Shape
from whichway.io.arrays import Array

compiled = jit.compiled(fastmath={"contract", "arcp", "nsz", "nnan"}, error_model="numpy")
Vector = tuple[float, float, float]

ZERO, ONE, TINY, FAR = np.array([0, 1, 1e-12, 1e9], np.float32)
NOTHING = -1

# Round solids are x² + y² + a z² + b z + c ≤ 0 between z = -1 and 1. This is (a, b, c) for each Shape.
QUADRICS = np.array([(0, 0, 0), (1, 0, -1), (0, 0, -1), (-0.25, 0.5, -0.25)], np.float32)


@compiled
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def column(vectors: Array, index: int) -> Vector:
    return vectors[0, index], vectors[1, index], vectors[2, index]


@compiled
def apply(rows: tuple[Vector, Vector, Vector], vector: Vector) -> Vector:
    return dot(rows[0], vector), dot(rows[1], vector), dot(rows[2], vector)


@compiled
def columns(matrix: Array) -> tuple[Vector, Vector, Vector]:
    return column(matrix, 0), column(matrix, 1), column(matrix, 2)


@compiled
def cull(solids: Array, among: Array, planes: Array) -> Array:
    """Those of the solids numbered in `among` that reach inside every plane (x, y, z, least dot product)."""
    kept, count = np.empty_like(among), 0
    for index in among:
        solid = solids[index]
        for plane in range(len(planes)):
            normal = planes[plane, 0], planes[plane, 1], planes[plane, 2]
            x, y, z = apply(columns(solid.axes), normal)
            if dot(solid.centre, normal) + abs(x) + abs(y) + abs(z) < planes[plane, 3]:
                break
        else:
            kept[count] = index
            count += 1
    return kept[:count]


@compiled
def _slab(origin: float, direction: float) -> tuple[float, float]:
    """The distances at which a ray enters and leaves the space between -1 and 1."""
    inverse = ONE / (direction + TINY)
    return -origin * inverse - abs(inverse), -origin * inverse + abs(inverse)


@compiled
def _enter_box(o: Vector, d: Vector) -> float:
    x, y, z = _slab(o[0], d[0]), _slab(o[1], d[1]), _slab(o[2], d[2])
    enter = max(x[0], y[0], z[0])
    return enter if enter < min(x[1], y[1], z[1]) else FAR


@compiled
def _enter_round(o: Vector, d: Vector, quadric: Vector) -> float:
    # Start from the ray's nearest point to the centre: float32 cannot solve for a small solid from afar.
    start = -dot(o, d) / dot(d, d)
    x, y, z = o[0] + start * d[0], o[1] + start * d[1], o[2] + start * d[2]
    a, b, c = quadric
    square = d[0] * d[0] + d[1] * d[1] + a * d[2] * d[2] + TINY
    linear = x * d[0] + y * d[1] + (a * z + b / (ONE + ONE)) * d[2]
    constant = x * x + y * y + (a * z + b) * z + c
    discriminant = linear * linear - square * constant
    side = (-linear - np.sqrt(abs(discriminant))) / square
    side = start + side if (discriminant > ZERO) & (abs(z + side * d[2]) <= ONE) else FAR
    cap = _slab(z, d[2])[0]
    return start + cap if (square * cap + linear + linear) * cap + constant < ZERO else side


@compiled
def intersect(solids: Array, among: Array, origins: Array, rays: Array, count: int) -> tuple[Array, Array]:
    """For the first `count` rays: the distance to the nearest solid and its number, or FAR and NOTHING."""
    distances, hits = np.full(count, FAR), np.full(count, NOTHING, np.int32)
    for index in among:
        solid = solids[index]
        inverse, (x, y, z) = columns(solid.inverse), (solid.centre[0], solid.centre[1], solid.centre[2])
        quadric = QUADRICS[solid.form, 0], QUADRICS[solid.form, 1], QUADRICS[solid.form, 2]
        if solid.form == Shape.BOX:
            for ray in range(count):
                o = apply(inverse, (origins[0, ray] - x, origins[1, ray] - y, origins[2, ray] - z))
                distance = _enter_box(o, apply(inverse, column(rays, ray)))
                if (distance > ZERO) & (distance < distances[ray]):
                    distances[ray], hits[ray] = distance, index
        else:
            for ray in range(count):
                o = apply(inverse, (origins[0, ray] - x, origins[1, ray] - y, origins[2, ray] - z))
                distance = _enter_round(o, apply(inverse, column(rays, ray)), quadric)
                if (distance > ZERO) & (distance < distances[ray]):
                    distances[ray], hits[ray] = distance, index
    return distances, hits
