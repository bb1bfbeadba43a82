"""Fingerprints of source code, so that an edit or an upgrade redoes the work that it touches."""

import hashlib
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from whichway.backbones.loading import own_files
from whichway.config.home import PACKAGE
from whichway.config.methods import Part
from whichway.config.registry import ALIGNERS, BACKBONES, EXTRACTORS, LEARNERS, backbone_of
from whichway.io.files import digest, file_digest

MENTION = re.compile(r"whichway((?:\.\w+)+)(?: import (\w+))?")


@cache
def code_digest(*modules: str) -> str:
    """Covers these modules and every module of the package that they name, directly or not."""
    pending, seen = [_file(module) for module in modules], set()
    while pending:
        if (file := pending.pop()) and file not in seen:
            seen.add(file)
            pending.extend(_read(file)[1])
    return digest(sorted(_read(file)[0] for file in seen))


def part_digest(part: Part) -> str:
    """Covers an extractor's, learner's or aligner's code and options."""
    module = (EXTRACTORS | LEARNERS | ALIGNERS).get(part.use, part.use).partition(":")[0]
    return digest([code_digest(module), part.use, part.options, _backbone_digest(backbone_of(part))])


@cache
def _backbone_digest(name: str | None) -> list[str]:
    """Covers a user's ONNX file, or else the backbone's module, which pins its weights."""
    if name is None:
        return []
    return [*map(file_digest, own_files(name))] or [code_digest(BACKBONES.get(name, name).partition(":")[0])]


@cache
def _read(file: Path) -> tuple[str, list[Path | None]]:
    source = file.read_text(encoding="utf-8")
    named = [
        f"whichway{path}{member}" for path, name in MENTION.findall(source) for member in ("", f".{name}")
    ]
    return hashlib.sha256(source.encode()).hexdigest(), [_file(module) for module in named]


@cache
def _file(module: str) -> Path | None:
    """Packages' own `__init__` files are left out: they only list their members."""
    top, *below = module.split(".")
    if top == "whichway":
        file = PACKAGE.joinpath(*below).with_suffix(".py")
        return file if below[-1] and file.is_file() and file.stem != "registry" else None
    spec = find_spec(module)
    return Path(spec.origin) if spec and spec.origin and spec.origin.endswith(".py") else None
