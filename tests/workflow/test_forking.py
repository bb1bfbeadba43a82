"""A forked job behaves as a process of its own would."""

import subprocess
import sys

import pytest

from whichway.workflow.jobs import forking

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked on Linux alone")

SERVER = """
import os, socket, sys, time
from whichway.workflow.jobs.forking import serve
done = []
chores = [lambda: done.append("one"), lambda: done.append("two")]
serve(socket.socket(fileno=int(sys.argv[1])), lambda request: lambda: eval(request), chores)
"""
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv(forking.ADDRESS, "")  # so that it is put back
    with forking.listen() as listener:
        command = [sys.executable, "-u", "-c", SERVER, str(listener.fileno())]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()])
    yield process
    process.communicate(timeout=10)
    assert process.returncode == 0


def job():
    return subprocess.Popen([sys.executable, "-m", "whichway.workflow.jobs"], **PIPES)


def test_a_job_gets_its_forks_output_and_status(server):
    run = job()
    assert run.communicate("print(os.getppid()) or 3") == (f"{server.pid}\n", "")
    assert run.returncode == 3


def test_the_server_does_its_chores_between_jobs(server):
    job().communicate("time.sleep(0.2) or 0")
    assert job().communicate("print(*done) or 0")[0] == "one two\n"


def test_a_killed_fork_fails_its_job_and_no_other(server):
    killed = job()
    assert "Killed" in killed.communicate("os.kill(os.getpid(), 9)")[1]
    later = job()
    later.communicate("0")
    assert (killed.returncode, later.returncode) == (1, 0)


def test_a_killed_job_takes_its_fork_along(server):
    with job() as run:
        run.stdin.write("print('begun') or time.sleep(30) or print('ended')")
        run.stdin.close()
        assert run.stdout.readline() == "begun\n"
        run.kill()
        assert run.stdout.read() == ""  # ends when the fork lets go of the pipe
