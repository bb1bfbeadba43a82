"""A job's process. Standard input describes its stage (see request.py)."""

import sys

from whichway.workflow.jobs.forking import delegate

delegate()

from whichway.workflow.jobs.runner import prepare  # noqa: E402  (slow, and spared where a server does the job)

sys.exit(prepare(sys.stdin.buffer.read())())
