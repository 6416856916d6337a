"""A game engine's page in a browser, served on loopback beside the packs that it loads."""

import functools
import http.server
import os
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

import chromium

ROOT = Path(__file__).resolve().parents[2]
STARTER = ROOT / "manifests/starter/starter.manifest"
PROGRAM = Path(os.environ.get("PROGRAM", "build/dungeonpack")).resolve()
NODE_MODULES = Path(os.environ.get("NODE_MODULES", ROOT / "build/engines/node_modules")).resolve()
MISSING = not chromium.Chromium.is_installed or not NODE_MODULES.is_dir()
SETUP = "Chromium, its driver or the engines are missing; 'make setup-engines' installs them"

# Modules do not load from file: addresses, so this browser may reach the test's own server.
FLAGS = [flag + ", EXCLUDE 127.0.0.1" if flag.startswith("--host-resolver-rules") else flag
         for flag in chromium.FLAGS]
FLAGS.append("--disable-3d-apis")  # WebGL without a GPU is slow, so engines draw on a canvas


def dungeonpack(*arguments):
    return subprocess.run([PROGRAM, *arguments], check=True, stdout=subprocess.PIPE).stdout


def properties_of(owner):
    return {entry["name"]: entry["value"] for entry in owner.get("properties", [])}


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@unittest.skipIf(MISSING and os.environ.get("CI") != "true", SETUP)
class ServedPage(unittest.TestCase):
    """`folder` is served, and the engines are in its game/node_modules. After each test, the
    console must be empty."""

    flags = FLAGS
    window = {"width": 500, "height": 420}  # small, since every key waits for a frame to be drawn

    @classmethod
    def setUpClass(cls):
        if MISSING:
            raise AssertionError(SETUP)
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name, "site")
        (cls.folder / "game").mkdir(parents=True)
        (cls.folder / "game/node_modules").symlink_to(NODE_MODULES)
        handler = functools.partial(QuietHandler, directory=cls.folder)
        cls.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        cls.addClassCleanup(cls.server.server_close)
        threading.Thread(target=cls.server.serve_forever, daemon=True).start()
        cls.addClassCleanup(cls.server.shutdown)
        cls.browser = chromium.Chromium(folder.name, cls.flags)
        cls.addClassCleanup(cls.browser.close)
        cls.browser.call("/window/rect", **cls.window)

    def tearDown(self):
        self.assertEqual(self.browser.console(), [])

    def visit(self, address):
        self.browser.call("/url", url=f"http://127.0.0.1:{self.server.server_port}/{address}")
