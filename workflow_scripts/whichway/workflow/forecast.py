"""Before a long run: the time, memory and disk that it will take, and the setting that would cut them."""

import sys
from collections import defaultdict

from whichway.errors import NOTE_MARK
from whichway.report.wording import count
from whichway.workflow import costs
from whichway.workflow.costs import Cost, MethodCosts
from whichway.workflow.plan import Plan

LONG_SECONDS = 120
ADVICE = {
    "features": "fewer categories (`include`), or for a new run fewer views (`views.count`)",
    "starts": "a lower `definitions.{method}.aligner.options.max_starts`",
    "kernels": "a lower `definitions.{method}.exact_views` or `rank`",
}


def stage_costs(plan: Plan, method: str) -> dict[str, list[Cost]]:
    """The cost of a method's jobs by stage, with nothing cached and the experiments aside."""
    stages: dict[str, list[Cost]] = defaultdict(list)
    each, trained = MethodCosts(plan.config, method), 0
    for category, batches in plan.panoramas.batches.items():
        for images in batches.values():
            stages["features"] += [costs.inspect(images), each.features(images, plan.config.views.count)]
        size = plan.training_count(category)
        stages["starts"].append(each.runs(size, min(size, plan.most_starts(method, category))))
        stages["kernels"] += [each.similarity(size), each.select(size)]
        trained += size
    stages["kernels"] += [each.place(trained), each.headings(trained, len(plan.panoramas.images) - trained)]
    return stages


def forecast(plan: Plan, cores: int) -> str:
    """Nothing for a short run."""
    lines = []
    for method in plan.config.methods if plan.panoramas else []:
        stages = stage_costs(plan, method)
        seconds = {stage: sum(job.seconds for job in jobs) for stage, jobs in stages.items()}
        jobs = [job for stage in stages.values() for job in stage]
        if (total := sum(seconds.values())) / cores > LONG_SECONDS:
            slowest = max(seconds, key=seconds.__getitem__)
            advice = {stage: text.format(method=method) for stage, text in ADVICE.items()}
            lines.append(
                f"{method}, from scratch: about {_duration(total / cores)} on {count(cores, 'core')}, "
                f"{max(job.memory_mb for job in jobs) / 1000:.1f} GB of memory for the largest job, and "
                f"up to {sum(job.disk_mb for job in jobs) / 1000:.1f} GB of disk. "
                f"Most time goes to {slowest}, and is cut by {advice[slowest]}. "
                f"Memory and disk are cut by {'the same' if slowest == 'kernels' else advice['kernels']}."
            )
    return "\n".join(lines)


def announce(plan: Plan, cores: int) -> None:
    for line in forecast(plan, cores).splitlines():
        print(f"{NOTE_MARK}{line}", file=sys.stderr, flush=True)


def _duration(seconds: float) -> str:
    return f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{seconds / 3600:.0f} hours"
