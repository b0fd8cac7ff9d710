#!/usr/bin/env python3
"""Runs clang-tidy on the translation units of a build. Usage: run_clang_tidy.py BUILD PATH... -- CLANG_FLAG..."""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compile_commands import ROOT, SINGLE_TARGET_FLAGS, TranslationUnit, is_under_any, read_translation_units

# For fewer translation units, precompiling takes longer than it saves.
MIN_UNITS_PER_PCH = 3


def select_pch(unit: TranslationUnit) -> str | None:
    """Returns the name of a header in cmake/pch, or None for C."""
    if "-std=c++23" not in unit.flags:
        return None
    return "tests.hpp" if is_under_any(unit.sources[0], ["tests"]) else "library.hpp"


def get_common_flags(units: list[TranslationUnit]) -> list[str]:
    """Returns the flags that all `units` have. A header precompiled with these is valid for each of them."""
    return [flag for flag in units[0].flags if all(flag in unit.flags for unit in units)]


def precompile_header(name: str, flags: list[str], output_directory: Path) -> list[str]:
    """Returns the flags that load the result."""
    output = output_directory / f"{name}.pch"
    source = ROOT / "cmake/pch" / name
    subprocess.run(
        ["clang++-22", *flags, "-fpch-instantiate-templates", "-xc++-header", source, "-o", output], check=True
    )
    return ["-include-pch", str(output)]


def lint_unit(unit: TranslationUnit, flags: list[str]) -> bool:
    """Prints the findings, and returns whether there are none."""
    command = [
        "clang-tidy-22",
        "--quiet",
        f"--config-file={ROOT}/.clang-tidy",
        str(unit.path),
        "--",
        *unit.flags,
        *flags,
    ]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    print(re.sub(r".*warnings? generated\.\n", "", result.stdout), end="", flush=True)
    if result.returncode != 0:
        print(f"clang-tidy exited with status {result.returncode} on {unit.path}", flush=True)
    return result.returncode == 0


def main() -> int:
    separator = sys.argv.index("--")
    build_directory, *roots = sys.argv[1:separator]
    flags = ["-w", *SINGLE_TARGET_FLAGS, *sys.argv[separator + 1 :]]
    units = read_translation_units(Path(build_directory), roots)
    # The largest start first, so that all cores are busy until the end.
    units.sort(key=lambda unit: -sum(source.stat().st_size for source in unit.sources))

    with tempfile.TemporaryDirectory() as directory, ThreadPoolExecutor(os.cpu_count()) as pool:
        futures = {}
        for name in "library.hpp", "tests.hpp":
            users = [unit for unit in units if select_pch(unit) == name]
            if len(users) >= MIN_UNITS_PER_PCH:
                futures[name] = pool.submit(precompile_header, name, get_common_flags(users) + flags, Path(directory))
        pch_flags: dict[str | None, list[str]] = {name: future.result() for name, future in futures.items()}
        results = list(pool.map(lambda unit: lint_unit(unit, flags + pch_flags.get(select_pch(unit), [])), units))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
