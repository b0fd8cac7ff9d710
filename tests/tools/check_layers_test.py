#!/usr/bin/env python3
"""Negative controls for tools/check_layers.py."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKER = Path(__file__).resolve().parents[2] / "tools/check_layers.py"


def run_checker(source, include):
    with tempfile.TemporaryDirectory() as root:
        path = Path(root, source)
        path.parent.mkdir(parents=True)
        path.write_text(f"#include {include}\n")
        return subprocess.run([sys.executable, CHECKER, root], capture_output=True, text=True, check=False)


class CheckLayersTest(unittest.TestCase):
    def test_accepts_an_include_from_a_lower_layer(self):
        self.assertEqual(run_checker("src/io/a.cpp", '"core/image/b.hpp"').returncode, 0)

    def test_accepts_the_dependencies_of_the_runtime(self):
        for include in ['"runtime/sky/shared.h"', '"skylume/any.hlsli"', "<glm/vec3.hpp>", "<vulkan/vulkan_core.h>"]:
            with self.subTest(include=include):
                self.assertEqual(run_checker("src/runtime/gpu/vulkan/a.cpp", include).returncode, 0)

    def test_rejects_each_kind_of_violation(self):
        for source, include, expected in [
            ("src/core/a.cpp", '"io/files/b.hpp"', "core must not include from io"),
            ("src/core/a.hpp", '"skylume/sky_io.hpp"', "core must not include from io"),
            ("src/core/a.cpp", "<filesystem>", "core must not access files"),
            ("src/core/a.cpp", '"../io/b.hpp"', "relative includes"),
            ("src/runtime/a.cpp", '"core/b.hpp"', "runtime must not include from core"),
            ("src/runtime/a.h", '"base/b.hpp"', "runtime must not include from base"),
            ("src/runtime/a.cpp", "<tbb/parallel_for.h>", "no library but glm"),
            ("src/runtime/a.cpp", "<thread>", "must not start threads"),
            ("src/runtime/sky/a.cpp", '"runtime/gpu/opengl/b.hpp"', "only the opengl backend"),
            ("include/skylume/runtime.h", "<vulkan/vulkan_core.h>", "only the vulkan backend"),
            ("src/io/a.cpp", '"skylume/unlisted.hpp"', "PUBLIC_HEADERS_BY_LAYER"),
            ("app/cli/a.cpp", '"io/scene/b.hpp"', "app must use the public API"),
        ]:
            with self.subTest(source=source, include=include):
                result = run_checker(source, include)
                self.assertEqual(result.returncode, 1)
                self.assertIn(expected, result.stderr)


if __name__ == "__main__":
    unittest.main()
