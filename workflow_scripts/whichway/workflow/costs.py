"""What each stage costs on one core, from the size of its input.

The constants are rounded from runs on the machine of docs/performance.md. They size cluster jobs and
the forecast, and never change a result.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from whichway.config.schema import Config
from whichway.io.listing import ImageFile

START_SECONDS, START_MB = 0.1, 300  # a job and its libraries
THREAD_MB = 200
DECODE_SECONDS_PER_MB = 0.02
# For each extractor: its values, and the seconds for an image and its flip.
EXTRACTORS = {
    "dinov2": (3840, 0.022),
    "geo_map": (256, 0.002),
    "geo_texton": (1500, 0.002),
    "gist": (512, 0.003),
    "hog2x2": (6300, 0.002),
    "lbp": (1239, 0.001),
    "sift": (6300, 0.004),
    "ssim": (6300, 0.004),
    "texton": (6300, 0.004),
    "tiny": (3072, 0.001),
}
OTHER_EXTRACTOR = (20_000, 0.01)
SECONDS_PER_PRODUCT = 2.5e-11  # in a kernel or a matrix product
# For each aligner, one start under all symmetries: the seconds at 100 panoramas, the power by which they
# grow, and the number of panoramas past which they stop growing.
ALIGNERS = {"incremental": (0.4, 2.5, 700), "joint": (0.05, 1.0, 10**9)}
OTHER_ALIGNER = (0.5, 2.0, 2000)


@dataclass(frozen=True)
class Cost:
    seconds: float = START_SECONDS
    memory_mb: float = START_MB
    disk_mb: float = 0


def job(seconds: float, memory_bytes: float = 0, disk_bytes: float = 0) -> Cost:
    return Cost(START_SECONDS + seconds, START_MB + memory_bytes / 1e6, disk_bytes / 1e6)


def inspect(images: Sequence[ImageFile]) -> Cost:
    # A compressed panorama that cannot be decoded at a reduced size takes some twenty times its file.
    largest = max(image.size for image in images)
    return job(_decoding_seconds(images), 20 * largest, 40_000 * len(images))


class MethodCosts:
    """Counts are of panoramas."""

    def __init__(self, config: Config, method: str) -> None:
        self.config, self.definition, self.views = config, config.definition(method), config.views.count
        extractors = config.encoding(method).extractors.values()
        rates = [EXTRACTORS.get(extractor.use, OTHER_EXTRACTOR) for extractor in extractors]
        self.values, self.image_seconds = (sum(column) for column in zip(*rates, strict=True))

    def features(self, images: Sequence[ImageFile], views_each: int) -> Cost:
        decoding, described = inspect(images), len(images) * views_each
        seconds = decoding.seconds + described * self.image_seconds
        return Cost(seconds, decoding.memory_mb + 300, described * self.values * 3 / 1e6)

    def similarity(self, count: int) -> Cost:
        rows = count * 2 * self.views
        return job(self._kernel_seconds(rows), self._kernel_bytes(rows), rows * self._columns(rows) * 4)

    def runs(self, count: int, starts: int) -> Cost:
        at_hundred, power, most = ALIGNERS.get(self.definition.aligner.use, OTHER_ALIGNER)
        rows = count * 2 * self.views
        return job(
            starts * at_hundred * (min(count, most) / 100) ** power, 3 * rows * self._columns(rows) * 4
        )

    def select(self, count: int) -> Cost:
        rows = count * 2 * self.views
        seconds = self.runs(min(count, 200), 10).seconds + 10 * self._solving_seconds(rows)
        return job(seconds, 2 * self._kernel_bytes(rows), 2 * self._columns(rows) * self.values * 2)

    def place(self, count: int) -> Cost:
        rows = count * self.views
        seconds = self._kernel_seconds(rows) + 4 * self._solving_seconds(rows)
        return job(seconds, 1.3 * self._kernel_bytes(rows), 2 * self._columns(rows) * self.values * 2)

    def headings(self, trained: int, others: int) -> Cost:
        """A panorama meets its own place's views, and those of all places only if it has no front."""
        columns = self._columns(trained * self.views)
        seconds = others * self.views * columns / 2 * self.values * SECONDS_PER_PRODUCT
        return job(seconds, 4 * columns * self.values * 2)

    def _columns(self, rows: int) -> int:
        return rows if rows <= self.definition.exact_views else self.definition.rank

    def _kernel_seconds(self, rows: int) -> float:
        pairs = rows**2 / 2 if self._columns(rows) == rows else rows * self._columns(rows)
        return pairs * self.values * SECONDS_PER_PRODUCT

    def _kernel_bytes(self, rows: int) -> float:
        return rows * (self.values * 2 + self._columns(rows) * 4)

    def _solving_seconds(self, rows: int) -> float:
        return rows * self._columns(rows) * min(self._columns(rows), 2000) * SECONDS_PER_PRODUCT / 2


def _decoding_seconds(images: Sequence[ImageFile]) -> float:
    return sum(0.01 + image.size / 1e6 * DECODE_SECONDS_PER_MB for image in images)
