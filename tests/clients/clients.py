#!/usr/bin/python3
"""Takes screenshots of a sky in three.js and in Filament, loaded by the lines that `--target` prints.

    tests/clients/clients.py three probe -o shot.png --yaw 30 --pitch 10 --fov 60 --size 1280x720

It installs the Debian packages that it needs, and builds build/skylume unless $SKYLUME names another.
"""
import argparse
import dataclasses
import functools
import http.server
import importlib.util
import io
import json
import os
import pathlib
import queue
import shutil
import signal
import subprocess
import tempfile
import threading

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build"
SKYLUME = os.environ.get("SKYLUME", BUILD / "skylume")
THREE_VERSION = "0.188.0"


def install(*packages):
    subprocess.run([ROOT / "tools/install-packages", *packages], check=True)


def install_programs(*names):
    """For programs that are named as their package is, and that may have come from elsewhere."""
    if missing := [name for name in names if not shutil.which(name)]:
        install(*missing)


# A script that uses PIL or numpy imports this module first.
if not all(map(importlib.util.find_spec, ["numpy", "PIL"])):
    install("python3-numpy", "python3-pil")
    importlib.invalidate_caches()
if "SKYLUME" not in os.environ:
    subprocess.run([ROOT / "tools/build", "skylume"], check=True)

import numpy
from PIL import Image


@dataclasses.dataclass
class View:
    """Degrees from the engine's default camera: yaw turns right and pitch up."""

    width: int = 256
    height: int = 256
    yaw: float = 0
    pitch: float = 0
    fov: float = 90
    card: bool = False  # A white square that faces the camera, to show the sky's light.
    metallic: float = 0
    roughness: float = 1


def skylume(*arguments):
    """The command's JSON."""
    return json.loads(subprocess.check_output([SKYLUME, *map(str, arguments), "--json"]))


def three_package():
    install_programs("chromium")
    if not shutil.which("node") or subprocess.run(["node", "-e", "process.exit(+(parseInt(process.versions.node) < 26))"]).returncode:
        raise SystemExit("The browser checks need Node.js 26 or later, with npm. Debian 12's is too old.")
    folder = BUILD / "clients" / THREE_VERSION
    if not (folder / "node_modules/three").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, f"three@{THREE_VERSION}"], check=True)
    return folder / "node_modules/three"


def three_handler(folder, code, views, posts):
    made = {
        "/": ("text/html", (HERE / "three.html").read_text().replace("/* LOADING CODE */", code)),
        "/views": ("application/json", json.dumps([dataclasses.asdict(view) for view in views])),
    }
    package = three_package()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, path):
            in_package = path.startswith("/three/")
            self.directory = str(package.parent if in_package else folder)
            return super().translate_path(path)

        def reply(self, kind, text):
            self.send_response(200)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode())

        def do_GET(self):
            self.reply(*made[self.path]) if self.path in made else super().do_GET()

        def do_POST(self):
            posts.put((self.path, self.rfile.read(int(self.headers["Content-Length"]))))
            self.reply("text/plain", "")

        def log_message(self, *_):
            pass

    return Handler


def chromium(profile, *arguments):
    """The command for a headless browser with software WebGL, which reaches only this machine."""
    return ["chromium", "--headless", f"--user-data-dir={profile}", "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update",
            "--disable-quic", "--disable-sync", "--no-first-run", "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            *(["--no-sandbox"] if os.geteuid() == 0 else []), *arguments]


def three_page(folder, size):
    """A screenshot of the sky.html that `bake --page` wrote, served as its advice says."""
    (folder / "node_modules").symlink_to(three_package().parent)

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        subprocess.run(chromium(profile, f"--screenshot={folder / 'page.png'}", "--window-size={},{}".format(*size),
                                "--virtual-time-budget=10000", f"http://127.0.0.1:{server.server_port}/sky.html"),
                       check=True, capture_output=True, timeout=300)
    server.shutdown()
    return Image.open(folder / "page.png").convert("RGB")


def three(folder, code, views):
    """One sRGB picture a view, from headless Chromium. `code` loads the files in `folder`."""
    posts = queue.Queue()
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), three_handler(folder, code, views, posts))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = subprocess.Popen(
            chromium(profile, f"http://127.0.0.1:{server.server_port}/"),
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
        try:
            pictures = []
            while (post := posts.get(timeout=300))[0] == "/picture":
                pictures.append(Image.open(io.BytesIO(post[1])).convert("RGB"))
            if post[0] == "/error":
                raise RuntimeError(f"three.js: {post[1].decode()}")
            return pictures
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
            server.shutdown()


def filament(folder, code, views):
    """The same from Filament's OpenGL back end."""
    install("g++", "libfilament-dev", "libfilament-tools", "libgl1-mesa-dri", "xauth", "xvfb")
    (folder / "loading_code.inc").write_text(code)

    def run(*command, **options):
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL, **options)

    run("matc", "-p", "desktop", "-a", "opengl", "-o", "card.filamat", HERE / "card.mat")
    run("c++", "-std=c++23", "-I.", "-isystem", "/usr/include/filament-1.9", HERE / "filament.cpp", "-o", "client",
        "-lfilament", "-lfilament_backend", "-lfilament_utils", "-lfilament_image")
    lines = [f"{v.width} {v.height} {v.yaw} {v.pitch} {v.fov} {v.card:d} {v.metallic} {v.roughness}" for v in views]
    run("xvfb-run", "-a", "./client", input="\n".join(lines).encode())

    pictures = []
    for index, view in enumerate(views):
        light = numpy.fromfile(folder / f"{index}.rgba", numpy.float32).reshape(view.height, view.width, 4)
        light = light[..., :3].clip(0, 1)
        encoded = numpy.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
        pictures.append(Image.fromarray((255 * encoded).round().astype(numpy.uint8)))
    return pictures


CLIENTS = {"three": three, "filament": filament}


def shoot(client, arguments, views, edit=lambda code: code):
    """Runs `skylume ARGUMENTS --target CLIENT` and shows the result. `edit` may change the printed lines."""
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        report = skylume(*arguments, "--target", client, "-o", folder)
        return CLIENTS[client](folder, edit(report["code"]), views)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("client", choices=CLIENTS)
    parser.add_argument("sky")
    parser.add_argument("-o", "--output", required=True)
    parser.add_argument("--size", default="1280x720")
    for name, default in ("yaw", 0), ("pitch", 0), ("fov", 60):
        parser.add_argument(f"--{name}", type=float, default=default)
    given = parser.parse_args()
    view = View(*map(int, given.size.split("x")), given.yaw, given.pitch, given.fov)
    shoot(given.client, ["convert", given.sky], [view])[0].save(given.output)


if __name__ == "__main__":
    main()
