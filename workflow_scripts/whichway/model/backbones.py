"""A model's record of its backbones. It keeps a copy of a user's own file, and so holds no outside path."""

import shutil
from dataclasses import replace
from pathlib import Path

from whichway.backbones.loading import backbone_names, named_backbone, own_files
from whichway.config.methods import Encoding
from whichway.config.registry import is_onnx_file
from whichway.errors import WhichwayError

Identities = dict[str, dict[str, str]]  # by backbone


def save_backbones(encoding: Encoding, folder: Path) -> tuple[Encoding, Identities]:
    """Copy users' files into a model's folder. Returns the encoding that names the copies, and the record."""
    identities = {}
    for number, name in enumerate(backbone_names(encoding)):
        saved = f"backbones/{number}/{Path(name).name}" if is_onnx_file(name) else name
        for file in own_files(name):
            (folder / saved).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, (folder / saved).with_name(file.name))
        encoding, identities[saved] = _renamed(encoding, name, saved), named_backbone(name).identity()
    return encoding, identities


def open_backbones(encoding: Encoding, identities: Identities, folder: Path) -> Encoding:
    """The encoding with full paths to the model's copies. Refuses a backbone that is not the recorded one."""
    for saved in backbone_names(encoding):
        name = str(folder.resolve() / saved) if is_onnx_file(saved) else saved
        if named_backbone(name).identity() != identities.get(saved):
            raise WhichwayError(
                f"The backbone {name} is not the one that {folder} was trained on, which was "
                f"{identities.get(saved)}. Put that one back, or train again."
            )
        encoding = _renamed(encoding, saved, name)
    return encoding


def _renamed(encoding: Encoding, old: str, new: str) -> Encoding:
    parts = dict(encoding.extractors)
    for feature, part in parts.items():
        if part.options.get("backbone") == old:
            parts[feature] = replace(part, options=part.options | {"backbone": new})
    return replace(encoding, extractors=parts)
