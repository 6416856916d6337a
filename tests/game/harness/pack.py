"""Baking, and what the program says of the result."""

import json
import subprocess

from .mapfile import Place
from .replay import Leg


def run_program(program, *arguments):
    """Return the program's answer in JSON. It must succeed."""
    done = subprocess.run([program, *arguments, "--json"], capture_output=True, text=True)
    if done.returncode:
        raise AssertionError(f"dungeonpack {arguments[0]} failed:\n{done.stderr}")
    return json.loads(done.stdout)


def _square(point):
    return point["x"], point["y"]


class Level:
    """One level of `show --json`."""

    def __init__(self, shown):
        self._shown = shown
        self.path = shown["path"]
        self.layout = shown["layout"]
        self.rows = shown["rows"]
        self.exits = shown["exits"]
        self.entry = _square(shown["entry"])
        self.goal = _square(shown["goal"])

    def _leg(self, start, route):
        return Leg(self.path, [start, *map(tuple, self._shown[route])])

    def way_on(self):
        return self._leg(self.entry, "steps")

    def tour(self):
        """The way on, by every key, lock and chest."""
        return self._leg(self.entry, "tour")

    def way_back(self):
        return self._leg(self.goal, "steps_back")

    def walk_to(self, goal):
        """The squares from the entry to `goal`, on a level with no lock in between."""
        walks = {self.entry: [self.entry]}
        waiting = [self.entry]
        for x, y in waiting:
            for square in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                glyph = self.rows[square[1]][square[0]]
                if square not in walks and (glyph not in "#~>" or square == goal):
                    walks[square] = [*walks[x, y], square]
                    waiting.append(square)
        return walks[goal]

    def destination(self, kind):
        """Where the exit 'on' or 'back' leads."""
        (way,) = (way for way in self._shown["exits"] if way["kind"] == kind)
        return Place(way["to"], (way["to_x"], way["to_y"]))


class Pack:
    """A pack baked into a folder."""

    def __init__(self, program, manifest, folder, flags):
        self._program = program
        self._folder = folder
        self._flags = flags
        run_program(program, "bake", manifest, "-o", f"{folder}/", *flags)

    def maps(self):
        """Return the text of every map, patched ones included, by map path."""
        root = self._folder / "maps"
        files = sorted(file for file in root.rglob("*") if file.is_file())
        return {f"/{file.relative_to(root)}": file.read_bytes().decode("latin-1") for file in files}

    def verify(self):
        return run_program(self._program, "verify", self._folder, *self._flags)

    def levels(self):
        shown = run_program(self._program, "show", self._folder, *self._flags)
        return [Level(level) for level in shown["levels"]]
