#!/usr/bin/env python3
"""Compares two example games' pixels. Usage: game_d3d11_test.py D3D11_GAME OPENGL_GAME [EMULATOR...]"""

import statistics
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

D3D11_GAME, OPENGL_GAME, *EMULATOR = sys.argv[1:]
WIDTH, HEIGHT = 256, 144
TIMEOUT_SECONDS = 600


def render_two_frames(game, hour):
    """Returns the RGB bytes of the converged frame and of the next one, 12 game seconds later."""
    with tempfile.TemporaryDirectory() as directory:
        arguments = ["--validate", "--quality", "preview", "--size", f"{WIDTH}x{HEIGHT}", "--hour", str(hour)]
        arguments += ["--time-scale", "720", "--frames", "2", "--screenshot", "frame#.ppm"]
        subprocess.run([*EMULATOR, game, *arguments], cwd=directory, timeout=TIMEOUT_SECONDS, check=True)
        return [Path(directory, f"frame{number}.ppm").read_bytes()[-3 * WIDTH * HEIGHT :] for number in (1, 2)]


def compute_differences(first, second):
    return [abs(a - b) for a, b in zip(first, second, strict=True)]


class D3D11GameTest(unittest.TestCase):
    def check_hour(self, hour):
        frames = render_two_frames(D3D11_GAME, hour)
        expected_frames = render_two_frames(OPENGL_GAME, hour)
        for frame, expected in zip(frames, expected_frames, strict=True):
            differences = compute_differences(frame, expected)
            outliers = [difference for difference in differences if difference > 2]
            print(f"hour {hour}: mean {statistics.fmean(differences):.4f}, max {max(differences)}, {len(outliers)} > 2")
            self.assertLess(statistics.fmean(differences), 0.02)
            # Stars are single pixels, so this limit is what detects a miscompiled hash.
            self.assertLess(len(outliers), 12)
        # The comparison detects a delay of one frame, so the images are not blank.
        self.assertGreater(statistics.fmean(compute_differences(frames[0], expected_frames[1])), 0.1)

    def test_day_matches_opengl(self):
        self.check_hour(10)

    def test_night_matches_opengl(self):
        self.check_hour(23)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
