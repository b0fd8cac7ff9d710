#!/usr/bin/env python3
"""Runs the example games on a private X server. Usage: game_test.py VULKAN_GAME OPENGL_GAME SNIPPET_TEST"""

import contextlib
import functools
import os
import statistics
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

VULKAN_GAME, OPENGL_GAME, SNIPPET_TEST = sys.argv[1:4]
WIDTH, HEIGHT = 160, 90
# With --validate, a warning or error of the graphics API ends the game with status 1.
COMMON_ARGUMENTS = ["--validate", "--quality", "preview", "--size", f"{WIDTH}x{HEIGHT}"]
TIMEOUT_SECONDS = 120
DAY_HOUR, NIGHT_HOUR = 10, 23

# Regions as (left, top, right, bottom).
SKY = (100, 0, WIDTH, 18)
HILLS_BY_DAY = (0, 50, 30, 52)
QUAY_BY_NIGHT = (10, 76, 60, 82)

resources = contextlib.ExitStack()
directory = Path(resources.enter_context(tempfile.TemporaryDirectory()))


def setUpModule():
    unittest.addModuleCleanup(resources.close)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "400x300x24", "-fbdir", directory]
    command += ["-nocursor", "-noreset", "-nolisten", "tcp"]
    server = resources.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
    resources.callback(server.terminate)
    os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
    os.environ.pop("WAYLAND_DISPLAY", None)
    # A cached shader produces no compiler warnings.
    os.environ["MESA_SHADER_CACHE_DIR"] = str(directory)


def run_program(*command, env=None):
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False)


def read_ppm(path):
    header = f"P6\n{WIDTH} {HEIGHT}\n255\n".encode()
    data = path.read_bytes()
    assert data.startswith(header) and len(data) == len(header) + 3 * WIDTH * HEIGHT, f"{path} is malformed"
    return data[len(header) :]


@functools.cache
def render_sequence(game, hour):
    """Returns frames 1 and 2, which are 12 game seconds apart, as RGB bytes."""
    output_directory = Path(tempfile.mkdtemp(dir=directory))
    arguments = ["--hour", str(hour), "--time-scale", "720", "--frames", "2"]
    # Vulkan must render without a display.
    environment = {name: value for name, value in os.environ.items() if game != VULKAN_GAME or name != "DISPLAY"}
    result = run_program(
        game, *COMMON_ARGUMENTS, *arguments, "--screenshot", output_directory / "frame##.ppm", env=environment
    )
    assert result.returncode == 0 and "OpenGL:" not in result.stderr, result.stderr
    assert sorted(os.listdir(output_directory)) == ["frame01.ppm", "frame02.ppm"]
    return read_ppm(output_directory / "frame01.ppm"), read_ppm(output_directory / "frame02.ppm")


def read_screen(left=0, top=0):
    """Returns a WIDTH by HEIGHT region of the X server's XWD framebuffer as RGB bytes."""
    data = (directory / "Xvfb_screen0").read_bytes()
    header = struct.unpack_from(">20I", data)
    offset, row_pitch = header[0] + 12 * header[19], header[12]
    pixels = (offset + (top + y) * row_pitch + 4 * (left + x) for y in range(HEIGHT) for x in range(WIDTH))
    return b"".join(data[pixel : pixel + 3][::-1] for pixel in pixels)


def compute_mean_color(image, region):
    left, top, right, bottom = region
    offsets = [3 * (y * WIDTH + x) for y in range(top, bottom) for x in range(left, right)]
    return [statistics.fmean(image[offset + channel] for offset in offsets) for channel in range(3)]


def compute_differences(first, second):
    return [abs(a - b) for a, b in zip(first, second, strict=True)]


def are_equivalent(first, second):
    """A few samples on triangle edges may be covered differently."""
    differences = compute_differences(first, second)
    outlier_fraction = sum(difference > 2 for difference in differences) / len(differences)
    print(f"mean {statistics.fmean(differences):.4f}, max {max(differences)}, above 2: {outlier_fraction:.4%}")
    return statistics.fmean(differences) < 0.05 and outlier_fraction < 0.001


