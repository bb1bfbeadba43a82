"""Files that belong to an image: its XMP sidecar, and the other faces of a skybox. Known by name alone."""

import re
from collections.abc import Callable

# Each scheme's names for the six faces, front first: Matterport's, three.js's, Humus's and krpano's.
SKYBOX_FACES = (
    ("skybox2", "skybox3", "skybox4", "skybox1", "skybox0", "skybox5"),
    ("pz", "px", "nz", "nx", "py", "ny"),
    ("posz", "posx", "negz", "negx", "posy", "negy"),
    ("f", "r", "b", "l", "u", "d"),
)
SCHEME_OF_FACE = {face: scheme for scheme in SKYBOX_FACES for face in scheme}
# A single letter counts only after a separator, so that a.jpg to z.jpg stay 26 images.
FACE_NAME = re.compile(
    r"(skybox[0-5](?=(?:_sami)?\.\w+$)|(?<![a-z])(?:[pn]|pos|neg)[xyz](?=\.\w+$)|(?<=[_.-])[frblud](?=\.\w+$))",
    re.IGNORECASE,
)


def sidecars(name: str, exists: Callable[[str], bool]) -> list[str]:
    """The XMP files of the image with this name or path: a.xmp as Adobe names it, a.jpg.xmp as others do."""
    stems = name.rpartition(".")[0] or name, name
    return [stem + suffix for stem in stems for suffix in (".xmp", ".XMP") if exists(stem + suffix)]


def skybox(name: str, exists: Callable[[str], bool]) -> list[str]:
    """The six files of the skybox that this one is a face of, front first. Empty unless all exist."""
    if not (face := FACE_NAME.search(name)):
        return []
    cased = str.upper if face[0].isupper() else str.capitalize if face[0].istitle() else str.lower
    scheme = SCHEME_OF_FACE[face[0].lower()]
    faces = [name[: face.start()] + cased(each) + name[face.end() :] for each in scheme]
    return faces if name in faces and all(map(exists, faces)) else []


def files_of(name: str, exists: Callable[[str], bool]) -> list[str]:
    """Every file that is read when this image is: a change to any of them is a change to the image."""
    return (skybox(name, exists) or [name]) + sidecars(name, exists)
