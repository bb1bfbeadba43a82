"""What kind of panorama a file holds, and where in it the sphere lies."""

from typing import Literal, NamedTuple

from whichway.panorama.coverage import Coverage

Kind = Literal["sphere", "band", "cylinder", "stereo pair", "cube map"]


class Box(NamedTuple):
    """Pixels of the upright image, in the order that Pillow's `crop` takes."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top


class Face(NamedTuple):
    part: int  # which of the layout's parts it is
    turns: int  # anticlockwise quarter turns that bring it upright


class Layout(NamedTuple):
    """`parts` are the picture without its padding, the two eyes of a stereo pair, or a cube's six squares.

    The parts of a skybox lie in six files, one in each.
    """

    kind: Kind
    parts: tuple[Box, ...]
    coverage: Coverage = Coverage()  # of each eye
    faces: tuple[Face, ...] = ()  # of a cube map: front, right, back, left, up, down
    note: str = ""  # what was assumed or done in reading it, for the user

    @property
    def rolls(self) -> bool:
        """Whether each part is an equirectangular full circle, so that rolling its columns turns it."""
        return not (self.faces or self.coverage.cylindrical or self.coverage.span < 1)

    @property
    def tilt_deg(self) -> tuple[float, float]:
        return self.coverage.pitch_deg, self.coverage.roll_deg

    def tilted(self, pitch_deg: float, roll_deg: float) -> "Layout":
        """With this tilt of the camera in the place of the one that its tags give."""
        return self._replace(coverage=self.coverage._replace(pitch_deg=pitch_deg, roll_deg=roll_deg))
