"""Speed and memory, mostly as ratios from one run. docs/performance.md explains the method."""

import argparse
import json
import math
import os
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path
from statistics import mean, median

from balance import compare_balance
from flow_shapes import branching_flow
from measure import STYLES, Bench, Cost, hash_and_write_alone, in_turn, over, workload, zlib_alone

REPOSITORY = Path(__file__).resolve().parents[2]
LATER_GAME = REPOSITORY / "tests/support/later_game.py"
LEVELS = 3000


def row(label, value):
    print(f"  {label:<58}{value}", flush=True)


def bake_the_guide(bench):
    guide = [bench.program, "bake", REPOSITORY / "manifests/guide.params", "-o", bench.pack(".tgz")]
    seconds = median(bench.run(guide).seconds for _ in range(11))
    return Cost(seconds, seconds)


def two_bakes_at_once(bench, manifest):
    return bench.run(*(bench.bake_command(manifest, f"{n}.tar.gz", "-j1") for n in (1, 2)))


def throughput(bench):
    manifest = workload(LEVELS)
    trials = {
        "guide": partial(bake_the_guide, bench),
        "tar": partial(bench.bake, manifest, ".tar", "-j1"),
        "copy": partial(hash_and_write_alone, bench.pack(".tar")),
        "peer": bench.peer,
        "one": partial(bench.bake, manifest, ".tar.gz", "-j1"),
        "zlib": partial(zlib_alone, bench.pack(".tar")),
        "two": partial(bench.bake, manifest, ".tar.gz", "-j2"),
        "verify": partial(bench.run, bench.command("verify", bench.pack(".tar.gz"), "-j2")),
        "pair": partial(two_bakes_at_once, bench, manifest),
    }
    guide, tar, copy, peer, one, zlib, two, verify, pair = in_turn(trials, 9).values()
    row("levels a second to .tar.gz, two threads", f"{LEVELS / median(two):.0f}")
    row("levels a second to .tar.gz, one thread", f"{LEVELS / median(one):.0f}")
    row("levels a second to .tar, one thread", f"{LEVELS / median(tar):.0f}")
    row("one thread's bake over zlib alone on the same tar", f"{over(one, zlib):.2f}")
    row("two threads over one", f"{over(one, two):.2f}x")
    row("two separate bakes over one: the machine's own limit", f"{2 * over(one, pair):.2f}x")
    row("verify over bake, two threads", f"{over(verify, two):.2f}")
    row("the guide's example, start to exit", f"{median(guide) * 1000:.1f} ms")
    if math.isnan(peer[0]):
        row("random_map", "not run: it needs 'make setup' and user namespaces")
        return
    row("one run of random_map, which makes one level", f"{median(peer) * 1000:.1f} ms")
    row(
        "levels a second to .tar.gz, one thread, over random_map",
        f"{LEVELS * over(peer, one):.0f}x",
    )
    row("the same to .tar", f"{LEVELS * over(peer, tar):.0f}x")
    row("only hashing and writing that tar", f"{LEVELS * over(peer, copy):.0f}x")
    row("the guide's example over one run of random_map", f"{over(guide, peer):.2f}")


def default_levels(generator, levels):
    """Nothing is set but the generator and the depth, so the levels differ in size."""
    return f"generator {generator}\n[chain c]\ncount {levels // 10}\ndungeon_depth 10\n"


def stage_microseconds(bench, make_manifest, ending, levels):
    runs = [bench.stage_seconds(make_manifest(levels), ending) for _ in range(3)]
    return {name: median(run[name] for run in runs) / levels * 1e6 for name in runs[0]}


def stages(bench):
    """The plain tar is no longer than the throughput's, to take no more of the machine's memory."""
    columns = [
        stage_microseconds(bench, workload, ".tar.gz", 10_000),
        stage_microseconds(bench, workload, ".tar", LEVELS),
        stage_microseconds(bench, partial(default_levels, 2), ".tar.gz", LEVELS),
    ]
    row("us a level, and its share", "to .tar.gz    to .tar       generator 2's defaults")
    for name in columns[0]:
        shares = (f"{us[name]:4.0f} {us[name] / sum(us.values()):6.1%}" for us in columns)
        row(name, "   ".join(shares))
    serial = (sum(us[name] for name in us if "serial" in name) / sum(us.values()) for us in columns)
    row("the serial share", "   ".join(f"{share:11.1%}" for share in serial))


