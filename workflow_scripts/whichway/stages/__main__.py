"""A job's process. Standard input describes its step (see workflow/jobs.py)."""

import os
import sys

from whichway.workflow import forking

if forking.ADDRESS in os.environ:
    forking.delegate()
else:
    from whichway.stages.running import prepare

    sys.exit(prepare(sys.stdin.buffer.read())())
