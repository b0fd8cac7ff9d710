#!/usr/bin/python3
"""Checks `--target three` and `--target filament` in the engines themselves. Run it after changing either.

    tests/clients/check.py [three] [filament] [--keep DIR]
"""
import argparse
import pathlib
import sys
import tempfile

from clients import CLIENTS, View, shoot, skylume, three_page  # First, as it installs the next two.

import numpy
from PIL import Image, ImageDraw, ImageFont, ImageOps

# A face's file, its word and colour, and the yaw and pitch that look at it.
FACES = [("pz", "Front", "#35b", 0, 0), ("px", "Right", "#b33", 90, 0), ("nz", "Back", "#a82", 180, 0),
         ("nx", "Left", "#299", -90, 0), ("py", "Up", "#393", 0, 90), ("ny", "Down", "#939", 0, -90)]


def lettered_face(word, color):
    face = Image.new("RGB", (64, 64), color)
    pen = ImageDraw.Draw(face)
    pen.text((12, 14), word, "white", ImageFont.load_default())
    pen.rectangle((10, 30, 18, 52), "white")
    pen.rectangle((10, 30, 40, 35), "white")
    return face.resize((256, 256), Image.BICUBIC)


def difference(a, b):
    return numpy.abs(numpy.asarray(a, float) - numpy.asarray(b, float)).mean()


def check_faces(client, command, folder, keep):
    """A square view of 90 degrees must show a face's own file, and no other way of laying it down."""
    faces = [lettered_face(word, color) for _, word, color, *_ in FACES]
    for face, (name, *_) in zip(faces, FACES):
        face.save(folder / f"sky_{name}.png")
    shots = shoot(client, [command, folder], [View(yaw=yaw, pitch=pitch) for *_, yaw, pitch in FACES])
    for shot, face, (_, word, *_) in zip(shots, faces, FACES, strict=True):
        wrong = [side.rotate(turn) for side in (face, ImageOps.mirror(face)) for turn in (0, 90, 180, 270)][1:]
        error, nearest = difference(shot, face), min(difference(shot, other) for other in wrong)
        if keep:
            shot.save(keep / f"{client}_{command}_{word}.png")
        yield error < 3 < nearest / 3, f"{command} {word}: off by {error:.1f}/255, {nearest:.1f} if turned or mirrored"


def direction(yaw, pitch):
    yaw, pitch = numpy.radians(yaw), numpy.radians(pitch)
    return numpy.stack([numpy.cos(pitch) * numpy.sin(yaw), numpy.sin(pitch), numpy.cos(pitch) * numpy.cos(yaw)], -1)


def sunny_panorama(file):
    """Writes a lopsided sky with a sun, and gives each pixel's direction, solid angle and radiance."""
    pitch, yaw = numpy.meshgrid(90 - (numpy.arange(256) + 0.5) * 180 / 256,
                                (numpy.arange(512) + 0.5) * 360 / 512 - 180, indexing="ij")
    towards = direction(yaw, pitch)
    radiance = 0.05 + 0.4 * ((1 + towards) / 2) ** 3
    radiance[towards @ direction(50, 35) > numpy.cos(numpy.radians(1))] = 1200, 1000, 800
    exponent = numpy.frexp(radiance.max(-1, keepdims=True))[1]
    mantissa = numpy.ldexp(radiance, 8 - exponent).round().clip(0, 255)
    pixels = numpy.concatenate([mantissa, exponent + 128], -1).astype(numpy.uint8)
    file.write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 256 +X 512\n" + pixels.tobytes())
    return towards, numpy.cos(numpy.radians(pitch)), numpy.ldexp(mantissa, exponent - 8)


def card_error(shot, radiance, weight):
    exact = numpy.tensordot(weight, radiance, 2) / weight.sum()
    shown = ((numpy.array(shot.getpixel((32, 32))) / 255 + 0.055) / 1.055) ** 2.4
    return numpy.abs(shown / exact - 1).max()


def check_light(client, folder):
    """With the sun extracted and added back as a light, a matte card must show the whole sky's irradiance."""
    towards, area, radiance = sunny_panorama(folder / "sunny.hdr")
    views = [View(64, 64, yaw, pitch, 30, card=True) for yaw, pitch in ((0, 0), (90, 0), (-130, -35), (180, 60))]
    shots = shoot(client, ["bake", folder / "sunny.hdr", "--extract-sun"], views)
    for shot, view in zip(shots, views, strict=True):
        weight = area * (towards @ -direction(view.yaw, view.pitch)).clip(0)
        error = card_error(shot, radiance, weight)
        yield error < 0.05, f"light on a card seen at yaw {view.yaw}, pitch {view.pitch}: off by {100 * error:.1f}%"


def check_roughness(client, folder):
    """A metal card must show the GGX lobe of its own roughness, which tests the engine's choice of level."""
    towards, area, radiance = sunny_panorama(folder / "sunny.hdr")
    views = [View(64, 64, -130, 0, 5, card=True, metallic=1, roughness=r) for r in (0.2254, 0.3675, 0.5528)]
    shots = shoot(client, ["bake", folder / "sunny.hdr"], views)
    for shot, view in zip(shots, views, strict=True):
        cosine = towards @ -direction(view.yaw, view.pitch)
        weight = area * cosine.clip(0) / ((1 + cosine) / 2 * (view.roughness**4 - 1) + 1) ** 2
        error = card_error(shot, radiance, weight)
        yield error < 0.05, f"metal card of roughness {view.roughness}: off by {100 * error:.1f}%"


def check_page(folder, keep):
    """The page of `bake --page` must show the debug sky's blue face, and its green top on the table."""
    skylume("bake", "debug", "-o", folder / "site", "--target", "three", "--page")
    shot = three_page(folder / "site", (640, 480))
    if keep:
        shot.save(keep / "three_page.png")
    ahead, table = shot.getpixel((280, 140)), shot.getpixel((320, 385))
    yield ahead[2] > 2 * max(ahead[:2]), f"page: the sky ahead is {ahead}"
    yield table[1] > 1.2 * max(table[0], table[2]), f"page: the table is {table}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clients", nargs="*", default=list(CLIENTS))
    parser.add_argument("--keep", type=pathlib.Path, help="a folder for the screenshots")
    given = parser.parse_args()
    failures = 0
    for client in given.clients:
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            checks = [check_faces(client, command, folder, given.keep) for command in ("convert", "bake")]
            checks.append(check_light(client, folder))
            if client == "filament":  # three.js makes its own levels.
                checks.append(check_roughness(client, folder))
            else:
                checks.append(check_page(folder, given.keep))
            for check in checks:
                for passed, text in check:
                    print("ok  " if passed else "FAIL", client, text, flush=True)
                    failures += not passed
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
