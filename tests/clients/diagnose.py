#!/usr/bin/python3
"""Checks `diagnose` on screenshots from three.js and Filament, healthy and deliberately broken.

    tests/clients/diagnose.py [three] [filament] [--keep DIR]
"""
import argparse
import json
import pathlib
import subprocess
import sys
import tempfile

from clients import HERE, SKYLUME, View, shoot, skylume, three

VIEWS = [View(1280, 720, 40, 30, 60), View(800, 600, -125, -20, 85)]

# The finding that is wanted, and a set-up in terms of three_skies.js.
THREE_CASES = {
    "panorama": (None, "scene.background = panorama"),
    "cube": (None, "scene.background = cube()"),
    "own-box": (None, "box()"),
    **{curve.lower(): (None, f"box(); renderer.toneMapping = THREE.{curve}ToneMapping")
       for curve in ("ACESFilmic", "AgX", "Neutral", "Reinhard", "Cineon")},
    "culled": ("no-sky", "box().material.side = THREE.FrontSide"),
    "beyond-far": ("no-sky", "box(); camera.far = 5"),
    "right-handed": ("mirrored", "box('textureCube(sky, d)')"),
    "flip-y": ("upside-down", "scene.background = cube({flipY: true})"),
    "negated-y": ("upside-down", "box('textureCube(sky, d * vec3(1, -1, -1))')"),
    "top-for-bottom": ("face", "scene.background = cube({}, 'px nx ny py pz nz')"),
    "moved-box": ("parallax", "box(); camera.position.set(3, 1, -2)"),
    "moved-dome": ("parallax", "dome(); camera.position.set(3, 1, -2)"),
    "not-decoded": ("gamma", "scene.background = cube({colorSpace: THREE.NoColorSpace})"),
    "not-decoded-aces": ("gamma", "scene.background = cube({colorSpace: THREE.NoColorSpace});"
                                  "renderer.toneMapping = THREE.ACESFilmicToneMapping"),
    "not-encoded": ("gamma", "box(); renderer.outputColorSpace = THREE.LinearSRGBColorSpace"),
    "bgr": ("red-blue", "box('textureCube(sky, d * vec3(1, 1, -1)).bgra')"),
    "aspect-left-at-1": ("aspect", "box(); camera.aspect = 1"),
    "corners-cut": ("far-plane", "box(); camera.far = 14"),
    "six-quads": ("seams", "quads()"),
}

BUNDLE = "new image::KtxBundle(bytes.data(), bytes.size())"


def with_bundle(statements):
    """Changes the loaded file, `b`, before Filament sees it. face(i) is a face's pixels."""
    return lambda code: code.replace(BUNDLE, f"""[&] {{
        auto* b = {BUNDLE};
        uint32_t size = 0;
        const auto face = [&](uint32_t i) {{ uint8_t* p = nullptr; b->getBlob({{0, 0, i}}, &p, &size); return p; }};
        face(0);
        {statements};
        return b;
    }}()""")


FILAMENT_CASES = {
    "healthy": (None, lambda code: code),
    "no-skybox": ("no-sky", lambda code: code.replace("scene->setSkybox", "")),
    "x-swapped": ("face", with_bundle("std::swap_ranges(face(0), face(0) + size, face(1))")),
    "rows-reversed": ("upside-down", with_bundle(
        "for (uint32_t i = 0, row = size / 256; i < 6; ++i) for (uint32_t y = 0; y < 128; ++y)"
        "std::swap_ranges(face(i) + y * row, face(i) + (y + 1) * row, face(i) + (255 - y) * row)")),
    "columns-reversed": ("mirrored", with_bundle(
        "for (uint32_t i = 0; i < 6 * 256; ++i) {"
        "auto* row = reinterpret_cast<uint32_t*>(face(i / 256)) + i % 256 * 256; std::reverse(row, row + 256); }")),
    "not-decoded": ("gamma", with_bundle("b->info().glInternalFormat = image::KtxBundle::RGBA8")),
    "bgr": ("red-blue", with_bundle(
        "for (uint32_t i = 0; i < 6; ++i) for (uint8_t *p = face(i), *end = p + size; p < end; p += 4)"
        "std::swap(p[0], p[2])")),
}


def three_shots(folder):
    skylume("convert", "probe", "--layout", "faces", "-o", folder / "sky.png")
    code = skylume("convert", "probe", "--target", "three", "-o", folder)["code"]
    setups = ",\n".join(f"() => {{ {setup}; }}" for _, setup in THREE_CASES.values() for _ in VIEWS)
    code += (HERE / "three_skies.js").read_text().replace("/* SET-UPS */", setups)
    pictures = iter(three(folder, code, VIEWS * len(THREE_CASES)))
    for name, (wanted, _) in THREE_CASES.items():
        yield name, wanted, [next(pictures) for _ in VIEWS]


def filament_shots(_):
    for name, (wanted, edit) in FILAMENT_CASES.items():
        yield name, wanted, shoot("filament", ["convert", "probe"], VIEWS, edit)


def verdict(file, wanted, view):
    report = json.loads(subprocess.run([SKYLUME, "diagnose", file, "--json"], stdout=subprocess.PIPE).stdout)
    kinds = [finding["kind"] for finding in report["findings"]]
    error = abs((report["fov"] or 0) - view.fov) if wanted != "no-sky" else 0
    summaries = "; ".join(finding["summary"] for finding in report["findings"])
    return kinds == ([wanted] if wanted else []) and error < 1, f"fov off by {error:.2f}  {summaries}"


def main():
    sources = {"three": three_shots, "filament": filament_shots}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clients", nargs="*", default=list(sources))
    parser.add_argument("--keep", type=pathlib.Path, help="a folder for the screenshots")
    given = parser.parse_args()
    failures = 0
    for client in given.clients:
        with tempfile.TemporaryDirectory() as scratch:
            for name, wanted, pictures in sources[client](pathlib.Path(scratch)):
                for picture, view, kind in zip(pictures, VIEWS, ("png", "jpg"), strict=True):
                    file = pathlib.Path(given.keep or scratch, f"{client}_{name}.{kind}")
                    picture.save(file, quality=75)
                    passed, text = verdict(file, wanted, view)
                    print("ok  " if passed else "FAIL", f"{file.name:32}", text, flush=True)
                    failures += not passed
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
