"""What the Snakefile does before its first job and after its last."""

import shutil
from pathlib import Path
from typing import Any

from whichway.workflow import earlier
from whichway.workflow.forecast import announce
from whichway.workflow.jobs.processes import lift_rate_limit, start_fork_server
from whichway.workflow.resources import Needs


def before(workflow: Any, resources: Needs) -> None:
    jobs = list(workflow.dag.needrun_jobs())
    announce(resources, [(job.rule.name, job.wildcards_dict) for job in jobs])
    earlier.set_aside(resources.plan.results, [Path(file) for job in jobs for file in job.output])
    lift_rate_limit(workflow)
    start_fork_server(workflow)


def after(results: Path) -> None:
    shutil.rmtree(results / earlier.FOLDER, ignore_errors=True)
