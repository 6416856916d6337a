"""Builds the release once for all the tests: a tarball, an install from it, and its package."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SCRATCH = Path(tempfile.mkdtemp(prefix="dungeonpack-install-"))
atexit.register(shutil.rmtree, SCRATCH)

# With a blank, which every rule must then quote.
PREFIX = SCRATCH / "my prefix"
COMPILER_LOG = SCRATCH / "compiler.log"
FLAGS = {"CFLAGS": "-O0", "CPPFLAGS": "-DFROM_CPPFLAGS", "LDFLAGS": "-Wl,-z,now"}
# Nothing of the make that runs the tests, or of the user's settings, reaches the builds.
ENVIRONMENT = {
    "PATH": f"{PREFIX}/bin:{os.environ['PATH']}",
    "PKG_CONFIG_PATH": f"{PREFIX}/lib/pkgconfig",
    "HOME": str(SCRATCH),
    "LC_ALL": "C",
}


def shell(line, folder, check=True, **environment):
    result = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", line], cwd=folder, text=True, capture_output=True,
        stdin=subprocess.DEVNULL, env=ENVIRONMENT | environment)
    if check and result.returncode:
        raise AssertionError(
            f"{line}\nended in {result.returncode}:\n{result.stdout[-3000:]}{result.stderr}")
    return result


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())


@functools.cache
def tarball():
    made = shell("make --silent dist", PROJECT, **os.environ | {"MAKEFLAGS": ""}).stdout.split()[-1]
    return Path(shutil.copy(PROJECT / made, SCRATCH))


def unpack_sources(folder):
    folder.mkdir()
    shell(f"tar -xf '{tarball()}' --strip-components=1", folder)
    return folder


def write_program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@functools.cache
def build_release():
    """Installs under PREFIX and under SCRATCH/staged, makes the package, and removes the tree."""
    sources = unpack_sources(SCRATCH / "sources")
    tools = SCRATCH / "tools"
    tools.mkdir()
    write_program(tools / "logging-cc", f'echo "$*" >> "{COMPILER_LOG}"; exec cc "$@"')
    write_program(tools / "git", "echo 'the tarball must not need git' >&2; exit 1")
    make = f"PATH='{tools}':$PATH make -j$(nproc)"
    flags = " ".join(f"{name}={value}" for name, value in FLAGS.items())
    printed = shell(f"{make} CC=logging-cc {flags}", sources).stdout
    shell(f"umask 077; {make} install PREFIX='{PREFIX}'", sources)
    shell(f"{make} install DESTDIR='{SCRATCH}/staged' PREFIX=/opt/dp", sources)
    shell(f"{make} deb DEB_BUILD_OPTIONS=noopt && mv dist/*.deb ../package.deb", sources)
    shutil.rmtree(sources)
    return printed


class ReleaseCase(unittest.TestCase):
    """A test in an empty folder, with the installed program first on the PATH."""

    @classmethod
    def setUpClass(cls):
        cls.build_output = build_release()

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH))

    def run_line(self, line, **environment):
        return shell(line, self.folder, **environment).stdout

    def failure_of(self, line):
        result = shell(line, self.folder, check=False)
        self.assertNotEqual(result.returncode, 0, line)
        return result.stderr

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
