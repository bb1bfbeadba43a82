"""Before a long run: the time, memory and disk that it will take, and the setting that would cut them."""

import sys

from whichway.errors import NOTE_MARK
from whichway.report.wording import count
from whichway.workflow.resources import JOB_MB, Needs

LONG_SECONDS = 120
KERNELS = "a lower `definitions.{method}.exact_views` or `rank`"
ADVICE = {
    "features": "fewer categories (`include`), or for a new run fewer views (`views.count`)",
    "windows": "a lower `words.sample`",
    "align": "a lower `definitions.{method}.aligner.options.max_starts`",
    **dict.fromkeys(["similarity", "select", "place_classifier"], KERNELS),
}


def announce(resources: Needs, jobs: list[tuple[str, dict[str, str]]]) -> None:
    """From the rule and the wildcards of each job that will run. It says nothing of a short run."""
    costs = [
        (rule, wildcards.get("method", resources.plan.config.methods[0]), resources.cost(rule, wildcards))
        for rule, wildcards in jobs
        if rule in ADVICE
    ]
    cores, seconds = resources.cores() or 1, dict.fromkeys([each[:2] for each in costs], 0.0)
    for rule, method, cost in costs:
        seconds[rule, method] += cost.seconds
    if (total := sum(seconds.values()) / cores) > LONG_SECONDS:
        rule, method = max(seconds, key=seconds.__getitem__)
        duration = f"{total / 60:.0f} minutes" if total < 7200 else f"{total / 3600:.0f} hours"
        memory_gb = JOB_MB / 1000 + max(cost.memory_bytes for *_, cost in costs) / 1e9
        disk_gb = sum(cost.disk_bytes for name, _, cost in costs if name != "align") / 1e9
        message = (
            f"This will take about {duration} on {count(cores, 'core')}, or up to four times as long on an "
            f"older processor. It needs {memory_gb:.1f} GB of memory for the largest job, and "
            f"{disk_gb:.1f} GB of disk. Most time goes to `{rule}`, and is cut by {ADVICE[rule]}. "
            f"Memory and disk are cut by {KERNELS}."
        )
        print(NOTE_MARK + message.format(method=method), file=sys.stderr, flush=True)
