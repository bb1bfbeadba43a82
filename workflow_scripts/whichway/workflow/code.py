"""Fingerprints of code, so that an edit or an upgrade redoes the work that it touches, and no other.

Sources are read with patterns: parsing them would add half a second to every start of Snakemake.
"""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec, resolve_name
from pathlib import Path

from whichway.backbones.loading import own_files
from whichway.config.home import PACKAGE
from whichway.config.methods import Part
from whichway.config.registry import ALIGNERS, BACKBONES, EXTRACTORS, LEARNERS, backbone_of
from whichway.io.files import digest, file_digest

STRING = r'''"""(?:\\.|[^\\])*?"""|\'\'\'(?:\\.|[^\\])*?\'\'\'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''
DOCSTRING = r'(?:\A|(?<=:)[ \t]*\n)\s*"""(?:\\.|(?!""")[^\\])*"""(?=[ \t]*\n)'
PROSE = [re.compile(rf"{prose}|({STRING})", re.DOTALL) for prose in (r"[ \t]*#[^\n]*", DOCSTRING)]
IMPORT = re.compile(r"^[ \t]*(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)
NAMED = re.compile(r'"(whichway\.[\w.]+)[:"]')  # for a later import
BESIDE = re.compile(r'__file__\)\.with_name\("([^"]+)"')  # the package's own data
# These decide no result: they list the package's members, or word its messages.
IGNORED = {"whichway", "whichway.errors", "whichway.config.registry", "whichway.report.wording"}
LIBRARIES = ("onnxruntime", "opencv-python-headless", "pillow")  # whose versions change descriptors


@cache
def code_digest(module: str) -> str:
    """Covers the module and those of its project that it imports, directly or not. Comments do not count."""
    return digest([_versions(), sorted(_read(file)[1] for file in _sources(module))])


def part_digest(part: Part) -> str:
    """Covers an extractor's, learner's or aligner's code and options, its backbone, and its own files."""
    module = (EXTRACTORS | LEARNERS | ALIGNERS).get(part.use, part.use).partition(":")[0]
    files = [] if module.startswith("whichway.") else [*part.files(), *_named_files(module)]
    stamps = sorted((status.st_size, status.st_ctime_ns) for status in map(Path.stat, files))
    return digest([code_digest(module), part.use, part.options, stamps, _backbone_digest(backbone_of(part))])


@cache
def _backbone_digest(name: str | None) -> list[str]:
    """Covers a user's ONNX file, or else the backbone's module, which pins its weights."""
    if name is None:
        return []
    return [*map(file_digest, own_files(name))] or [code_digest(BACKBONES.get(name, name).partition(":")[0])]


@cache
def _named_files(module: str) -> list[Path]:
    """Files, such as weights, that a user's code names: by a path, a name beside it, or a variable."""
    found = []
    for source in (file for file in _sources(module) if not file.is_relative_to(PACKAGE)):
        texts = {each.strip("\"'") for each in re.findall(STRING, _read(source)[0])}
        folders = [source.parent, Path(), *(source.parent / text for text in texts)]
        for text in texts | {os.environ[name] for name in texts & os.environ.keys()}:
            found += [each / text for each in folders if os.path.isfile(each / text)]  # noqa: PTH113  (never raises)
    return sorted({file.resolve() for file in found if file.suffix not in (".py", ".log")})


@cache
def _sources(module: str) -> set[Path]:
    top = module.partition(".")[0]
    spec = None if top == "whichway" else find_spec(top)
    homes = [*(spec.submodule_search_locations or [spec.origin or ""])] if spec else [PACKAGE]
    root = Path(homes[0]).parent
    is_shared = root.name in ("site-packages", "dist-packages")  # its neighbours there are others' code
    pending, seen, files = [module], set(IGNORED), set()
    while pending:
        if (name := pending.pop()) not in seen:
            seen.add(name)
            its_top = name.partition(".")[0]
            if its_top in (top, "whichway") or not (is_shared or top == "whichway"):
                for file in _files(name, PACKAGE.parent if its_top == "whichway" else root):
                    files.add(file)
                    pending += _imports(file, name if file.stem == "__init__" else name.rpartition(".")[0])
    return files


@cache
def _files(module: str, root: Path) -> list[Path]:
    stem = root.joinpath(*module.split("."))
    return [file for file in (stem.with_suffix(".py"), stem / "__init__.py") if file.is_file()]


@cache
def _imports(file: Path, package: str) -> list[str]:
    """Every name that may be a module which this file imports."""

    def names(code: str) -> Iterator[str]:
        for source, members in IMPORT.findall(code):
            with suppress(ImportError):
                source = source and resolve_name(source, package)
                yield from filter(None, [source])
                for member in re.findall(r"([\w.]+)(?:\s+as\s+\w+)?", members):
                    yield f"{source}.{member}" if source else member

    code = _read(file)[0]
    return [*names(code), *NAMED.findall(code)]


@cache
def _read(file: Path) -> tuple[str, str]:
    """The code without comments, docstrings and empty lines; and a hash of it and of its data."""
    code = file.read_text(encoding="utf-8")
    for pattern in PROSE:  # which also match strings, to pass over them
        code = pattern.sub(lambda match: match[1] or "", code)
    code = "\n".join(line for line in code.splitlines() if line.strip())
    data = [file.with_name(name) for name in BESIDE.findall(code)] if file.is_relative_to(PACKAGE) else []
    return code, hashlib.sha256(b"".join([code.encode(), *map(Path.read_bytes, data)])).hexdigest()


@cache
def _versions() -> dict[str, str]:
    found = {}
    for library in LIBRARIES:
        with suppress(PackageNotFoundError):
            found[library] = version(library)
    return found
