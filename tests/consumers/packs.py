"""The packs under test, each baked once, and the means to run other programs."""

import atexit
import functools
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
EXAMPLES_1 = PROJECT / "tests/expected/examples_1"
PROGRAM = Path(os.environ["PROGRAM"]).resolve()
GAME = Path(os.environ["GAME"]).resolve()
NODE_MODULES = Path(os.environ["NODE_MODULES"]).resolve()
FORMATS = ["crossfire", "tmx", "tmj", "gltf", "sql"]

SCRATCH = Path(tempfile.mkdtemp(prefix="consumers-"))
atexit.register(shutil.rmtree, SCRATCH)

# By chain.
AWKWARD_NAMES = {
    "quotes": "O'Hara's \"Pit\" `x` ''",
    "slashes": "C:\\new\\table \\' \\\\",
    "letters": "Höhle des Bären, 龍の巣 🐉",
    "markup": "<b>&amp; ]]> --> %s */",
    "statement": "'); DROP TABLE levels; -- ?",
}

# Rooms, side dungeons, big monsters, loose loot, no floor, and exits to hand-made maps.
VARIED = """
xsize 30..40
ysize 30..40
[chain rooms]
dungeon_depth 8
special_rooms 100
side_dungeons 50
fountains 50
origin_map /town/inn
final_map /town/vault
[chain giants]
dungeon_depth 2
difficulty 20
monsterstyle demon
expand2x yes
treasureoptions concentrated keyed hidden doored trapped
[chain tunnels]
layoutstyle superblock
dungeon_depth 4
side_dungeons 50
collapse_pieces 0..1
[chain bare]
floorstyle none
cheststyle none
"""


def lack(what):
    """End the test for want of something: a skip, or in CI a failure."""
    fault = AssertionError if os.environ.get("CI") == "true" else unittest.SkipTest
    raise fault(f"{what} is missing; `make setup setup-consumers` installs it")


def tool(name):
    return shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin") or lack(name)


def run(*command, **options):
    """The output of a command, which must succeed."""
    done = subprocess.run(list(map(str, command)), capture_output=True, timeout=300, **options)
    if done.returncode:
        raise AssertionError(f"{command} gave {done.returncode}: {done.stderr.decode()}")
    return done.stdout.decode()


@dataclass
class Pack:
    folder: Path
    name: str
    generator: int
    has_game: bool
    levels: list  # the lines of levels.jsonl

    @property
    def script(self):
        return self.folder / "sql" / f"{self.name}.sql"

    def glb(self, level):
        return self.folder / f"gltf{level['path']}.glb"

    def tiled(self, level, ending):
        return self.folder / f"tiled{level['path']}.{ending}"


@functools.cache
def bake(manifest, has_game=False, formats=tuple(FORMATS)):
    if has_game and not (GAME / "crossfire.0").is_file():
        lack("the game's data")
    folder = SCRATCH / f"{manifest.parent.name}-{manifest.name}-{'game' if has_game else 'own'}"
    game = ["--game", GAME] if has_game else []
    run(PROGRAM, "bake", manifest, "-o", f"{folder}/", "--format", ",".join(formats), *game)
    summary = json.loads((folder / "pack.json").read_bytes())
    lines = (folder / "levels.jsonl").read_bytes().splitlines()
    levels = [json.loads(line) for line in lines]
    return Pack(folder, summary["name"], summary["generator"], has_game, levels)


def bake_text(name, text, has_game=False, **options):
    manifest = SCRATCH / f"{name}.manifest"
    manifest.write_text(text, encoding="utf-8")
    return bake(manifest, has_game, **options)


def engines(has_game=False, generator=1):
    manifest = EXAMPLES_1 / "engines.manifest"
    if generator == 1:
        return bake(manifest, has_game)
    text = re.sub(r"(?m)^generator .*", f"generator {generator}", manifest.read_text())
    return bake_text(f"engines{generator}", text, has_game)


def awkward(generator=1):
    chains = [f"[chain {chain}]\ndungeon_name {name}\n" for chain, name in AWKWARD_NAMES.items()]
    start = f"pack awkward\ngenerator {generator}\nxsize 15\nysize 15\nlayoutstyle maze\n"
    return bake_text(f"awkward{generator}", f"{start}treasureoptions 29\n{''.join(chains)}")


def every_pack():
    """Each generator's examples, and packs with what they lack. Those with the game come last."""
    manifests = sorted(
        path for path in (*(PROJECT / "manifests").iterdir(), *EXAMPLES_1.iterdir())
        if path.suffix in (".manifest", ".params")
    )
    needy = [path for path in manifests if b"\ngame required" in path.read_bytes()]
    yield from (bake(path) for path in manifests if path not in needy)
    yield awkward()
    yield awkward(generator=2)
    yield bake_text("varied", VARIED)
    yield bake_text("varied2", f"generator 2{VARIED}")
    yield engines(has_game=True)
    yield bake_text("varied", VARIED, has_game=True)
    yield from (bake(path, True) for path in needy)
