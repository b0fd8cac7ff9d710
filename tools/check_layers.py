#!/usr/bin/env python3
"""Checks the direction of #include lines against docs/architecture.md. Usage: check_layers.py [ROOT]"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each layer and the layers that it may include besides itself.
ALLOWED_LAYERS: dict[str, set[str]] = {
    "base": set(),
    "core": {"base"},
    "io": {"base", "core"},
    "runtime": set(),
    "render": {"base", "core", "io", "runtime"},
    "verify": {"base", "core", "io", "render"},
    "lab": {"base", "core", "io", "render", "verify"},
}

PUBLIC_HEADERS_BY_LAYER: dict[str, str] = {
    "base": "backend display error limits observer types",
    "core": "bake color cubemap debug_sky diagnose image probe repair resample stored_sky",
    "io": "engine enum_names image_io light model output_files output_type scene scene_io sky_io",
    "runtime": "runtime runtime_backend runtime_d3d11 runtime_opengl runtime_vulkan",
    "render": "day renderer scene_sky",
    "verify": "verify",
    "lab": "lab",
    "app": "skylume",
}

# The program uses the public API, except for general utilities and the viewer's access to the device.
PRIVATE_HEADERS_FOR_APP = re.compile(
    r"base/.*|io/files/paths\.hpp|render/gpu/device\.hpp|render/(frame_renderer|texture_transfer)\.hpp"
)

SOURCE_SUFFIXES = {".c", ".cpp", ".h", ".hpp"}
FILE_SYSTEM_HEADERS = {"filesystem", "fstream"}
THREAD_HEADERS = {"execution", "future", "thread"}

# The runtime may include its own headers, the drop-in shaders, glm and the standard library.
HEADERS_FOR_RUNTIME = re.compile(r"(runtime|runtime_shaders|skylume|glm)/.*|[a-z_]+|std(bool|def|int)\.h|runtime\.h")

# Each graphics API and the headers that only its backend may include.
HEADERS_BY_GRAPHICS_API = {
    "vulkan": re.compile(r"vulkan/.*"),
    "d3d11": re.compile(r"(d3d11|dxgi)\w*\.h|wrl/client\.h|windows\.h"),
    "opengl": re.compile(r"GL/.*"),
}


def get_header_layer(header: str) -> str | None:
    """Returns None for a drop-in shader or a header from outside the project."""
    directory = header.split("/")[0]
    if header.endswith(".hlsli"):
        return None
    if directory == "skylume":
        layers = [layer for layer, names in PUBLIC_HEADERS_BY_LAYER.items() if Path(header).stem in names.split()]
        return layers[0] if layers else "a layer that PUBLIC_HEADERS_BY_LAYER does not give"
    if directory in {"cli", "viewer"}:
        return "app"
    return directory if directory in ALLOWED_LAYERS else None


def find_violation(layer: str, header: str) -> str | None:
    header_layer = get_header_layer(header)
    if header.startswith("../"):
        return "relative includes hide their layer"
    if layer == "app":
        is_private = header_layer in ALLOWED_LAYERS and not header.startswith("skylume/")
        return "app must use the public API" if is_private and not PRIVATE_HEADERS_FOR_APP.fullmatch(header) else None
    if layer in {"base", "core", "runtime"} and header in FILE_SYSTEM_HEADERS:
        return f"{layer} must not access files"
    if header_layer not in {None, layer, *ALLOWED_LAYERS[layer]}:
        return f"{layer} must not include from {header_layer}"
    return None


def find_runtime_violation(source: Path, header: str) -> str | None:
    if header in THREAD_HEADERS:
        return "runtime must not start threads"
    for api, api_headers in HEADERS_BY_GRAPHICS_API.items():
        if api_headers.fullmatch(header) or header.startswith((f"runtime/gpu/{api}/", f"skylume/runtime_{api}.")):
            is_in_backend = api in source.parts or source.stem == f"runtime_{api}"
            return None if is_in_backend else f"only the {api} backend may include it"
    return None if HEADERS_FOR_RUNTIME.fullmatch(header) else "runtime must depend on no library but glm"


def list_violations(root: Path) -> Iterator[str]:
    paths = [path for top in ("src", "app") for path in (root / top).rglob("*") if path.suffix in SOURCE_SUFFIXES]
    sources = sorted(path.relative_to(root) for path in [*paths, *root.glob("include/skylume/runtime*.h")])
    if not sources:
        yield f"{root}: no source files"
    for source in sources:
        layer = {"app": "app", "include": "runtime"}.get(source.parts[0], source.parts[1])
        text = (root / source).read_text(encoding="utf-8")
        for header in re.findall(r'^#include ["<](.*?)[">]', text, re.MULTILINE):
            violation = find_violation(layer, header)
            if layer == "runtime" and not violation:
                violation = find_runtime_violation(source, header)
            if violation:
                yield f"{source}: {header}: {violation}"


if __name__ == "__main__":
    project_root = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1]
    sys.exit("\n".join(list_violations(project_root)) or 0)