def scale(bench):
    before, many = bench.bake_with_peak(workload(10_000), "-j2")
    at_length, huge = bench.bake_with_peak(workload(100_000), "-j2")
    after, _ = bench.bake_with_peak(workload(10_000), "-j2")
    _, long = bench.bake_with_peak(workload(10_000, one_chain=True), "-j2")
    row("peak memory, 10,000 levels in 1,000 chains", f"{many:.0f} MiB")
    row("peak memory, 10,000 levels in one chain", f"{long:.0f} MiB")
    row("peak memory, 100,000 levels", f"{huge:.0f} MiB")
    ratio = at_length.seconds / 10 / mean([before.seconds, after.seconds])
    row("time a level at 100,000 levels over that at 10,000", f"{ratio:.2f}")


def largest(bench):
    """Peak memory for levels of 1000x1000."""
    mazes = "xsize 1000\nysize 1000\nlayoutstyle maze\n"
    kit = f"kit {REPOSITORY / 'manifests/starter/kit'}\n"
    row("MiB", "1 thread  8 threads")
    for label, manifest in {
        "eight mazes, generator 1": f"{mazes}dungeon_depth 8\n",
        "eight mazes, generator 2": f"generator 2\n{mazes}dungeon_depth 8\n",
        "three, in all five formats":
            f"generator 2\n{mazes}dungeon_depth 3\nformat crossfire tmx tmj gltf sql\n",
        "three, from a kit to tmj": f"generator 2\n{kit}{mazes}dungeon_depth 3\nformat tmj\n",
        "one aztec maze to gltf": f"{mazes}layoutoptions1 1\nornamentstyle aztec\nformat gltf\n",
    }.items():
        row(label, "".join(f"{bench.bake_with_peak(manifest, f'-j{n}')[1]:<10.0f}" for n in (1, 8)))


def cpu_seconds(bench, bakes, ending=".tar", rounds=5):
    """`bakes` gives each name a manifest and flags."""
    trials = {
        name: partial(bench.bake, manifest, ending, "-j1", *flags)
        for name, (manifest, *flags) in bakes.items()
    }
    return in_turn(trials, rounds, "cpu_seconds")


def layouts(bench):
    """Both sizes cover the same number of squares. A cyclic level never grows with its map."""
    names = [style["name"] for style in bench.ask("styles", "layout")["styles"]]
    sizes = {50: 2000, 500: 20}
    for generator, left_out in {1: ("cave", "cyclic"), 2: ("cyclic",)}.items():
        kept = [name for name in names if name not in left_out]
        bakes = {
            (name, side): [workload(levels, side, [name]), "--set", f"generator={generator}"]
            for name in kept for side, levels in sizes.items()
        }
        costs = cpu_seconds(bench, bakes, rounds=3)
        row(f"generator {generator}", "50x50 over maze   a square at 500x500 over 50x50")
        for name in kept:
            small, large = costs[name, 50], costs[name, 500]
            row(name, f"{over(small, costs['maze', 50]):<18.2f}{over(large, small):.2f}")


def features(bench):
    plain = workload(1000)
    bakes = {"plain": [plain], "quest seals 3 boss": [plain + "quest seals 3 boss\n"]}
    for name in ("aztec", "crypt", "garden"):
        bakes[f"ornamentstyle {name}"] = [plain + f"ornamentstyle {name}\n"]
    costs = cpu_seconds(bench, bakes, ".tar.gz")
    for name in list(bakes)[1:]:
        row(f"{name}, over a plain bake", f"{over(costs[name], costs['plain']):.2f}")


def formats(bench):
    names = ["crossfire", "tmx", "tmj", "gltf", "sql"]
    manifests = {
        "the guide's layouts": workload(500),
        "superblocks": workload(500, layouts=["superblock"]),
        "full mazes with aztec ornaments": workload(
            500, layouts=["maze"], keys="layoutoptions1 1\nornamentstyle aztec\n"
        ),
        "onions covered in decor": workload(500, layouts=["onion"], keys="decoroptions 2\n"),
    }
    row("over crossfire", "".join(f"{name:<6}" for name in names[1:]))
    for label, manifest in manifests.items():
        costs = cpu_seconds(
            bench, {name: [manifest, "--format", name] for name in names}, ".tar.gz"
        )
        row(label, "".join(f"{over(costs[name], costs['crossfire']):<6.1f}" for name in names[1:]))


