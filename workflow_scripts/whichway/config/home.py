"""Where the package and the workflow's own files lie."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
_PACKAGED = PACKAGE / "snakemake"  # a wheel's copy of the Snakefile, config, rules, envs and profiles
HOME = _PACKAGED if (_PACKAGED / "Snakefile").exists() else PACKAGE.parents[1]
