"""A job's process. Standard input describes its stage (see request.py)."""

import os
import sys

from whichway.workflow.jobs import forking

if forking.ADDRESS in os.environ:
    forking.delegate()
else:
    from whichway.workflow.jobs.runner import prepare

    sys.exit(prepare(sys.stdin.buffer.read())())
