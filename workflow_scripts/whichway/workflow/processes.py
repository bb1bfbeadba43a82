"""The processes around the jobs: their environment, the server that they fork from, and a prompt end."""

import atexit
import shlex
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from whichway.home import PACKAGE
from whichway.workflow import forking


def shell_prefix(workflow: Any) -> str:
    return _preamble(workflow).replace("{", "{{").replace("}", "}}")


def start_fork_server(workflow: Any) -> None:
    """On a cluster or in conda's environment, each job is a process of its own instead."""
    if sys.platform != "linux" or workflow.non_local_exec or _in_conda(workflow):
        return
    with forking.listen() as listener:
        command = f"{_preamble(workflow)} exec python -P -m whichway.steps.running {listener.fileno()}"
        server = subprocess.Popen(
            ["bash", "-c", command], stdin=subprocess.PIPE, pass_fds=[listener.fileno()]
        )
    atexit.register(server.communicate)


def end_promptly() -> None:
    """Snakemake's rate limiter leaves timers running, which would keep it alive for another second."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def _preamble(workflow: Any) -> str:
    """Lets jobs find the package and, outside conda, this interpreter. It need not be activated."""
    exports = {
        "WHICHWAY_RESULTS": shlex.quote(workflow.pathvars.get("results")),
        # A library's sums come out differently on more threads, and results must not depend on the cores.
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"], "1"),
    }
    if not _in_conda(workflow):
        exports["PATH"] = f"{shlex.quote(str(Path(sys.executable).parent))}:$PATH"
    if PACKAGE.parent.name == "workflow_scripts":
        exports["PYTHONPATH"] = f"{shlex.quote(str(PACKAGE.parent))}${{PYTHONPATH:+:$PYTHONPATH}}"
    return f"set -euo pipefail; export {' '.join(f'{name}={value}' for name, value in exports.items())};"


def _in_conda(workflow: Any) -> bool:
    return any(method.name == "CONDA" for method in workflow.deployment_settings.deployment_method)