def count_squares(bench, manifest):
    bench.bake(manifest, ".tar")
    with tarfile.open(bench.pack(".tar")) as pack:
        index = next(member for member in pack if member.name.endswith("levels.jsonl"))
        levels = [json.loads(line) for line in pack.extractfile(index)]
    return sum(level["width"] * level["height"] for level in levels)


def defaults(bench):
    manifests = {number: default_levels(number, 1500) for number in (1, 2)}
    squares = {number: count_squares(bench, manifest) for number, manifest in manifests.items()}
    for ending in (".tar.gz", ".tar"):
        costs = cpu_seconds(bench, {n: [manifest] for n, manifest in manifests.items()}, ending, 9)
        ratio = over(costs[2], costs[1]) * squares[1] / squares[2]
        row(f"a square of generator 2 over generator 1, to {ending}", f"{ratio:.2f}")


def kits(bench):
    """The same layouts and sizes from the starter kit, and from the built-in styles."""
    def manifests(levels):
        plain = "generator 2\n" + workload(levels).replace(STYLES, "")
        return plain, f"kit {REPOSITORY / 'manifests/starter/kit'}\nformat tmj\n{plain}"

    crossfire, kit = manifests(1000)
    costs = cpu_seconds(bench, {"crossfire": [crossfire], "kit": [kit]}, ".tar.gz")
    ratio = over(costs["kit"], costs["crossfire"])
    row("a kit to tmj, over the built-in styles to crossfire", f"{ratio:.2f}")
    _, peak = bench.bake_with_peak(manifests(10_000)[1], "-j2")
    row("peak memory, 10,000 kit levels", f"{peak:.0f} MiB")


def flows(bench):
    """Sweeps on one thread. Each size of flow has five graphs, and builds 40,000 rooms in all."""
    folder = bench.scratch / "styles/flows"
    folder.mkdir(parents=True)

    def sweep(name, text, levels):
        manifest = bench.scratch / f"{name}.manifest"
        manifest.write_text(text)
        return bench.command("sweep", manifest, "--seeds", f"1..{levels // 10}", "-j1")

    def flow_sweep(rooms, levels):
        names = [f"flow{rooms}_{seed}" for seed in range(5)]
        for seed, name in enumerate(names):
            (folder / f"{name}.flow").write_text(branching_flow(rooms, seed))
        keys = f"generator 2\nstyles styles\nflow {' '.join(names)}\n{STYLES}dungeon_depth 10\n"
        return sweep(f"flow{rooms}", keys, levels)

    sweeps = {
        "plain": sweep("plain", workload(10), 5000),
        41: flow_sweep(41, 1000),
        40: flow_sweep(40, 1000),
        200: flow_sweep(200, 200),
        "cyclic": sweep(
            "cyclic", f"generator 2\nlayoutstyle cyclic\n{STYLES}dungeon_depth 10\n", 1000
        ),
    }
    trials = {name: partial(bench.run, command) for name, command in sweeps.items()}
    costs = in_turn(trials, 3, "cpu_seconds")
    row("a flow of 41 rooms, in plain 50x50 levels", f"{5 * over(costs[41], costs['plain']):.1f}")
    row("a cyclic level, in the same", f"{5 * over(costs['cyclic'], costs['plain']):.1f}")
    row("a room of 200 over a room of 40", f"{over(costs[200], costs[40]):.2f}")
    for label, name in (("41 rooms", 41), ("cyclic", "cyclic")):
        # The least of three runs for each level leaves out what the machine adds.
        levels = list(map(min, *(bench.level_seconds(sweeps[name]) for _ in range(3))))
        row(f"the slowest of 1,000 levels over the median, {label}",
            f"{max(levels) / median(levels):.1f}")


