"""Speed and memory, mostly as ratios from one run. docs/performance.md explains the method."""

import argparse
import os
import statistics
import tempfile
import time
import zlib
from pathlib import Path

from measure import Bench, workload

REPOSITORY = Path(__file__).resolve().parents[2]
LEVELS = 2000


def row(label, value):
    print(f"  {label:<58}{value}", flush=True)


def zlib_seconds(tar):
    """In pieces, so that this process stays small: a child starts with its parent's peak memory."""
    deflater = zlib.compressobj(1)
    seconds = 0
    with tar.open("rb") as stream:
        while piece := stream.read(1 << 20):
            start = time.perf_counter()
            deflater.compress(piece)
            seconds += time.perf_counter() - start
    return seconds


def throughput(bench):
    manifest = workload(LEVELS)
    tar = bench.bake(manifest, ".tar", "-j1").seconds
    floor = statistics.median(zlib_seconds(bench.pack(".tar")) for _ in range(3))
    one = bench.bake(manifest, ".tar.gz", "-j1").seconds
    two = bench.bake(manifest, ".tar.gz", "-j2").seconds
    verify = bench.run("verify", bench.pack(".tar.gz"), "--game", bench.game, "-j2").seconds
    guide = bench.run(
        "bake", REPOSITORY / "manifests/guide.params", "-o", bench.pack(".tgz"), runs=21
    )
    row("levels a second to .tar.gz, two threads", f"{LEVELS / two:.0f}")
    row("levels a second to .tar.gz, one thread", f"{LEVELS / one:.0f}")
    row("levels a second to .tar, one thread", f"{LEVELS / tar:.0f}")
    row("one thread's bake over zlib alone on the same tar", f"{one / floor:.2f}")
    row("two threads over one", f"{one / two:.2f}x")
    row("verify over bake, two threads", f"{verify / two:.2f}")
    row("the guide's example, start to exit", f"{guide.seconds * 1000:.1f} ms")
    peer = bench.peer_seconds()
    if not peer:
        row("random_map", "not run: it needs 'make setup' and user namespaces")
        return
    row("one run of random_map, which makes one level", f"{peer * 1000:.1f} ms")
    row("levels a second to .tar.gz, one thread, over random_map", f"{peer * LEVELS / one:.0f}x")
    row("the same to .tar", f"{peer * LEVELS / tar:.0f}x")
    row("the guide's example over one run of random_map", f"{guide.seconds / peer:.2f}")


def scale(bench):
    many = bench.bake(workload(10_000), ".tar.gz", "-j2", runs=1)
    long = bench.bake(workload(10_000, one_chain=True), ".tar.gz", "-j2", runs=1)
    huge = bench.bake(workload(100_000), ".tar.gz", "-j2", runs=1)
    bench.pack(".tar.gz").unlink()
    row("peak memory, 10,000 levels in 1,000 chains", f"{many.mebibytes:.0f} MiB")
    row("peak memory, 10,000 levels in one chain", f"{long.mebibytes:.0f} MiB")
    row("peak memory, 100,000 levels", f"{huge.mebibytes:.0f} MiB")
    row(
        "time a level at 100,000 levels over that at 10,000",
        f"{huge.seconds / 10 / many.seconds:.2f}",
    )


def layouts(bench):
    """Both sizes cover the same number of squares."""
    names = [style["name"] for style in bench.ask("styles", "layout")["styles"]]
    small = {name: bench.bake(workload(1000, 50, [name]), ".tar", "-j1") for name in names}
    row("", "50x50 over maze   a square at 500x500 over 50x50")
    for name, cost in small.items():
        large = bench.bake(workload(10, 500, [name]), ".tar", "-j1")
        against_maze = cost.cpu_seconds / small["maze"].cpu_seconds
        row(name, f"{against_maze:<18.2f}{large.cpu_seconds / cost.cpu_seconds:.2f}")


def world(bench):
    manifest = bench.scratch / "world.manifest"
    imported = bench.run("import", "--game", bench.game, "-o", manifest)
    baked = bench.bake(manifest.read_text(), ".tar.gz", "-j2")
    row("import of the stock game", f"{imported.seconds:.2f} s")
    row("its bake, two threads", f"{baked.seconds:.2f} s")


SECTIONS = [throughput, scale, layouts, world]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("program", "game", "server"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--only", default="")
    arguments = parser.parse_args()
    if not (arguments.game / "archetypes").exists():
        raise SystemExit(f"There is no game in {arguments.game}; 'make setup' installs it.")
    # In memory, so that the disk stays out of it.
    with tempfile.TemporaryDirectory(prefix="dungeonpack-", dir="/dev/shm") as scratch:
        bench = Bench(arguments.program, arguments.game, arguments.server, Path(scratch))
        print(f"{len(os.sched_getaffinity(0))} processors, load {os.getloadavg()[0]:.1f}")
        for section in SECTIONS:
            if arguments.only in section.__name__:
                print(section.__name__, flush=True)
                section(bench)


if __name__ == "__main__":
    main()
