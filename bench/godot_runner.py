"""Runs Godot 4 and Skylume on one build of lavapipe, and measures their mean frame times.

SKYLUME names the program, by default build/skylume.
"""

import json
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SIZE = "1280x720"

GODOT_PROJECT = """config_version=5
[application]
run/main_scene="res://main.tscn"
[rendering]
renderer/rendering_method="forward_plus"
rendering_device/fallback_to_opengl3=false
"""

GODOT_SCENE = """[gd_scene load_steps=2 format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node3D"]
script = ExtResource("1")
"""

# A benchmark appends build_scene() and update_scene(frame). Arguments: the frame count and a screenshot's path.
GODOT_SCRIPT = """extends Node3D

const WARMUP_FRAME_COUNT = 8

func _ready():
    var arguments = OS.get_cmdline_user_args()
    var frame_count = int(arguments[0])
    build_scene()
    var start_microseconds = 0
    for frame in range(-WARMUP_FRAME_COUNT, frame_count):
        if frame == 0:
            start_microseconds = Time.get_ticks_usec()
        update_scene(frame)
        await RenderingServer.frame_post_draw
    var frame_ms_mean = (Time.get_ticks_usec() - start_microseconds) / 1000.0 / frame_count
    print("RESULT ", JSON.stringify({
        "frame_ms_mean": frame_ms_mean,
        "version": "%d.%d" % [Engine.get_version_info().major, Engine.get_version_info().minor],
        "device": RenderingServer.get_video_adapter_name(),
    }))
    get_viewport().get_texture().get_image().save_png(arguments[1])
    get_tree().quit()
"""


def run_command(*command: str | Path, environment: dict[str, str] | None = None) -> str:
    """Returns the standard output."""
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise SystemExit(f"{command} exited with status {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


class Runner:
    """Writes the Godot project and the last frame of each measurement to `output_directory`."""

    def __init__(self, output_directory: Path) -> None:
        subprocess.run([ROOT / "tools/install-packages", "xauth", "xvfb"], check=True)
        self.prefix = Path(subprocess.check_output([ROOT / "tools/get-godot"], text=True).strip())
        self.output_directory = output_directory.resolve()
        (self.output_directory / "godot").mkdir(parents=True, exist_ok=True)

    def measure_godot(self, name: str, frame_count: int, script: str) -> tuple[float, str]:
        """Returns the mean frame time in milliseconds, and a label with the version and the device."""
        project_directory = self.output_directory / "godot"
        files = {"project.godot": GODOT_PROJECT, "main.tscn": GODOT_SCENE, "main.gd": GODOT_SCRIPT + script}
        for file_name, text in files.items():
            (project_directory / file_name).write_text(text, encoding="utf-8")
        output = run_command(
            *("xvfb-run", "--auto-servernum", f"--server-args=-screen 0 {SIZE}x24"),
            # Godot keeps running after a script error, so a frame limit ends it.
            *(self.prefix / "run", self.prefix / "usr/bin/godot", "--quit-after", str(frame_count + 32)),
            *("--path", project_directory, "--resolution", SIZE, "--disable-vsync", "--audio-driver", "Dummy"),
            *("--", str(frame_count), self.output_directory / f"godot_{name}.png"),
            environment=os.environ | {"XDG_DATA_HOME": str(self.output_directory / "data")},
        )
        match = re.search(r"^RESULT (.*)$", output, re.MULTILINE)
        if not match:
            raise SystemExit(f"Godot printed no RESULT line:\n{output}")
        result = json.loads(match[1])
        return float(result["frame_ms_mean"]), f"Godot {result['version']} on {result['device']}"

    def measure_skylume(self, name: str, frame_count: int, scene: str | Path, settings: list[str]) -> tuple[float, str]:
        """Returns the mean frame time in milliseconds, and a label with the device."""
        program = Path(os.environ.get("SKYLUME", ROOT / "build/skylume")).resolve()
        output = run_command(
            *(self.prefix / "run", program, "render", scene, "--frames", str(frame_count), "--size", SIZE, "--json"),
            *("-o", self.output_directory / f"skylume_{name}.png"),
            *(word for setting in ["output.samples=1", *settings] for word in ("--set", setting)),
        )
        result = json.loads(output)
        return float(result["frame_ms_mean"]), f"Skylume on {result['device']}"
