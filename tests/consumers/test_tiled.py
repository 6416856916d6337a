"""The Tiled maps in Tiled. It exits with 0 on many a broken map, so these look at the pixels."""

import functools
import os
import shutil
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

from packs import AWKWARD_NAMES, GAME, PROGRAM, PROJECT, SCRATCH
from packs import awkward, bake, engines, every_pack, lack, run, tool
from readers import archetypes, load_tmj, load_tmx, map_objects, properties_of, read_crossfire

try:
    from PIL import Image, ImageStat
except ImportError:
    Image = None

SIDE = 32
OBJECT_LAYERS = ["props", "exits", "doors", "chests", "keys", "traps", "monsters"]


def run_offscreen(name, *arguments):
    home = {key: str(SCRATCH) for key in ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME")}
    run(tool(name), *arguments, env={**os.environ, **home, "QT_QPA_PLATFORM": "offscreen"})


def render(path, *layers):
    """What Tiled makes of a map or a world: these layers, or all."""
    if not Image:
        lack("python3-pil")
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        picture = Path(folder, "picture.bmp" if path.suffix == ".world" else "picture.png")
        shown = [word for layer in layers for word in ("--show-layer", layer)]
        run_offscreen("tmxrasterizer", "--no-smoothing", *shown, path, picture)
        return Image.open(picture).convert("RGBA")


def square(picture, x, y):
    return picture.crop((x * SIDE, y * SIDE, (x + 1) * SIDE, (y + 1) * SIDE))


def brightness(picture):
    return ImageStat.Stat(picture.convert("L")).mean[0]


@functools.cache
def game_images():
    images, rest = {}, BytesIO((GAME / "crossfire.0").read_bytes())
    while line := rest.readline():
        _, length, path = line.decode().split()
        images[Path(path).name] = rest.read(int(length))
    return images


def sample(pack):
    """The first level of a few chains, and the pack's last."""
    firsts = {level["chain"]: level for level in reversed(pack.levels)}
    return list({level["path"]: level for level in [*firsts.values()][-3:] + pack.levels[-1:]}
                .values())


class Pictures(unittest.TestCase):
    def assert_same(self, picture, other, message=None):
        self.assertEqual(picture.size, other.size, message)
        self.assertTrue(picture.tobytes() == other.tobytes(), message or "the pixels differ")

    def test_tmx_and_tmj_give_the_same_full_picture(self):
        for pack in every_pack():
            for level in sample(pack):
                with ThreadPoolExecutor() as pool:
                    tmx, tmj = pool.map(render, (pack.tiled(level, end) for end in ("tmx", "tmj")))
                self.assert_same(tmx, tmj, level["path"])
                self.assertEqual(tmx.size, (level["width"] * SIDE, level["height"] * SIDE))
                self.assertIsNone(tmx.getcolors(10), f"{level['path']} is all but blank")

    def test_our_walls_and_floors_are_where_the_crossfire_map_has_them(self):
        pack = engines()
        for level in sample(pack):
            walls = read_crossfire(pack, level).walls
            only_walls = render(pack.tiled(level, "tmx"), "walls")
            terrain = render(pack.tiled(level, "tmx"), "floor", "walls")
            self.assertEqual(terrain.getchannel("A").getextrema(), (255, 255))
            for x in range(level["width"]):
                for y in range(level["height"]):
                    alpha = square(only_walls, x, y).getchannel("A").getextrema()
                    self.assertEqual(alpha, (255, 255) if (x, y) in walls else (0, 0), (x, y))
            entry = square(terrain, level["entry"]["x"], level["entry"]["y"])
            self.assertGreater(brightness(entry), 1.5 * brightness(square(terrain, 0, 0)))

    def test_with_the_game_a_square_shows_the_games_own_images(self):
        pack = engines(has_game=True)
        level = pack.levels[0]
        picture = render(pack.tiled(level, "tmx"), "floor", "walls")
        text = (pack.folder / f"maps{level['path']}").read_text()
        things = map_objects(text, archetypes(True))[1:]
        entry = level["entry"]["x"], level["entry"]["y"]
        for at, count in (((0, 0), 2), ((3, 0), 2), (entry, 1)):  # a floor, with a wall or without
            stack = [thing for thing in things if (int(thing["x"]), int(thing["y"])) == at]
            expected = Image.new("RGBA", (SIDE, SIDE))
            for thing in stack[:count]:
                image = Image.open(BytesIO(game_images()[thing["face"]]))
                expected.alpha_composite(image.convert("RGBA"))
            self.assert_same(square(picture, *at), expected, f"at {at}")

    def test_objects_are_drawn_on_their_squares(self):
        for pack in (engines(), engines(has_game=True)):
            path = pack.tiled(pack.levels[0], "tmj")
            for layer in load_tmj(path)["layers"]:
                if layer["name"] not in ("exits", "doors", "chests"):
                    continue
                picture = render(path, layer["name"])
                said = [properties_of(thing) for thing in layer["objects"]]
                drawn = {(x, y) for x in range(picture.width // SIDE)
                         for y in range(picture.height // SIDE)
                         if square(picture, x, y).getchannel("A").getbbox()}
                self.assertTrue(drawn)
                self.assertEqual(drawn, {(thing["square_x"], thing["square_y"]) for thing in said})

    def test_a_world_shows_each_level_of_its_chain_in_its_place(self):
        pack = engines()
        levels = [level for level in pack.levels if level["chain"] == "keep"]
        for ending in ("tmx", "tmj"):
            path = pack.folder / f"tiled/engines/keep/keep.{ending}.world"
            world, maps = render(path), load_tmj(path)["maps"]
            self.assertEqual(len(maps), len(levels))
            for level, place in zip(levels, maps):
                x, y = place["x"], place["y"]
                part = world.crop((x, y, x + place["width"], y + place["height"]))
                self.assert_same(part, render(pack.tiled(level, ending)), level["path"])


class Contents(unittest.TestCase):
    def as_tiled_reads(self, path):
        with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
            run_offscreen("tiled", "--export-map", "json", path, Path(folder, "map.json"))
            return load_tmj(Path(folder, "map.json"))

    def test_tiled_reads_the_same_from_both_and_names_come_back_exactly(self):
        pack = awkward()
        for level in pack.levels:
            tmx, tmj = (self.as_tiled_reads(pack.tiled(level, end)) for end in ("tmx", "tmj"))
            self.assertEqual(tmx, tmj)
            title = f"{AWKWARD_NAMES[level['chain']]} level 1"
            self.assertEqual(properties_of(tmx)["name"], title)
            layers = {layer["name"]: layer for layer in tmx["layers"]}
            self.assertEqual(list(layers), ["floor", "decor", "walls"] + OBJECT_LAYERS)
            sign, = (thing for thing in layers["props"]["objects"] if thing["type"] == "sign")
            self.assertIn(f"This is {title}.\n", properties_of(sign)["message"])

    def test_every_tile_image_and_target_exists(self):
        for pack in every_pack():
            for level in pack.levels:
                with self.subTest(pack=pack.folder.name, level=level["path"]):
                    self.check_references(pack, level)

    def check_references(self, pack, level):
        path = pack.tiled(level, "tmj")
        tiled, gids = load_tmj(path), {0}
        for tileset in tiled["tilesets"]:
            gids |= set(range(tileset["firstgid"], tileset["firstgid"] + tileset["tilecount"]))
            for holder in tileset.get("tiles", [tileset]):
                header = (path.parent / holder["image"]).read_bytes()
                size = [int.from_bytes(header[at:at + 4], "big") for at in (16, 20)]
                self.assertEqual(size, [holder["imagewidth"], holder["imageheight"]])
        things = [thing for layer in tiled["layers"] for thing in layer.get("objects", [])]
        used = {gid for layer in tiled["layers"] for gid in layer.get("data", [])}
        self.assertLessEqual(used | {thing.get("gid", 0) for thing in things}, gids)
        ids = {thing["id"] for thing in things}
        generated = {other["path"] for other in pack.levels}
        for said in map(properties_of, things):
            self.assertTrue("holder" not in said or said["holder"] in ids)
            if said.get("way") in ("back", "on", "side"):
                self.assertEqual("target_file" in said, said["target_map"] in generated)
            if "target_file" in said:
                target = load_tmx((path.parent / said["target_file"]).with_suffix(".tmx"))
                self.assertEqual(properties_of(target)["path"], said["target_map"])


class Kits(unittest.TestCase):
    def setUp(self):
        self.pack = bake(PROJECT / "manifests/starter/starter.manifest", formats=("tmx", "tmj"))

    def test_tiled_draws_both_syntaxes_alike_and_without_a_hole(self):
        for level in self.pack.levels[1::5]:
            tmx, tmj = (render(self.pack.tiled(level, ending)) for ending in ("tmx", "tmj"))
            self.assertEqual(tmx.size, (level["width"] * 16, level["height"] * 16))
            self.assertEqual(tmx.getchannel("A").getextrema(), (255, 255))
            self.assertTrue(tmx.tobytes() == tmj.tobytes(), level["path"])

    def test_a_level_that_tiled_has_saved_goes_back_into_its_chain(self):
        folder = shutil.copytree(PROJECT / "manifests/starter", SCRATCH / "edited")
        levels = {level["number"]: level for level in self.pack.levels
                  if "/descent/" in level["path"]}
        manifest, edits = folder / "starter.manifest", ""
        for number, name in ((6, "six.tmx"), (10, "ten.json")):
            run_offscreen("tiled", "--export-map", self.pack.tiled(levels[number], "tmx"),
                          folder / name)
            edits += f"[level {number}]\nfile {name}\n"
        next_chain = "[chain grotto]"
        manifest.write_text(manifest.read_text().replace(next_chain, edits + next_chain))
        run(PROGRAM, "bake", manifest, "-o", f"{folder}/pack/")
        run(PROGRAM, "verify", folder / "pack")
        for number in (6, 10):
            again = render(folder / f"pack/tiled{levels[number]['path']}.tmj")
            first = render(self.pack.tiled(levels[number], "tmj"))
            self.assertTrue(again.tobytes() == first.tobytes(), number)
