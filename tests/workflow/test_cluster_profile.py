import os
import subprocess

import pytest

from whichway.config.home import HOME
from whichway.config.loading import read_settings


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("job_state = Q", "running"),
        ("qstat: cannot connect to server pbs (errno=111)", "running"),
        ("job_state = F\n Exit_status = 0", "success"),
        ("job_state = F\n Exit_status = 271", "failed"),
        ("job_state = F", "failed"),  # deleted before it ran
        ("qstat: Unknown Job Id 7.pbs", "failed"),
        ("qstat: PBS is not configured to maintain job history", ""),
    ],
)
def test_the_status_command_reads_what_qstat_says(tmp_path, answer, status):
    (tmp_path / "qstat").write_text(f'#!/bin/sh\n[ "$*" = "-xf 7.pbs" ] && echo "{answer}"')
    (tmp_path / "qstat").chmod(0o755)
    command = read_settings(HOME / "profiles/cluster/config.yaml")["cluster-generic-status-cmd"]
    assert len(command) < 255  # Snakemake tries it as a file name
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    done = subprocess.run(f"{command} '7.pbs'", shell=True, env=environment, capture_output=True, text=True)
    assert done.stdout.strip() == status
    assert (done.returncode, done.stderr.strip()) == ((0, "") if status else (1, answer))
