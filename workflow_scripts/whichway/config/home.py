"""Where the package and the workflow's own files lie, and which commit they are."""

import shutil
import subprocess
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
_PACKAGED = PACKAGE / "snakemake"  # a wheel's copy of the Snakefile, config, rules, envs and profiles
HOME = _PACKAGED if (_PACKAGED / "Snakefile").exists() else PACKAGE.parents[1]


def commit() -> str:
    """The commit's hash, with -dirty if files have changed since; empty where it is not known."""
    if (HOME / "COMMIT").exists():
        return (HOME / "COMMIT").read_text()
    if not ((HOME / ".git").exists() and shutil.which("git")):
        return ""
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    return subprocess.run(command, cwd=HOME, capture_output=True, text=True, check=False).stdout.strip()