def compression(bench):
    bakes = {level: [workload(500), "--compression", str(level)] for level in (1, 4, 6)}
    costs = cpu_seconds(bench, bakes, ".tar.gz")
    bench.bake(workload(500), ".tar")
    row("", "time over level 1   tar over pack")
    for level, (manifest, *flags) in bakes.items():
        bench.bake(manifest, ".tar.gz", *flags)
        shrinkage = bench.pack(".tar").stat().st_size / bench.pack(".tar.gz").stat().st_size
        row(f"--compression {level}", f"{over(costs[level], costs[1]):<20.2f}{shrinkage:.1f}")


def commands(bench):
    world = bench.scratch / "world.manifest"
    sweep = bench.command("sweep", bench.manifest(workload(10)), "--seeds", "1..1000", "-j2")
    trials = {
        "sweep": sweep,
        "import": bench.command("import", "-o", world),
        "bake": bench.command("bake", world, "-o", bench.pack(".tar.gz"), "-j2"),
    }
    times = in_turn({name: partial(bench.run, command) for name, command in trials.items()}, 3)
    row("levels a second in a sweep, two threads", f"{10_000 / median(times['sweep']):.0f}")
    row("import of the stock game", f"{median(times['import']):.2f} s")
    row("its bake, two threads", f"{median(times['bake']):.2f} s")


def later_game(bench):
    """Debian's data, rewritten as servers built since January 2021 have it."""
    games = {"Debian's folder": bench.game}
    for form in ("installed", "checkout"):
        games[form] = bench.scratch / form
        bench.run([sys.executable, LATER_GAME, form, bench.game, games[form]])
        (games[form] / "maps").symlink_to(bench.game / "maps")
    bake = [bench.program, "bake", REPOSITORY / "manifests/guide.params", "-o", bench.pack(".tgz")]
    for formats in ("crossfire", "tmj"):
        trials = {
            name: partial(bench.run, [*bake, "--format", formats, "--game", game])
            for name, game in games.items()
        }
        debian, *later = in_turn(trials, 15, "cpu_seconds").values()
        for form, times in zip(list(games)[1:], later):
            row(f"the guide to {formats}, {form}, over 1.75", f"{over(times, debian):.2f}")


def balance(bench):
    rows = list(compare_balance(bench))
    for label, value in rows or [("not run", "it needs 'make setup' and user namespaces")]:
        row(label, value)


def baseline(bench):
    """Generator 1 in this build, over the same work in an earlier one."""
    if not bench.baseline:
        row("not run", "it needs BASELINE=PROGRAM")
        return
    builds = {"this": bench, "earlier": bench.with_program(bench.baseline)}
    works = {
        "bake to .tar": lambda build: build.bake(workload(1000), ".tar", "-j1"),
        "bake to .tar.gz": lambda build: build.bake(workload(1000), ".tar.gz", "-j1"),
        "verify": lambda build: build.run(build.command("verify", build.pack(".tar.gz"), "-j1")),
        "bake to tmj": lambda build: build.bake(workload(300), ".tar", "-j1", "--format", "tmj"),
    }
    for label, work in works.items():
        costs = in_turn({name: partial(work, builds[name]) for name in builds}, 9, "cpu_seconds")
        row(f"{label}, CPU time", f"{over(costs['this'], costs['earlier']):.2f}")
    peaks = {name: builds[name].bake_with_peak(workload(10_000), "-j2")[1] for name in builds}
    row("peak memory, 10,000 levels", f"{peaks['this'] / peaks['earlier']:.2f}")


SECTIONS = [
    throughput, stages, scale, largest, layouts, features, formats, defaults, kits, flows,
    compression, commands, later_game, balance, baseline
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("program", "clocked", "game", "server"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--baseline", default="")
    parser.add_argument("--only", default="")
    arguments = parser.parse_args()
    if not (arguments.game / "archetypes").exists():
        raise SystemExit(f"There is no game in {arguments.game}; 'make setup' installs it.")
    print(f"{len(os.sched_getaffinity(0))} processors, load {os.getloadavg()[0]:.1f}")
    for section in (section for section in SECTIONS if arguments.only in section.__name__):
        print(section.__name__, flush=True)
        # In memory, so that the disk stays out of it.
        with tempfile.TemporaryDirectory(prefix="dungeonpack-", dir="/dev/shm") as scratch:
            section(Bench(arguments, Path(scratch)))


if __name__ == "__main__":
    main()
