"""The processes around the jobs: their environment, their scheduler, and the server that they fork from."""

import atexit
import json
import shlex
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from whichway.config.home import PACKAGE
from whichway.workflow.jobs import forking


def shell_prefix(workflow: Any) -> str:
    return _preamble(workflow).replace("{", "{{").replace("}", "}}")


def local_cores(workflow: Any) -> int | None:
    """None on a cluster, both where jobs are submitted and on the nodes."""
    return None if workflow.non_local_exec or workflow.remote_exec else workflow.resource_settings.cores


def start_fork_server(workflow: Any, calls: Iterable[str]) -> None:
    """On a cluster, under conda and where sockets are forbidden, each job is a process of its own instead.

    It imports the modules of the planned `calls` ahead, while earlier jobs run.
    """
    if sys.platform != "linux" or workflow.non_local_exec or _in_conda(workflow):
        return
    with suppress(OSError), forking.listen() as listener:
        modules = dict.fromkeys(module for call in calls for module in json.loads(call)["modules"])
        runner = f"-P -m whichway.workflow.jobs.runner {listener.fileno()} {shlex.join(modules)}"
        command = f'{_preamble(workflow)} exec "$WHICHWAY_PYTHON" {runner}'
        server = subprocess.Popen(
            ["bash", "-c", command], stdin=subprocess.PIPE, pass_fds=[listener.fileno()]
        )
        atexit.register(server.communicate)


def lift_rate_limit(workflow: Any) -> None:
    """It guards a cluster's scheduler. Locally, its timers wake Snakemake more often with each job done."""
    if not workflow.non_local_exec:
        workflow.scheduler.job_rate_limiter = None


def _preamble(workflow: Any) -> str:
    """Lets jobs find the package and, outside conda, this interpreter. It need not be activated."""
    exports = {
        "WHICHWAY_RESULTS": shlex.quote(workflow.pathvars.get("results")),
        # A library's sums come out differently on more threads, and results must not depend on the cores.
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"], "1"),
    }
    exports["WHICHWAY_PYTHON"] = "python" if _in_conda(workflow) else shlex.quote(sys.executable)
    if PACKAGE.parent.name == "workflow_scripts":
        exports["PYTHONPATH"] = f"{shlex.quote(str(PACKAGE.parent))}${{PYTHONPATH:+:$PYTHONPATH}}"
    return f"set -euo pipefail; export {' '.join(f'{name}={value}' for name, value in exports.items())};"


def _in_conda(workflow: Any) -> bool:
    return any(method.name == "CONDA" for method in workflow.deployment_settings.deployment_method)
