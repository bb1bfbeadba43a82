"""Small seeded images for the tests of reading, geometry and export."""

import io

import cv2
import numpy as np
from PIL import Image

GPANO = "http://ns.google.com/photos/1.0/panorama/"


def texture(seed=0, width=512, height=256, blobs=24):
    """Smooth random colours that wrap from the right edge to the left."""
    coarse = np.random.default_rng(seed).integers(30, 226, (blobs // 2, blobs, 3), np.uint8)
    return cv2.resize(np.tile(coarse, (1, 3, 1)), (3 * width, height))[:, width : 2 * width].copy()


def marked(yaw_deg, pitch_deg=0, width=1024):
    """A black panorama with a round white spot in one direction."""
    longitude = np.radians((np.arange(width) + 0.5) * 360 / width - 180 - yaw_deg)
    latitude = np.radians(90 - (np.arange(width // 2)[:, None] + 0.5) * 360 / width)
    pitch = np.radians(pitch_deg)
    cosine = np.sin(latitude) * np.sin(pitch) + np.cos(latitude) * np.cos(pitch) * np.cos(longitude)
    spot = 255 * np.exp((cosine - 1) / np.radians(1.5) ** 2)
    return np.repeat(spot.astype(np.uint8)[..., None], 3, axis=2)


def spot_pixel(image):
    """Column and row of the centre of a bright spot."""
    weights = np.where(image[..., 1] > 60, image[..., 1] - 60.0, 0)
    rows, columns = np.indices(weights.shape)
    return np.average(columns, weights=weights), np.average(rows, weights=weights)


def spot_direction(panorama):
    """Yaw and pitch of a bright spot that is clear of the seam."""
    column, row = spot_pixel(panorama)
    step_deg = 360 / panorama.shape[1]
    return (column + 0.5) * step_deg - 180, 90 - (row + 0.5) * step_deg


def xmp(elements=False, prefix="GPano", **tags):
    attributes = "".join(f' {prefix}:{name}="{value}"' for name, value in tags.items())
    children = "".join(f"<{prefix}:{name}>{value}</{prefix}:{name}>" for name, value in tags.items())
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description rdf:about="" xmlns:{prefix}="{GPANO}" xmlns:dc="http://purl.org/dc/elements/1.1/"'
        f"{'>' + children if elements else attributes + '>'}<dc:source>kept</dc:source>"
        "</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def band_tags(width, top, height):
    return {
        "FullPanoWidthPixels": width,
        "FullPanoHeightPixels": width // 2,
        "CroppedAreaImageWidthPixels": width,
        "CroppedAreaImageHeightPixels": height,
        "CroppedAreaTopPixels": top,
    }


def save(path, image, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(path, quality=95, **options)
    return path


def recompressed(image, quality):
    content = io.BytesIO()
    Image.fromarray(image).save(content, "JPEG", quality=quality)
    return np.array(Image.open(content))


def difference(one, other):
    assert one.shape == other.shape
    return np.abs(one.astype(float) - other).mean()
