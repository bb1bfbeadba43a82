"""What each rule asks of a cluster: twice the expected memory, four times the time, more on each retry."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

from whichway.workflow import costs
from whichway.workflow.costs import Cost, MethodCosts
from whichway.workflow.plan import Plan
from whichway.workflow.sources import Source

LEAST_MINUTES = 10  # leaves room for Numba's first compilation and a slow file system


def asking(cost: Callable[[Any], Cost]) -> dict[str, Callable[[Any, int], int]]:
    """A rule's resources, from its cost as a function of the wildcards."""

    def mem_mb(wildcards: Any, attempt: int) -> int:
        return math.ceil(cost(wildcards).memory_mb) * 2**attempt

    def runtime(wildcards: Any, attempt: int) -> int:
        return (LEAST_MINUTES + math.ceil(4 * cost(wildcards).seconds / 60)) * 2 ** (attempt - 1)

    return {"mem_mb": mem_mb, "runtime": runtime}


class Needs:
    """The resources of each kind of rule. Every job takes one thread: the workflow's width uses the cores."""

    def __init__(self, plan: Plan, objects: Source) -> None:
        method = cache(lambda name: MethodCosts(plan.config, name))
        panoramas, everything = plan.panoramas, len(plan.panoramas.images)

        def of(wildcards: Any) -> MethodCosts:
            return method(wildcards.get("method", plan.config.methods[0]))

        def count(wildcards: Any) -> int:
            return plan.training_count(wildcards.category)

        trained = sum(map(plan.training_count, panoramas.categories))
        views, batches = plan.config.views.count, plan.config.batches
        self.small = asking(lambda _: costs.job(0.02 * everything, 2e8 + 20_000 * everything))
        self.inspect = asking(lambda job: costs.inspect(plan.panorama_batch(job).images))
        self.vocabulary = asking(lambda _: costs.job(30, 1e9))
        self.view_features = asking(lambda job: of(job).features(plan.panorama_batch(job).images, views))
        self.photo_features = asking(lambda _: costs.job(0.2 * batches.photos, 5e8))
        self.similarity = asking(lambda job: of(job).similarity(count(job)))
        self.alignment_runs = asking(lambda job: of(job).runs(count(job), batches.starts))
        self.select = asking(lambda job: of(job).select(count(job)))
        self.place = asking(lambda job: of(job).place(trained))
        self.headings = asking(lambda job: of(job).headings(trained, everything))

        def modes(wildcards: Any) -> Cost:
            photos = len(objects.categories[wildcards.category])
            return costs.job(2e-7 * photos**2, 5e8 + 30_000 * photos)

        self.modes = asking(modes)
