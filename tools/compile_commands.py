"""Reads a build directory's compile_commands.json for the checks that run another compiler on the same code."""

import json
import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# For x86-64 with AVX2, so that each Highway kernel is parsed once.
SINGLE_TARGET_FLAGS = ["-march=haswell", "-maes", "-DHWY_COMPILE_ONLY_STATIC"]


@dataclass(frozen=True)
class TranslationUnit:
    path: Path
    sources: tuple[Path, ...]
    """The files that a unity file includes; otherwise `path` itself."""
    flags: tuple[str, ...]
    """The language standard, macros and include directories, each as one argument."""
    warning_flags: tuple[str, ...]


def is_under_any(path: Path, roots: Iterable[str]) -> bool:
    """Tells whether `path` is or lies in one of `roots`, which are relative to the repository."""
    return any(path.is_relative_to(ROOT / root) for root in roots)


def read_translation_units(build_directory: Path, roots: list[str]) -> list[TranslationUnit]:
    """Returns the C and C++ translation units that have a source file under one of `roots`."""
    units = {}
    for entry in json.loads((build_directory / "compile_commands.json").read_text()):
        path = Path(entry["file"]).resolve()
        sources: tuple[Path, ...] = (path,)
        if path.parent.name == "Unity":
            sources = tuple(Path(name).resolve() for name in re.findall(r'#include "(.*)"', path.read_text()))
        if any(is_under_any(source, roots) for source in sources):
            arguments = shlex.split(entry["command"].replace(" -isystem ", " -isystem"))
            flags = tuple(flag for flag in arguments if flag.startswith(("-std=", "-D", "-I", "-isystem")))
            warning_flags = tuple(flag for flag in arguments if re.fullmatch(r"-W[\w=+-]+", flag))
            units[path] = TranslationUnit(path, sources, flags, warning_flags)
    if not units:
        raise SystemExit(f"{build_directory} compiles no file under {' '.join(roots)}")
    return list(units.values())
