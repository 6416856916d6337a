"""Runs the program and its peer, and takes their times."""

import copy
import hashlib
import json
import math
import os
import shutil
import statistics
import subprocess
import tempfile
import time
import zlib
from pathlib import Path
from typing import NamedTuple

GUIDE_LAYOUTS = "onion maze spiral rogue snake squarespiral".split()
STYLES = (
    "monsterstyle humanoid\nwallstyle dungeon\nfloorstyle dirt\ndecorstyle furniture\n"
    "exitstyle cstair\norientation 1\ntreasureoptions 29\n"
)
PEER_LEVELS = 18


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float


def in_turn(trials, rounds, measure="seconds"):
    """Runs the trials round after round, and gives each name its list of times."""
    results = [{name: trial() for name, trial in trials.items()} for _ in range(rounds)]
    return {name: [getattr(result[name], measure) for result in results] for name in trials}


def over(times, other_times):
    """The median of each round's own ratio, so that a change in the machine's speed drops out."""
    return statistics.median(time / other for time, other in zip(times, other_times))


def time_pieces(tar, take):
    """Leaves out the time to read them."""
    seconds = 0
    with tar.open("rb") as stream:
        while piece := stream.read(1 << 17):
            start = time.perf_counter()
            take(piece)
            seconds += time.perf_counter() - start
    return Cost(seconds, seconds)


def zlib_alone(tar):
    """Level 1 with zlib's default settings, as one gzip stream."""
    return time_pieces(tar, zlib.compressobj(1, wbits=31).compress)


def hash_and_write_alone(tar):
    with tempfile.TemporaryFile(dir=tar.parent, buffering=0) as sink:
        return time_pieces(tar, lambda piece: (hashlib.sha256(piece), sink.write(piece)))


def workload(levels, side=50, layouts=GUIDE_LAYOUTS, one_chain=False, keys=""):
    """Chains of ten levels, so that the difficulty runs from 1 to 10."""
    depth = f"dungeon_depth {levels}\ndifficulty 1..10\n"
    if not one_chain and levels >= 10:
        depth = f"dungeon_depth 10\ncount {levels // 10}\n"
    size = f"xsize {side}\nysize {side}\n"
    return f"pack bench\nlayoutstyle {' '.join(layouts)}\n{size}{STYLES}{depth}{keys}"


class Bench:
    def __init__(self, arguments, scratch):
        self.program = arguments.program.resolve()
        self.clocked = arguments.clocked.resolve()
        self.baseline = arguments.baseline
        self.game = arguments.game
        self.server = arguments.server.resolve()
        self.scratch = scratch
        self.log = scratch / "log"

    def with_program(self, program):
        other = copy.copy(self)
        other.program = Path(program).resolve()
        return other

    def run(self, *commands):
        """Runs the commands at once."""
        with self.log.open("w") as output:
            start = time.perf_counter()
            processes = [subprocess.Popen(each, stdout=output, stderr=output) for each in commands]
            endings = [os.wait4(process.pid, 0) for process in processes]
            seconds = time.perf_counter() - start
        for process, (_, status, _) in zip(processes, endings):
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                raise SystemExit(f"{process.args} failed:\n{self.log.read_text()}")
        return Cost(seconds, sum(usage.ru_utime + usage.ru_stime for _, _, usage in endings))

    def command(self, *arguments):
        return [self.program, *arguments, "--game", self.game]

    def manifest(self, text):
        file = self.scratch / "manifest"
        file.write_text(text)
        return file

    def pack(self, ending):
        return self.scratch / f"pack{ending}"

    def bake_command(self, manifest, ending, *flags):
        """The earlier pack is removed now, so that freeing its pages is not timed."""
        self.pack(ending).unlink(missing_ok=True)
        return self.command("bake", self.manifest(manifest), "-o", self.pack(ending), *flags)

    def bake(self, manifest, ending, *flags):
        return self.run(self.bake_command(manifest, ending, *flags))

    def bake_with_peak(self, manifest, *flags):
        """Also the peak MiB, by GNU time: a child of Python starts with Python's own peak."""
        cost = self.run(["time", "-f", "%M", *self.bake_command(manifest, ".tar.gz", *flags)])
        return cost, int(self.log.read_text().split()[-1]) / 1024

    def level_seconds(self, command):
        """The CPU time to build each level of a command that runs on one thread."""
        self.run([self.clocked, *command[1:]])
        rows = [line.split("\t") for line in self.log.read_text().splitlines()]
        return [float(row[1]) for row in rows if row[0] == "level"]

    def stage_seconds(self, manifest, ending):
        self.run([self.clocked, *self.bake_command(manifest, ending, "-j1")[1:]])
        rows = [line.split("\t") for line in self.log.read_text().splitlines()]
        return {row[1]: float(row[2]) for row in rows if row[0] == "stage"}

    def ask(self, *arguments):
        answer = subprocess.run(
            [self.program, *arguments, "--json"], capture_output=True, check=True
        )
        return json.loads(answer.stdout)

    def random_maps(self, parameters, treasures=None):
        """Runs Debian's random_map on each text. Gives each run's seconds and map, or None.

        It reads /etc/crossfire and writes under the game's maps, so it is given a mount namespace
        with the unpacked server's /etc, and a game folder of links. `treasures` replaces that file.
        """
        data = self.scratch / "peer"
        shutil.rmtree(data, ignore_errors=True)
        (data / "maps").mkdir(parents=True)
        if treasures:
            (data / "treasures").write_text(treasures, "latin-1")
        for entry in [*self.game.iterdir(), *self.game.glob("maps/*")]:
            link = data / entry.relative_to(self.game)
            if not link.exists():
                link.symlink_to(entry)
        names = [f"{number:06}.params" for number in range(len(parameters))]
        for name, text in zip(names, parameters):
            (data / name).write_text(text, "latin-1")
        script = Path(__file__).with_name("peer.sh")
        command = ["unshare", "--map-root-user", "--mount", script, self.server, data]
        done = subprocess.run(command, capture_output=True, text=True)
        maps = [data / f"maps/{name}.map" for name in names]
        if done.returncode or not any(file.exists() for file in maps):
            return None
        texts = [file.read_text("latin-1") if file.exists() else "" for file in maps]
        return [(int(spent) / 1e6, text) for spent, text in zip(done.stdout.split(), texts)]

    def peer(self):
        """One run of random_map on the same work, or NaN if it cannot run here."""
        runs = self.random_maps([
            f"layoutstyle {GUIDE_LAYOUTS[number % len(GUIDE_LAYOUTS)]}\nxsize 50\nysize 50\n"
            f"difficulty {number % 10 + 1}\n{STYLES}random_seed {number + 1}\n"
            for number in range(PEER_LEVELS)
        ])
        if not runs or not all(text for _, text in runs):
            return Cost(math.nan, math.nan)
        seconds = statistics.median(seconds for seconds, _ in runs)
        return Cost(seconds, seconds)
