"""Rendering tile by tile. Each tile tries only the solids in its sight, and samples more at edges."""

import numpy as np

from whichway.demo.rendering.shading import World, look
from whichway.demo.rendering.tracing import Vector, apply, column, columns, compiled, cull, dot
from whichway.io.arrays import Array, Image

EDGE = 0.1  # the contrast between a pixel's corners at which it is sampled inside as well
INSIDE = ((0.3, 0.6), (0.7, 0.4))  # where, as shares of its width and height


@compiled
def _unit(x: float, y: float, z: float) -> Vector:
    length = np.sqrt(x * x + y * y + z * z)
    return x / length, y / length, z / length


@compiled
def _sight(rays: Array, width: int) -> Array:
    """Four planes through the eye that enclose a tile's rays, which come in rows of `width`."""
    count = rays.shape[1]
    middle = count // width // 2 * width
    a, b = column(rays, middle), column(rays, middle + width - 1)
    ahead = _unit(a[0] + b[0], a[1] + b[1], a[2] + b[2])
    x, y, z = _unit(b[0] - a[0], b[1] - a[1], b[2] - a[2])
    down = ahead[1] * z - ahead[2] * y, ahead[2] * x - ahead[0] * z, ahead[0] * y - ahead[1] * x
    planes = np.zeros((4, 4), np.float32)
    for number, side in enumerate(((x, y, z), down)):
        slope = 0.0
        for ray in range(count):
            slope = max(slope, abs(dot(column(rays, ray), side)) / dot(column(rays, ray), ahead))
        for c in range(3):
            planes[2 * number, c] = slope * ahead[c] + side[c]
            planes[2 * number + 1, c] = slope * ahead[c] - side[c]
    return planes


@compiled
def render_tile(world: World, corners: Array, camera: Array, image: Image, seen: Array) -> None:
    """Fill a tile of the image, and of the map of solids, from the camera's rays at its pixels' corners."""
    height, width = seen.shape
    stride, rows = width + 1, columns(camera)
    rays = np.empty((3, (height + 1) * stride), np.float32)
    for y in range(height + 1):
        for x in range(stride):
            ray, corner = y * stride + x, (corners[y, x, 0], corners[y, x, 1], corners[y, x, 2])
            rays[0, ray], rays[1, ray], rays[2, ray] = apply(rows, corner)
    among = cull(world.solids, np.arange(len(world.solids)).astype(np.int32), _sight(rays, stride))
    colours, hits = look(world, among, rays, rays.shape[1])

    edges, count = np.empty(height * width, np.int32), 0
    inner = np.empty((3, len(INSIDE) * height * width), np.float32)
    for y in range(height):
        for x in range(width):
            ray, contrast = y * stride + x, 0.0
            for c in range(3):
                a, b = colours[c, ray], colours[c, ray + 1]
                d, e = colours[c, ray + stride], colours[c, ray + stride + 1]
                image[y, x, c] = (a + b + d + e) * 63.75 + 0.5
                contrast = max(contrast, abs(a - e), abs(b - d))
            seen[y, x] = hits[ray]
            if contrast > EDGE:
                edges[count // len(INSIDE)] = ray
                for right, down in INSIDE:
                    for c in range(3):
                        step = right * rays[c, ray + 1] + down * rays[c, ray + stride]
                        inner[c, count] = rays[c, ray] * (1 - right - down) + step
                    count += 1
    colours = look(world, among, inner, count)[0]
    for edge in range(count // len(INSIDE)):
        y, x = divmod(edges[edge], stride)
        for c in range(3):
            total = float(image[y, x, c])
            for sample in range(len(INSIDE)):
                total += 255 * colours[c, edge * len(INSIDE) + sample]
            image[y, x, c] = total / (1 + len(INSIDE)) + 0.5


@compiled
def render(world: World, corners: Array, camera: Array, tile: int) -> tuple[Image, Array]:
    height, width = corners.shape[0] - 1, corners.shape[1] - 1
    image, seen = np.empty((height, width, 3), np.uint8), np.empty((height, width), np.int32)
    for y in range(0, height, tile):
        for x in range(0, width, tile):
            down, across = slice(y, y + tile), slice(x, x + tile)
            rays = corners[y : y + tile + 1, x : x + tile + 1]
            render_tile(world, rays, camera, image[down, across], seen[down, across])
    return image, seen
