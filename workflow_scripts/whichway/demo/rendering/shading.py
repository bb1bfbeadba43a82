"""The colours that a bundle of rays sees: paint, sky, sun, shadows, lamps and haze. The eye is the origin."""

from typing import NamedTuple

import numpy as np

from whichway.demo.rendering.patterns import LEVELS, SIDE, Pattern
from whichway.demo.rendering.scene import Light, Shape
from whichway.demo.rendering.tracing import (
    FAR,
    NOTHING,
    ONE,
    QUADRICS,
    ZERO,
    Vector,
    apply,
    column,
    columns,
    compiled,
    cull,
    dot,
    intersect,
)
from whichway.io.arrays import Array

SHADOW_RANGE = 70.0  # metres; beyond this a shadow is thinner than a pixel
NEGLIGIBLE = np.float32(0.1)  # a floor under weights: powers of smaller ones would be slow subnormal numbers


class World(NamedTuple):
    """A scene as the compiled code reads it."""

    solids: Array
    casters: Array  # the numbers of the solids that cast shadows
    lamps: Array
    washes: Array
    light: Light
    sun_axes: Array  # three perpendicular columns, the last towards the sun
    atlas: Array
    pixel: float  # its width in radians


@compiled
def _texel(atlas: Array, pattern: int, u: float, v: float, blur: float) -> float:
    """A pattern's value at (u, v), averaged over about `blur`; all three count in repeats."""
    level, side = 0, SIDE
    while blur * side > 1 and level < LEVELS - 1:
        level, side = level + 1, side >> 1
    x, y = u * side - 0.5, v * side - 0.5
    x0, y0 = np.floor(x), np.floor(y)
    left, right = np.uint32(int(x0) & (side - 1)), np.uint32(int(x0 + 1) & (side - 1))
    low, high = np.uint32(int(y0) & (side - 1)), np.uint32(int(y0 + 1) & (side - 1))
    page, x, y = np.uint32(pattern), x - x0, y - y0
    below = atlas[page, level, low, left] * (1 - x) + atlas[page, level, low, right] * x
    above = atlas[page, level, high, left] * (1 - x) + atlas[page, level, high, right] * x
    return (below + (above - below) * y) / 255


@compiled
def _face(form: int, point: Vector) -> Vector:
    """The outward direction at a point of a solid, in the solid's own axes."""
    x, y, z = point
    if form == Shape.BOX:
        most = max(abs(x), abs(y), abs(z))
        return x if abs(x) == most else ZERO, y if abs(y) == most else ZERO, z if abs(z) == most else ZERO
    if abs(z) > 0.999:
        return ZERO, ZERO, z
    return x, y, QUADRICS[form, 0] * z + QUADRICS[form, 1] / (ONE + ONE)


@compiled
def _paint(world: World, rays: Array, distances: Array, hits: Array) -> tuple[Array, Array, Array]:
    """Each ray's unlit colour, unit normal and glow. The sky is all glow."""
    count, light, atlas, solids = len(hits), world.light, world.atlas, world.solids
    colours, normals = np.empty((3, count), np.float32), np.zeros((3, count), np.float32)
    glows = np.ones(count, np.float32)
    for ray in range(count):
        d, distance = column(rays, ray), distances[ray]
        if hits[ray] == NOTHING:
            up = abs(d[2])
            scale, blue = 0.16 / (up + 0.12), 1.25 * up / (up + 0.25)
            u, v = d[0] * scale + light.cloud_shift[0], d[1] * scale + light.cloud_shift[1]
            cloud = light.clouds * blue * _texel(atlas, Pattern.CLOUDS.value, u, v, 0.0)
            for c in range(3):
                clear = light.horizon[c] + blue * (light.zenith[c] - light.horizon[c])
                colours[c, ray] = clear + cloud * (1 - clear)
            continue
        solid = solids[hits[ray]]
        inverse, centre = solid.inverse, solid.centre
        offset = d[0] * distance - centre[0], d[1] * distance - centre[1], d[2] * distance - centre[2]
        point = apply(columns(inverse), offset)
        face = _face(solid.form, point)
        normal = dot(inverse[0], face), dot(inverse[1], face), dot(inverse[2], face)
        length = np.sqrt(dot(normal, normal))
        mix = 0.0
        if solid.pattern != Pattern.PLAIN:
            # Project the pattern along the axis that the surface faces most.
            flat = abs(face[2]) > max(abs(face[0]), abs(face[1]))
            across, up = 0 if flat or abs(face[1]) > abs(face[0]) else 1, 1 if flat else 2
            u = (point[across] + 1.0) * solid.half[across] * solid.density[0]
            v = (point[up] + 1.0) * solid.half[up] * solid.density[1]
            slant = np.sqrt(length / (abs(dot(normal, d)) + 1e-6))
            mix = _texel(
                atlas, int(solid.pattern), u, v, world.pixel * distance * slant * solid.density[1] / 2
            )
        for c in range(3):
            colours[c, ray] = solid.colour[c] + mix * (solid.second[c] - solid.colour[c])
            normals[c, ray] = normal[c] / length
        glows[ray] = solid.glow
    return colours, normals, glows


