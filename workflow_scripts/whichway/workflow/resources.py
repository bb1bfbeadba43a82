"""What each rule asks for: threads, twice the expected memory and four times the time, more on each retry."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from whichway.workflow import costs
from whichway.workflow.costs import Cost, MethodCosts
from whichway.workflow.plan import Plan
from whichway.workflow.sources import Source

LEAST_MINUTES = 10  # leaves room for Numba's first compilation and a slow file system
MOST_THREADS = 16
# The seconds of work that earn a thread. An idle core is free, and images spread over it better than kernels.
IMAGE_SECONDS, KERNEL_SECONDS, CLUSTER_SECONDS = 0.1, 10, 120

Cores = Callable[[], int | None]  # those of a local run, or None on a cluster; not yet known while parsing


@dataclass(frozen=True)
class Need:
    cores: Cores
    cost: Callable[[Any], Cost]  # of the wildcards
    jobs: int | None = None  # how many share its stage; None where its step cannot use a second thread
    seconds_per_thread: float = IMAGE_SECONDS

    def threads(self, wildcards: Any) -> int:
        if not self.jobs:
            return 1
        seconds = self.cost(wildcards).seconds
        if cores := self.cores():
            wanted = min(seconds / self.seconds_per_thread, cores // self.jobs)
        else:  # a node plans the job again, and must not come to more threads than were booked
            wanted = seconds / CLUSTER_SECONDS
        return max(1, min(math.ceil(wanted), MOST_THREADS))

    def mem_mb(self, wildcards: Any, attempt: int) -> int:
        threads_mb = costs.THREAD_MB * (self.threads(wildcards) - 1)
        return math.ceil(self.cost(wildcards).memory_mb + threads_mb) * 2**attempt

    def runtime(self, wildcards: Any, attempt: int) -> int:
        return (LEAST_MINUTES + math.ceil(4 * self.cost(wildcards).seconds / 60)) * 2 ** (attempt - 1)

    @property
    def resources(self) -> dict[str, Callable[[Any, int], int]]:
        return {"mem_mb": self.mem_mb, "runtime": self.runtime}


class Needs:
    """The need of each kind of rule."""

    def __init__(self, plan: Plan, cores: Cores) -> None:
        method = cache(lambda name: MethodCosts(plan.config, name))
        panoramas, objects, everything = plan.panoramas, plan.canonical.objects, len(plan.panoramas.images)
        training = {category: plan.training_count(category) for category in panoramas.categories}
        trained, views, batches = sum(training.values()), plan.config.views.count, plan.config.batches

        def of(wildcards: Any) -> MethodCosts:
            return method(wildcards.get("method", plan.config.methods[0]))

        def batches_in(*sources: Source) -> int:
            return sum(len(each) for source in sources for each in source.batches.values())

        def modes(wildcards: Any) -> Cost:
            photos = len(objects.categories[wildcards.category])
            return costs.job(2e-7 * photos**2, 5e8 + 30_000 * photos)

        need = partial(Need, cores)
        self.small = need(lambda _: costs.job(0.02 * everything, 2e8 + 20_000 * everything))
        self.page = need(self.small.cost, 1)
        self.inspect = need(lambda job: costs.inspect(plan.panorama_batch(job).images), batches_in(panoramas))
        self.vocabulary = need(lambda _: costs.job(30, 1e9))
        self.view_features = need(
            lambda job: of(job).features(plan.panorama_batch(job).images, views), batches_in(panoramas)
        )
        self.photo_features = need(
            lambda _: costs.job(0.2 * batches.photos, 5e8),
            batches_in(panoramas, objects, plan.like, plan.photos, plan.scenes),
        )
        self.similarity = need(
            lambda job: of(job).similarity(training[job.category]), len(training), KERNEL_SECONDS
        )
        self.alignment_runs = need(lambda job: of(job).runs(training[job.category], batches.starts))
        self.select = need(lambda job: of(job).select(training[job.category]))
        self.place = need(lambda job: of(job).place(trained), 1, KERNEL_SECONDS)
        self.headings = need(lambda job: of(job).headings(trained, everything - trained), 1, KERNEL_SECONDS)
        self.modes = need(modes)
