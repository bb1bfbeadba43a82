"""A failure names its cause and leaves nothing running; a damaged cache is no failure."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from whichway.workflow.launch import with_cores
from workflow.runs import command, contents, headings, train, train_arguments, whichway

EXTRACTOR = """
import os, time
from dataclasses import dataclass
from pathlib import Path
from whichway.features.tiny import Tiny

@dataclass(frozen=True)
class Scripted(Tiny):
    script: str = ""

    def describe(self, picture, learned):
        return super().describe(picture, learned) * eval(Path(self.script).read_text())
"""


@pytest.fixture
def scripted(tmp_path, monkeypatch):
    """Settings whose feature evaluates a file. Both are named as in the user's own folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", f".:{os.environ.get('PYTHONPATH', '')}")
    Path("own_feature.py").write_text(EXTRACTOR)
    Path("script.txt").write_text("1")
    feature = {"use": "own_feature:Scripted", "kernel": "rbf", "options": {"script": "script.txt"}}
    return {"features": {"tiny": feature}, "include": ["street"]}


def test_a_changed_file_redoes_the_features_and_each_failure_is_named(panoramas, out, scripted):
    train(panoramas, out, **scripted)
    before = headings(out)
    for script, cause in [
        ("bytearray(10**15)", "features ran out of memory"),
        ("os.kill(os.getpid(), 9)", "features was killed, perhaps for lack of memory"),
        ("1 / 0", "features failed: ZeroDivisionError"),
    ]:
        Path("script.txt").write_text(script)
        assert cause in train(panoramas, out, fails=True, **scripted).stderr
    assert "ZeroDivisionError" in train(panoramas, out, fails=True, **scripted).stderr  # not "nothing to do"

    Path("script.txt").write_text("picture.rgb[0, 0, 0] / 255")
    assert "script.txt has changed" in whichway("predict", out / "quick/model", panoramas, fails=True).stderr
    train(panoramas, out, **scripted)
    assert not headings(out).equals(before)


def test_sigterm_ends_the_jobs(panoramas, out, scripted):
    Path("script.txt").write_text(
        f"Path({str(out / 'pid')!r}).write_text(str(os.getpid())) and time.sleep(100)"
    )
    with subprocess.Popen(command(*train_arguments(panoramas, out, **scripted))) as run:
        while not ((out / "pid").exists() and (out / "pid").read_text()):
            assert run.poll() is None
            time.sleep(0.05)
        started = psutil.Process(run.pid).children(recursive=True)
        run.terminate()
        assert run.wait(30) == 128 + signal.SIGTERM
    assert [each for each in psutil.wait_procs(started, 10)[1] if each.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize("damage", ["emptied", "overwritten"])
def test_damaged_intermediates_are_made_again(panoramas, labels, trained, out, damage):
    shutil.copytree(trained, out)
    for name in contents(out / "work"):
        file = out / "work" / name
        file.write_bytes(bytes(file.stat().st_size if damage == "overwritten" else 0))
    train(panoramas, out, "--labels", labels)
    assert contents(out / "quick") == contents(trained / "quick")


def test_a_run_needs_neither_flock_nor_a_program_called_python(panoramas, out, tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(
        "import errno, fcntl\ndef flock(*_): raise OSError(errno.ENOLCK, 'No locks')\nfcntl.flock = flock\n"
    )
    (tmp_path / "bin").mkdir()
    for program in ("bash", "which"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))
    (tmp_path / "bin/python3").symlink_to(Path(sys.executable).resolve())
    environment = {"PATH": str(tmp_path / "bin"), "PYTHONPATH": ":".join([str(tmp_path / "site"), *sys.path])}
    arguments = map(str, train_arguments(panoramas, out, "--only", "street"))
    subprocess.run([tmp_path / "bin/python3", "-m", "whichway", *arguments], env=environment, check=True)
    assert len(headings(out)) == 6


def test_a_profiles_cores_are_kept(tmp_path):
    (tmp_path / "config.yaml").write_text("cores: 16\n")
    profile = ["--profile", str(tmp_path)]
    assert with_cores(profile, None, 2) == profile
    assert with_cores(profile, 3, 2) == ["--cores", "3", *profile]
    assert with_cores(["--keep-going"], None, 2) == ["--cores", "2", "--keep-going"]
