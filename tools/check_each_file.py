#!/usr/bin/env python3
"""Compiles each C++ source file and header of a build by itself, syntax only.

Usage: check_each_file.py BUILD OUTPUT_DIRECTORY PATH... -- COMPILER FLAG...

Parsing headers would take most of the time, so common sets of them are precompiled. That hides no missing include,
because a file gets only a set that it includes anyway.
"""

import functools
import heapq
import itertools
import re
import shlex
import subprocess
import sys
from pathlib import Path

from compile_commands import SINGLE_TARGET_FLAGS, is_under_any, read_translation_units

# A library's header is a name as in #include <NAME>; the project's is an absolute path.
HeaderSet = frozenset[str]

DIRECTIVE = re.compile(r'^ *# *(if|endif|include)\w* *[<"]?([\w./+-]*)', re.MULTILINE)
LIBRARY_HEADER = re.compile(r"[a-z_]+|glm/.*|nlohmann/.*|gtest/gtest\.h")
# Highway's -inl.hpp files are valid only where a kernel includes them.
PROJECT_HEADER = re.compile(r".*(?<!-inl)\.hpp")
# With the templates that it instantiates, a project header takes as long as this many bytes of library headers.
PROJECT_HEADER_COST = 60_000
# Writing a precompiled header takes as long as parsing its contents this many times.
PRECOMPILATION_COST = 2.5


def format_includes(headers: HeaderSet) -> str:
    """The project's headers come last."""
    ordered = sorted(headers, key=lambda name: (name.startswith("/"), name))
    return "".join(f'#include "{name}"\n' if name.startswith("/") else f"#include <{name}>\n" for name in ordered)


class IncludeGraph:
    """Knows which precompilable headers a file certainly includes. Conditional blocks are ignored."""

    def __init__(self, compiler: list[str], roots: list[str]) -> None:
        self._compiler = compiler
        self._roots = roots
        self._include_directories = [Path(flag[2:]) for flag in compiler if flag.startswith("-I")]
        self.scan_file = functools.cache(self._scan_file)
        self._get_file_sizes = functools.cache(self._read_file_sizes)
        self._get_library_cost = functools.cache(self._compute_library_cost)

    def _scan_file(self, path: Path) -> HeaderSet:
        headers: set[str] = set()
        depth = 0
        for directive, name in DIRECTIVE.findall(path.read_text()):
            depth += {"if": 1, "endif": -1}.get(directive, 0)
            if directive != "include" or depth > 0:
                continue
            candidates = (directory / name for directory in [path.parent, *self._include_directories])
            file = next((candidate.resolve() for candidate in candidates if candidate.is_file()), None)
            if file and PROJECT_HEADER.fullmatch(name) and is_under_any(file, self._roots):
                headers |= {str(file)} | self.scan_file(file)
            elif LIBRARY_HEADER.fullmatch(name):
                headers.add(name)
        return frozenset(headers)

    def _read_file_sizes(self, library_header: str) -> dict[str, int]:
        """Returns the size of each file that the compiler reads for `library_header`."""
        command = [*self._compiler, "-M", "-xc++", "-"]
        rule = subprocess.check_output(command, input=f"#include <{library_header}>\n", text=True)
        return {file: Path(file).stat().st_size for file in shlex.split(rule.replace("\\\n", " "))[1:]}

    def _merge_file_sizes(self, library_headers: HeaderSet) -> dict[str, int]:
        return dict(itertools.chain.from_iterable(self._get_file_sizes(name).items() for name in library_headers))

    def _compute_library_cost(self, library_headers: HeaderSet) -> int:
        return sum(self._merge_file_sizes(library_headers).values())

    def add_implied_headers(self, headers: HeaderSet, library_headers: HeaderSet) -> HeaderSet:
        """Adds those of `library_headers` that the library headers in `headers` include."""
        files = self._merge_file_sizes(headers & library_headers).keys()
        return headers | {name for name in library_headers if self._get_file_sizes(name).keys() <= files}

    def estimate_cost(self, headers: HeaderSet, library_headers: HeaderSet) -> int:
        project_header_count = len(headers - library_headers)
        return self._get_library_cost(headers & library_headers) + PROJECT_HEADER_COST * project_header_count


