"""Which backbones a set of features needs, and getting them. Job planning imports this, so it stays light."""

from pathlib import Path

from whichway.config.methods import Encoding
from whichway.config.registry import on_backbone


def backbone_names(encoding: Encoding) -> list[str]:
    return ["dinov2-small"] * on_backbone(encoding)


def backbone_files(encoding: Encoding) -> list[Path]:
    """The user's own files among these backbones."""
    return []


def fetch_backbones(encoding: Encoding) -> dict[str, dict[str, str]]:
    """Download and build what is missing. Returns what identifies each backbone's weights."""
    from whichway.backbones.backbone import WEIGHTS, ensure_downloaded

    return {name: WEIGHTS.identity for name in backbone_names(encoding) if ensure_downloaded()}
