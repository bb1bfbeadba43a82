"""Puts the commit into a wheel, which has no repository to ask."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class RecordCommit(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        if version != "editable":
            commit = runpy.run_path(f"{self.root}/workflow_scripts/whichway/config/home.py")["commit"]()
            self.folder = TemporaryDirectory()
            (file := Path(self.folder.name, "COMMIT")).write_text(commit)
            build_data["force_include"][str(file)] = "whichway/snakemake/COMMIT"
