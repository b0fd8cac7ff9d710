#!/usr/bin/env python3
"""Runs skylume.exe as a process. Usage: program_test.py [EMULATOR] PROGRAM"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = sys.argv[1:]
TIMEOUT_SECONDS = 300


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_program(self, *arguments, expected_status=0):
        result = subprocess.run(
            [*PROGRAM, *arguments],
            cwd=self.directory,
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
        self.assertEqual(result.returncode, expected_status, result.stderr)
        return result

    def write_sky(self, name, *options):
        self.run_program("convert", "debug", "--size", "16", "-o", name, *options)

    def test_prints_utf8(self):
        names = ["небо 空.dds", "🌅.dds"]
        for name in names:
            self.write_sky(name)
        self.assertCountEqual([path.name for path in self.directory.iterdir()], names)
        # The faces of the debug sky have different colors, so `check` reports seams.
        lines = self.run_program("check", *names, "--json", expected_status=1).stdout.splitlines()
        reports = [json.dumps(json.loads(line), ensure_ascii=False) for line in lines]
        self.assertEqual([sum(name in report for report in reports) for name in names], [1, 1])

    def test_names_a_missing_file(self):
        result = self.run_program("convert", "нет.hdr", "-o", "sky.dds", expected_status=2)
        self.assertIn("нет.hdr", result.stderr)
        self.assertEqual(list(self.directory.iterdir()), [])

    def test_never_overwrites_an_input_in_another_case(self):
        self.write_sky("sky.dds")
        expected = (self.directory / "sky.dds").read_bytes()
        self.run_program("convert", "sky.dds", "--size", "8", "-o", ".\\SKY.DDS", expected_status=2)
        self.assertEqual((self.directory / "sky.dds").read_bytes(), expected)

    def test_lossless_formats_round_trip(self):
        self.write_sky("source.dds", "--format", "rgba8")
        self.run_program("convert", "source.dds", "--layout", "strip", "-o", "expected.bmp")
        expected = (self.directory / "expected.bmp").read_bytes()
        for name, options in [
            ("sky.png", ["--layout", "strip"]),
            ("sky.webp", ["--layout", "strip"]),
            ("sky.ktx2", ["--zstd"]),
        ]:
            with self.subTest(name=name):
                self.run_program("convert", "source.dds", "-o", f"новая\\{name}", *options)
                self.run_program("convert", f"новая/{name}", "--layout", "strip", "-o", "actual.bmp")
                self.assertEqual((self.directory / "actual.bmp").read_bytes(), expected)

    def test_renders_with_direct3d_by_default(self):
        command = ["render", "debug", "--size", "64x36", "-o", "кадр.png", "--json"]
        expected_device = json.loads(self.run_program(*command, "--backend", "d3d11").stdout)["device"]
        self.assertEqual(json.loads(self.run_program(*command).stdout)["device"], expected_device)
        self.assertEqual((self.directory / "кадр.png").read_bytes()[16:24], bytes([0, 0, 0, 64, 0, 0, 0, 36]))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