@compiled
def _shadows(world: World, points: Array, distances: Array) -> Array:
    """For each point, the solid that hides the sun from it, or NOTHING."""
    count, axes = len(distances), columns(world.sun_axes)
    low, high = (FAR, FAR, FAR), (-FAR, -FAR, -FAR)
    rays = np.empty((3, count), np.float32)
    for ray in range(count):
        rays[0, ray], rays[1, ray], rays[2, ray] = axes[2]
        if distances[ray] < SHADOW_RANGE:
            x, y, z = apply(axes, column(points, ray))
            low = min(low[0], x), min(low[1], y), min(low[2], z)
            high = max(high[0], x), max(high[1], y), max(high[2], z)
    planes = np.empty((5, 4), np.float32)  # the shaft from these points to the sun
    for plane in range(5):
        axis, sign = plane // 2, 1 - plane % 2 * 2
        for c in range(3):
            planes[plane, c] = sign * axes[axis][c]
        planes[plane, 3] = low[axis] if sign > 0 else -high[axis]
    return intersect(world.solids, cull(world.solids, world.casters, planes), points, rays, count)[1]


@compiled
def _wash(washes: Array, rays: Array, colours: Array) -> None:
    """Scale each colour by a blend of the washes near its ray. Highlights roll off, so none burns out."""
    count = colours.shape[1]
    sums = np.zeros((4, count), np.float32)  # of the weighted gains, and of the weights
    for wash in range(len(washes)):
        x, y, z, red, green, blue = washes[wash]
        for ray in range(count):
            weight = max(ONE + dot(column(rays, ray), (x, y, z)), NEGLIGIBLE)
            for _ in range(3):  # the eighth power falls to a half at 33°
                weight *= weight
            sums[0, ray] += weight * red
            sums[1, ray] += weight * green
            sums[2, ray] += weight * blue
            sums[3, ray] += weight
    for c in range(3):
        for ray in range(count):
            gain = sums[c, ray] / sums[3, ray]
            colours[c, ray] *= gain / (ONE + colours[c, ray] * max(gain - ONE, ZERO))


@compiled
def look(world: World, among: Array, rays: Array, count: int) -> tuple[Array, Array]:
    """The colours, (3, count), and the solids that the first `count` unit rays see."""
    light, points = world.light, np.zeros((3, count), np.float32)
    distances, hits = intersect(world.solids, among, points, rays, count)
    colours, normals, glows = _paint(world, rays, distances, hits)
    lift = np.float32(0.004)  # or a surface would shadow itself
    for c in range(3):
        for ray in range(count):
            points[c, ray] = rays[c, ray] * distances[ray] + lift * normals[c, ray]
    blockers, sun = _shadows(world, points, distances), column(world.sun_axes, 2)
    brightness = np.empty(count, np.float32)
    for ray in range(count):
        lit = (blockers[ray] == NOTHING) | (distances[ray] >= SHADOW_RANGE)
        direct = max(dot(column(normals, ray), sun), ZERO) if lit else ZERO
        facing = abs(dot(column(normals, ray), column(rays, ray)))  # rounds off what the sun does not reach
        brightness[ray] = light.ambient * (0.88 + 0.1 * normals[2, ray] + 0.16 * facing) + light.sun * direct
    for lamp in range(len(world.lamps)):
        x, y, z, reach, power = world.lamps[lamp]
        for ray in range(count):
            way = x - points[0, ray], y - points[1, ray], z - points[2, ray]
            square = dot(way, way)
            facing = (ONE + dot(way, column(normals, ray)) / np.sqrt(square)) / (ONE + ONE)
            brightness[ray] += power * facing * reach * reach / (reach * reach + square)
    for c in range(3):
        tint, horizon = np.float32(light.tint[c]), np.float32(light.horizon[c])
        for ray in range(count):
            colour = colours[c, ray] * (brightness[ray] + glows[ray] * (ONE - brightness[ray]))
            distance = distances[ray] if hits[ray] != NOTHING else ZERO
            haze = distance / (distance + np.float32(light.visibility))
            colours[c, ray] = min(tint * (colour + haze * (horizon - colour)), ONE)
    if len(world.washes):
        _wash(world.washes, rays, colours)
    return colours, hits