class OffscreenTest(unittest.TestCase):
    def test_vulkan_and_opengl_render_the_same_pixels(self):
        for hour in DAY_HOUR, NIGHT_HOUR:
            with self.subTest(hour=hour):
                self.assertTrue(
                    are_equivalent(render_sequence(VULKAN_GAME, hour)[1], render_sequence(OPENGL_GAME, hour)[1])
                )

    def test_comparison_rejects_a_delay_of_one_frame(self):
        for hour in DAY_HOUR, NIGHT_HOUR:
            with self.subTest(hour=hour):
                self.assertFalse(
                    are_equivalent(render_sequence(VULKAN_GAME, hour)[1], render_sequence(OPENGL_GAME, hour)[0])
                )

    def test_day_has_a_blue_sky_and_green_hills(self):
        image = render_sequence(VULKAN_GAME, DAY_HOUR)[1]
        red, green, blue = compute_mean_color(image, SKY)
        self.assertTrue(140 < blue < 240 and blue > green > red, (red, green, blue))
        red, green, blue = compute_mean_color(image, HILLS_BY_DAY)
        self.assertTrue(50 < green < 180 and green > red and green > blue + 15, (red, green, blue))

    def test_night_has_a_moonlit_sky_and_a_lit_quay(self):
        image = render_sequence(VULKAN_GAME, NIGHT_HOUR)[1]
        red, green, blue = compute_mean_color(image, SKY)
        self.assertTrue(15 < blue < 110 and blue > red, (red, green, blue))
        red, green, blue = compute_mean_color(image, QUAY_BY_NIGHT)
        self.assertTrue(60 < red < 160 and red > green > blue, (red, green, blue))

    def test_screenshot_interval_skips_frames(self):
        output_directory = Path(tempfile.mkdtemp(dir=directory))
        arguments = ["--size", "1x1", "--time-scale", "0", "--frames", "3", "--screenshot-interval", "2"]
        result = run_program(VULKAN_GAME, *COMMON_ARGUMENTS, *arguments, "--screenshot", output_directory / "#.ppm")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(os.listdir(output_directory), ["1.ppm"])

    def test_invalid_arguments_are_named(self):
        for name, value in ("--hour", "25"), ("--size", "640"), ("--quality", "best"), ("--speed", "1"):
            with self.subTest(name=name):
                result = run_program(VULKAN_GAME, name, value)
                self.assertEqual(result.returncode, 1)
                self.assertIn(name, result.stderr)

    def test_snippet_renders_sky_and_surface(self):
        result = run_program(SNIPPET_TEST)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)


class WindowTest(unittest.TestCase):
    def wait_until(self, process, predicate):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not predicate():
            self.assertIsNone(process.poll(), "the game exited")
            self.assertLess(time.monotonic(), deadline, "timeout")
            time.sleep(0.2)

    def check_window(self, game):
        expected = render_sequence(VULKAN_GAME, DAY_HOUR)[0]
        command = [game, *COMMON_ARGUMENTS, "--hour", str(DAY_HOUR + 12 / 3600), "--time-scale", "0"]
        with subprocess.Popen(command) as process:
            try:
                # The bound allows for the ripples, but not for flipped rows or swapped channels.
                self.wait_until(process, lambda: statistics.fmean(compute_differences(read_screen(), expected)) < 2)
                # With no window manager, the window is at the origin and keys go to the one under the pointer.
                resize = ["search", "--name", "Skylume", "windowsize", str(WIDTH + 32), str(HEIGHT + 32)]
                subprocess.run(["xdotool", "mousemove", "9", "9", *resize], check=True)
                self.wait_until(process, lambda: any(read_screen(32, 32)[-3:]))
                subprocess.run(["xdotool", "key", "Escape"], check=True)
                self.assertEqual(process.wait(TIMEOUT_SECONDS), 0)
            finally:
                process.kill()

    def test_vulkan_presents_resizes_and_exits(self):
        self.check_window(VULKAN_GAME)

    def test_opengl_presents_resizes_and_exits(self):
        self.check_window(OPENGL_GAME)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[4:])
