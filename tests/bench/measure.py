"""Runs the program and its peer, and takes their times."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

GUIDE_LAYOUTS = "onion maze spiral rogue snake squarespiral".split()
STYLES = (
    "monsterstyle humanoid\nwallstyle dungeon\nfloorstyle dirt\ndecorstyle furniture\n"
    "exitstyle cstair\norientation 1\ntreasureoptions 29\n"
)
PEER_LEVELS = 60


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mebibytes: float


def workload(levels, side=50, layouts=GUIDE_LAYOUTS, one_chain=False, keys=""):
    """Chains of ten levels, so that the difficulty runs from 1 to 10."""
    depth = f"dungeon_depth {levels}\ndifficulty 1..10\n"
    if not one_chain and levels >= 10:
        depth = f"dungeon_depth 10\ncount {levels // 10}\n"
    size = f"xsize {side}\nysize {side}\n"
    return f"pack bench\nlayoutstyle {' '.join(layouts)}\n{size}{STYLES}{depth}{keys}"


class Bench:
    def __init__(self, program, game, server, scratch):
        self.program = program.resolve()
        self.game = game
        self.server = server.resolve()
        self.scratch = scratch

    def run_once(self, *arguments):
        log = self.scratch / "log"
        with log.open("w") as output:
            start = time.perf_counter()
            process = subprocess.Popen([self.program, *arguments], stdout=output, stderr=output)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"dungeonpack {arguments[0]} failed:\n{log.read_text()}")
        return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def run(self, *arguments, runs=3):
        """The median of each measure."""
        costs = [self.run_once(*arguments) for _ in range(runs)]
        return Cost(*map(statistics.median, zip(*costs)))

    def pack(self, ending):
        return self.scratch / f"pack{ending}"

    def bake(self, manifest, ending=".tar.gz", *flags, runs=3):
        file = self.scratch / "manifest"
        file.write_text(manifest)
        return self.run(
            "bake", file, "--game", self.game, "-o", self.pack(ending), *flags, runs=runs
        )

    def ask(self, *arguments):
        answer = subprocess.run(
            [self.program, *arguments, "--json"], capture_output=True, check=True
        )
        return json.loads(answer.stdout)

    def peer_seconds(self):
        """One run of Debian's random_map on the same work, or None if it cannot run here.

        It reads /etc/crossfire and writes under the game's maps, so it is given a mount namespace
        with the unpacked server's /etc, and a game folder of links.
        """
        data = self.scratch / "peer"
        (data / "maps").mkdir(parents=True, exist_ok=True)
        for entry in [*self.game.iterdir(), *self.game.glob("maps/*")]:
            link = data / entry.relative_to(self.game)
            if not link.exists():
                link.symlink_to(entry)
        for number in range(PEER_LEVELS):
            layout = GUIDE_LAYOUTS[number % len(GUIDE_LAYOUTS)]
            keys = f"layoutstyle {layout}\nxsize 50\nysize 50\ndifficulty {number % 10 + 1}\n"
            (data / f"{number}.params").write_text(f"{keys}{STYLES}random_seed {number + 1}\n")
        script = Path(__file__).with_name("peer.sh")
        command = ["unshare", "--map-root-user", "--mount", script, self.server, data]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode or len(list(data.glob("maps/*.map"))) != PEER_LEVELS:
            return None
        return statistics.median(int(line) for line in done.stdout.split()) / 1e6
