"""What each rule asks for: threads, twice the expected memory and four times the time, more on each retry."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from whichway.workflow import costs
from whichway.workflow.costs import Cost, MethodCosts
from whichway.workflow.plan import Plan
from whichway.workflow.sources import Source

LEAST_MINUTES = 10  # leaves room for Numba's first compilation and a slow file system
MOST_THREADS = 16
# The work that makes one more thread worth its core. Images spread perfectly; a kernel's job does not.
IMAGE_SECONDS, KERNEL_SECONDS = 0.1, 10


@dataclass(frozen=True)
class Need:
    cost: Callable[[Any], Cost]  # of the wildcards
    spare_cores: int = 1  # those that other jobs of its stage would leave idle
    seconds_per_thread: float = IMAGE_SECONDS

    @property
    def threads(self) -> Callable[[Any], int]:
        def threads(wildcards: Any) -> int:
            useful = math.ceil(self.cost(wildcards).seconds / self.seconds_per_thread)
            return max(1, min(useful, self.spare_cores, MOST_THREADS))

        return threads

    @property
    def resources(self) -> dict[str, Callable[[Any, int], int]]:
        def mem_mb(wildcards: Any, attempt: int) -> int:
            threads_mb = costs.THREAD_MB * (self.threads(wildcards) - 1)
            return math.ceil(self.cost(wildcards).memory_mb + threads_mb) * 2**attempt

        def runtime(wildcards: Any, attempt: int) -> int:
            return (LEAST_MINUTES + math.ceil(4 * self.cost(wildcards).seconds / 60)) * 2 ** (attempt - 1)

        return {"mem_mb": mem_mb, "runtime": runtime}


class Needs:
    """The need of each kind of rule, in a run on this many cores."""

    def __init__(self, plan: Plan, cores: int) -> None:
        method = cache(lambda name: MethodCosts(plan.config, name))
        panoramas, objects, everything = plan.panoramas, plan.canonical.objects, len(plan.panoramas.images)
        training = {category: plan.training_count(category) for category in panoramas.categories}
        trained, views, batches = sum(training.values()), plan.config.views.count, plan.config.batches

        def of(wildcards: Any) -> MethodCosts:
            return method(wildcards.get("method", plan.config.methods[0]))

        def per_batch(*sources: Source) -> int:
            return cores // max(1, sum(len(each) for source in sources for each in source.batches.values()))

        def modes(wildcards: Any) -> Cost:
            photos = len(objects.categories[wildcards.category])
            return costs.job(2e-7 * photos**2, 5e8 + 30_000 * photos)

        per_category = cores // max(1, len(training))
        self.small = Need(lambda _: costs.job(0.02 * everything, 2e8 + 20_000 * everything))
        self.page = Need(self.small.cost, cores)
        self.inspect = Need(lambda job: costs.inspect(plan.panorama_batch(job).images), per_batch(panoramas))
        self.vocabulary = Need(lambda _: costs.job(30, 1e9))
        self.view_features = Need(
            lambda job: of(job).features(plan.panorama_batch(job).images, views), per_batch(panoramas)
        )
        self.photo_features = Need(
            lambda _: costs.job(0.2 * batches.photos, 5e8),
            per_batch(panoramas, objects, plan.like, plan.photos, plan.scenes),
        )
        self.similarity = Need(
            lambda job: of(job).similarity(training[job.category]), per_category, KERNEL_SECONDS
        )
        self.alignment_runs = Need(lambda job: of(job).runs(training[job.category], batches.starts))
        self.select = Need(lambda job: of(job).select(training[job.category]))
        self.place = Need(lambda job: of(job).place(trained), cores, KERNEL_SECONDS)
        self.headings = Need(
            lambda job: of(job).headings(trained, everything - trained), cores, KERNEL_SECONDS
        )
        self.modes = Need(modes)