def assign_header_sets(files: list[Path], graph: IncludeGraph) -> dict[Path, HeaderSet]:
    """Greedily picks the sets whose precompilation saves the most, among those that two files have in common."""
    library_headers = frozenset(name for file in files for name in graph.scan_file(file) if not name.startswith("/"))
    included = {file: graph.add_implied_headers(graph.scan_file(file), library_headers) for file in files}
    # A sample of the pairs is enough to find every set that many files share.
    pairs = itertools.islice(itertools.combinations(included.values(), 2), 0, None, 1 + len(files) // 50)
    candidates = sorted({first & second for first, second in pairs}, key=sorted)
    costs = [graph.estimate_cost(headers, library_headers) for headers in candidates]
    users = [[index for index, own in enumerate(included.values()) if headers <= own] for headers in candidates]
    file_savings = [0] * len(files)

    def compute_saving(candidate: int) -> float:
        cost = costs[candidate]
        return sum(max(cost - file_savings[user], 0) for user in users[candidate]) - PRECOMPILATION_COST * cost

    # A saving can only fall, so just the top of the heap needs to be recomputed.
    heap = sorted((-compute_saving(candidate), candidate) for candidate in range(len(candidates)))
    assignment = {}
    while heap and heap[0][0] < 0:
        key, candidate = heapq.heappop(heap)
        if (current_key := -compute_saving(candidate)) > key:
            heapq.heappush(heap, (current_key, candidate))
            continue
        for user in users[candidate]:
            if costs[candidate] > file_savings[user]:
                file_savings[user] = costs[candidate]
                assignment[files[user]] = candidates[candidate]
    return assignment


def write_wrapper(path: Path, headers: HeaderSet) -> Path:
    """Keeps the modification time if the text is unchanged."""
    text = format_includes(headers)
    if not path.exists() or path.read_text() != text:
        path.write_text(text)
    return path


def format_ninja_edge(output: str, source: Path, arguments: list[str], dependencies: list[str]) -> str:
    escaped_source = re.sub(r"([$ :])", r"$\1", str(source))
    inputs = f"{escaped_source} | {' '.join(dependencies)}" if dependencies else escaped_source
    return f"build {output}: compile {inputs}\n  arguments = {' '.join(arguments)}\n"


def write_ninja_file(directory: Path, compiler: list[str], files: list[Path], graph: IncludeGraph) -> None:
    command = shlex.join(compiler).replace("$", "$$")
    text = f"rule compile\n  command = {command} $arguments -MD -MF $out.d $in && touch $out\n"
    text += "  depfile = $out.d\n  deps = gcc\n"
    assignment = assign_header_sets(files, graph)
    pch_names = {}
    for index, headers in enumerate(sorted(set(assignment.values()), key=sorted)):
        name = pch_names[headers] = f"precompiled_{index}.hpp"
        text += format_ninja_edge(f"{name}.gch", write_wrapper(directory / name, headers), ["-o", f"{name}.gch"], [])
    for file in files:
        stamp = re.sub(r"[^\w.]", "-", str(file))[-200:].lstrip("-")
        # GCC warns of #pragma once in the main file.
        is_header = file.suffix == ".hpp"
        source = write_wrapper(directory / f"{stamp}.cpp", frozenset([str(file)])) if is_header else file
        if file in assignment:
            name = pch_names[assignment[file]]
            text += format_ninja_edge(stamp, source, ["-fsyntax-only", "-include", name], [f"{name}.gch"])
        else:
            text += format_ninja_edge(stamp, source, ["-fsyntax-only"], [])
    (directory / "build.ninja").write_text(text)


def starts_with_own_header(source: Path) -> bool:
    first_directive = DIRECTIVE.search(source.read_text())
    return first_directive is not None and source.with_suffix(".hpp").as_posix().endswith("/" + first_directive[2])


def main() -> int:
    separator = sys.argv.index("--")
    build_directory, output_directory, *roots = sys.argv[1:separator]
    units = [unit for unit in read_translation_units(Path(build_directory), roots) if "-std=c++23" in unit.flags]
    # A precompiled header is valid only for the macros that it was made with, so all files get the same flags.
    flags = dict.fromkeys(flag for unit in units for flag in unit.flags + unit.warning_flags)
    compiler = [*sys.argv[separator + 1 :], *SINGLE_TARGET_FLAGS, *flags, "-Werror", "-Winvalid-pch"]

    graph = IncludeGraph(compiler, ["include", "src", *roots])
    sources = [source for unit in units for source in unit.sources if is_under_any(source, roots)]
    headers = {Path(name) for source in sources for name in graph.scan_file(source) if name.startswith("/")}
    # A header is checked by the source file that starts with it.
    headers -= {source.with_suffix(".hpp").resolve() for source in sources if starts_with_own_header(source)}
    directory = Path(output_directory).resolve()
    directory.mkdir(parents=True, exist_ok=True)
    write_ninja_file(directory, compiler, sorted({*sources, *headers}), graph)
    return subprocess.run(["ninja", "-C", directory, "-k", "0", "--quiet"], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
