"""Which backbones a set of features needs, and getting them. Job planning imports this, so it stays light."""

from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock
from typing import TYPE_CHECKING

from whichway.config.methods import Encoding
from whichway.config.registry import BACKBONES, backbone_of, is_onnx_file, part_class
from whichway.errors import WhichwayError

if TYPE_CHECKING:
    from whichway.backbones.backbone import Backbone, WordBackbone

PREPROCESSOR = "preprocessor_config.json"
_loading = Lock()


def backbone_names(encoding: Encoding) -> list[str]:
    return sorted({name for part in encoding.extractors.values() if (name := backbone_of(part))})


def fetch_backbones(encoding: Encoding) -> dict[str, dict[str, str]]:
    """Download and build what is missing. Returns what identifies each backbone's weights."""
    for name in backbone_names(encoding):
        named_backbone(name).fetch()
    return {name: named_backbone(name).identity() for name in backbone_names(encoding)}


def own_files(name: str) -> list[Path]:
    """An ONNX file, with any weights and preprocessing settings beside it. None for other backbones."""
    if not is_onnx_file(name):
        return []
    if not Path(name).is_file():
        raise WhichwayError(f"There is no backbone file {name}.")
    files = Path(name), Path(f"{name}.data"), Path(f"{name}_data"), Path(name).with_name(PREPROCESSOR)
    return [file for file in files if file.is_file()]


def named_backbone(name: str) -> "Backbone":
    """Not yet loaded. `name` is a registered name, `module:Class` or the path of an ONNX file."""
    from whichway.backbones.backbone import Backbone

    if own_files(name):
        return resolve_name("whichway.backbones.onnx_file:OnnxFile")(name)
    named = part_class(BACKBONES, name)
    if not (isinstance(named, type) and issubclass(named, Backbone)):  # a saved model may have named it
        raise WhichwayError(f"{name} is not a subclass of whichway's Backbone.")
    return named()


def named_word_backbone(name: str) -> "WordBackbone":
    from whichway.backbones.backbone import WordBackbone

    if not isinstance(backbone := named_backbone(name), WordBackbone):
        raise WhichwayError(f"The backbone {name} cannot read words. Set words.backbone to siglip.")
    return backbone


def loaded_backbone(name: str) -> "Backbone":
    """Ready to run. It is loaded once in each process, and again if its files change."""
    with _loading:
        return _loaded(name, *(file.stat().st_ctime_ns for file in own_files(name)))


@cache
def _loaded(name: str, *changed: int) -> "Backbone":
    backbone = named_backbone(name)
    backbone.load()
    return backbone
