"""What each rule asks for: threads, twice its expected memory and four times its time, more on each retry.

The constants are rounded from runs on the machine of docs/performance.md. They never change a result.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from whichway.workflow.plan import Plan
from whichway.workflow.sources import Source

# For an extractor: its values, and the seconds for a view and its flip. The others average the last pair.
EXTRACTORS, OTHER_EXTRACTOR = {"dinov2": (3840, 0.009)}, (4000, 0.003)
WORDS_SECONDS, WORDS_BYTES = 0.7, 450_000  # for a panorama that words look at
SECONDS_PER_PRODUCT = 2.5e-11  # in a kernel or a matrix product
JOB_MB, THREAD_MB = 500, 200
LEAST_MINUTES = 10  # leaves room for Numba's first compilation and a slow file system
MOST_THREADS = 16
# The seconds of work that earn a thread. An idle core is free, and images spread over it better than kernels.
IMAGE_SECONDS, KERNEL_SECONDS, CLUSTER_SECONDS = 0.1, 10, 120
ON_ALL_VIEWS = ("place_classifier", "headings", "test_model", "manual_one_stage", "behaviour", "figure7")


class Cost(NamedTuple):
    seconds: float  # on one core
    memory_bytes: float = 0
    disk_bytes: float = 0
    peers: int = 0  # how many jobs share the cores with it, itself included; 0 if it can use only one thread
    seconds_per_thread: float = IMAGE_SECONDS


@dataclass(frozen=True)
class Needs:
    plan: Plan
    cores: Callable[[], int | None]  # those of a local run, or None on a cluster; not yet known while parsing

    def threads(self, wildcards: Mapping[str, str], rulename: str) -> int:
        cost, cores = self.cost(rulename, wildcards), self.cores()
        if not cost.peers:
            return 1
        if cores:
            wanted = min(cost.seconds / cost.seconds_per_thread, cores // cost.peers)
        else:  # a node plans the job again, and must not come to more threads than were booked
            wanted = cost.seconds / CLUSTER_SECONDS
        return max(1, min(math.ceil(wanted), MOST_THREADS))

    def mem_mb(self, wildcards: Mapping[str, str], rulename: str, attempt: int) -> int:
        threads_mb = THREAD_MB * (self.threads(wildcards, rulename) - 1)
        return math.ceil(JOB_MB + self.cost(rulename, wildcards).memory_bytes / 1e6 + threads_mb) * 2**attempt

    def runtime(self, wildcards: Mapping[str, str], rulename: str, attempt: int) -> int:
        minutes = LEAST_MINUTES + math.ceil(4 * self.cost(rulename, wildcards).seconds / 60)
        return minutes * 2 ** (attempt - 1)

    def cost(self, rule: str, wildcards: Mapping[str, str]) -> Cost:
        plan, config, category = self.plan, self.plan.config, wildcards.get("category", "")
        method, views = wildcards.get("method", config.methods[0]), config.views.count
        if rule in ("inspect", "level", "features"):
            images = plan.panoramas.batches[category][wildcards["batch"]]
            values, seconds = self._extractors(method) if rule == "features" else (0, 0)
            described, sizes = len(images) * views, [image.size for image in images]
            decoding = (0.04 if rule == "level" else 0.01) * len(images) + 2e-8 * sum(
                sizes
            )  # a file takes up to twenty times its size
            stored = 4 * described * values
            return Cost(
                decoding + described * seconds, 20 * max(sizes) + 2 * stored, stored, self._batches[0]
            )
        if rule == "windows":
            batches = plan.panoramas.batches[category]
            share = min(1, config.words.sample / sum(map(len, batches.values())))
            seen = share * len(batches[wildcards["batch"]])
            return Cost(seen * WORDS_SECONDS, 5e8, seen * WORDS_BYTES, len(batches))
        if rule == "orient":  # at worst, all are of one kind
            return self._kernel(method, 2 * views * len(plan.panoramas.images), peers=1)
        if rule == "photo_compass":
            rows = 16 * min(self._training[category], config.definition(method).lens_panoramas)
            return Cost(1 + rows * self._extractors(method)[1], 5e8, peers=len(self._training))
        if rule in ("photo_features", "samples"):
            return Cost(0.2 * config.batches.photos, 5e8, peers=sum(self._batches))
        if rule == "halves":
            return Cost(0.5 * config.batches.photos, 1e9, peers=self._batches[1])
        if rule in ("modes", "mode_controls", "azimuths"):
            photos = len(plan.canonical.objects.categories[category])
            return Cost(2e-7 * photos**2, 5e8 + 30_000 * photos)
        if rule in ON_ALL_VIEWS:
            return self._kernel(method, views * sum(self._training.values()), peers=1)
        if rule in ("similarity", "align", "select", "other_compasses"):
            count = self._training[category]
            kernel = self._kernel(method, 2 * views * count, len(self._training) * (rule == "similarity"))
            # One start of the paper's aligner grows faster than its kernel; the joint one's takes far less.
            start = 0.4 * (min(count, 700) / 100) ** 2.5 if plan.most_starts(method, category) > 16 else 0.05
            starts = {"similarity": 0, "align": min(count, config.batches.starts)}.get(rule, 10)
            return kernel._replace(seconds=kernel.seconds * (rule != "align") + starts * start)
        everything = len(plan.panoramas.images)
        return Cost(30 + 0.02 * everything, 5e8 + 60_000 * everything, peers=int(rule == "panorama_chapters"))

    def _kernel(self, method: str, rows: int, peers: int) -> Cost:
        definition, values = self.plan.config.definition(method), self._extractors(method)[0]
        columns = rows if rows <= definition.exact_views else definition.rank
        seconds = rows * columns * (values + 8000) * SECONDS_PER_PRODUCT / 2  # and solving on it
        stored = 4 * rows * columns
        return Cost(seconds, 3 * rows * values + 1.5 * stored, stored, peers, KERNEL_SECONDS)

    def _extractors(self, method: str) -> tuple[float, float]:
        parts = self.plan.config.encoding(method).extractors.values()
        values, seconds = zip(*(EXTRACTORS.get(part.use, OTHER_EXTRACTOR) for part in parts), strict=True)
        return sum(values), sum(seconds)

    @cached_property
    def _training(self) -> dict[str, int]:
        return {category: self.plan.training_count(category) for category in self.plan.panoramas.categories}

    @cached_property
    def _batches(self) -> list[int]:
        """How many each source has, the panoramas first."""
        plan = self.plan
        sources: list[Source] = [plan.panoramas, plan.canonical.objects, plan.like, plan.photos, plan.scenes]
        return [sum(map(len, source.batches.values())) for source in sources]
