"""Plays examples/phaser with the arrow keys alone. `make test-engines` runs this."""

import json
import os
import re
import shutil
import subprocess

from phaser_page import GamePage
from served_page import PROGRAM, ROOT, STARTER, dungeonpack, properties_of
from webdriver import until

# For the starter's kit.
FLOW = """
room start purpose=entrance
room wing key=red item=lamp
room cellar lever=portcullis
room end purpose=exit
start -- hall -- path -- wing
wing -> hall
hall -- crypt lock=red
crypt -- cellar needs=lamp
hall -- store needs=lamp
hall -- end gate=portcullis
"""
FLOWS = "generator 2\nkit kit\nflow trial\ndungeon_depth 2\nside_dungeons 0\n"
# The built-in styles, where a player steps diagonally too.
BUILT_IN = """
pack demo
random_seed 26    # a key lies in the side dungeon, and the tour crosses an exit
dungeon_depth 4
xsize 27
ysize 23
layoutstyle rogue maze onion
monsterstyle undead
treasureoptions concentrated keyed doored hidden trapped
quest seals 2 boss
[level 2]
side_dungeons 100
"""

NORTH, EAST, SOUTH, WEST = STRAIGHT = [(0, -1), (1, 0), (0, 1), (-1, 0)]
COMPASS = ["north", "east", "south", "west"]
DIAGONAL = [(1, -1), (1, 1), (-1, 1), (-1, -1)]
FLIPPED, TRANSPOSED = 1 << 31, 1 << 29


def beside(square, step):
    return square[0] + step[0], square[1] + step[1]


class Level:
    """What `show --json` says of a level, and what its map holds."""

    def __init__(self, shown, pack):
        self.shown = shown
        self.entry = shown["entry"]["x"], shown["entry"]["y"]
        self.exits = {way["kind"]: way for way in shown["exits"]}
        self.exit_at = {(way["x"], way["y"]): way for way in shown["exits"]}
        tiled = json.loads((pack / f"tiled{shown['path']}.tmj").read_text())
        self.name = properties_of(tiled)["name"]
        self.moves = STRAIGHT + (DIAGONAL if properties_of(tiled).get("moves", 8) == 8 else [])
        walls = next(layer["data"] for layer in tiled["layers"] if layer["name"] == "walls")
        self.walls = {(i % tiled["width"], i // tiled["width"])
                      for i, tile in enumerate(walls) if tile}
        self.things = [{"role": thing.get("type"), **properties_of(thing)}
                       for layer in tiled["layers"] for thing in layer.get("objects", [])]
        locks = [door for door in self.of("door") if door["locked"]]
        self.barred = self.walls | self.squares(locks + self.of("exit") + self.of("gate")
                                                + self.of("oneway"))

    def of(self, role):
        return [thing for thing in self.things if thing["role"] == role]

    def squares(self, things):
        return {(thing["square_x"], thing["square_y"]) for thing in things}

    def way(self, start, goals):
        """The fewest squares from `start` to one of `goals`, through no exit and no lock."""
        ways, queue = {start: []}, [start]
        for square in queue:
            for near in (beside(square, step) for step in self.moves):
                if near in goals:
                    return ways[square] + [near]
                if near not in ways and near not in self.barred:
                    ways[near] = ways[square] + [near]
                    queue.append(near)
        raise AssertionError(f"no way from {start} to {goals} on {self.name}")


class BakedPack:
    """What holds for the first chain of any pack. A test case adds GamePage, and `manifest()`."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        pack, manifest = cls.folder / "pack", cls.manifest()
        dungeonpack("bake", manifest, "-o", f"{pack}/", "--format", "tmj")
        shown = json.loads(dungeonpack("show", manifest, "--json"))["levels"]
        cls.levels = {level["path"]: Level(level, pack) for level in shown}
        cls.chain = [cls.levels[shown[0]["path"]]]
        while "on" in cls.chain[-1].exits:
            cls.chain.append(cls.levels[cls.chain[-1].exits["on"]["to"]])

    def leave_by(self, way):
        self.take_exit((way["x"], way["y"]))
        self.assertEqual((self.shown("name"), self.square()),
                         (self.levels[way["to"]].name, (way["to_x"], way["to_y"])))

    def there_and_back(self, way):
        self.leave_by(way)
        beyond, arrival = self.levels[way["to"]], self.square()
        nearby = [beside(arrival, step) for step in beyond.moves]
        self.walk([next(square for square in nearby if square not in beyond.barred)])
        self.leave_by(beyond.exit_at[arrival])

    def follow(self, level, route):
        """The proof may cross an exit that Crossfire's players must apply, but here all fire."""
        stretch = []
        for square in map(tuple, route):
            if square in level.exit_at and level.exit_at[square]["to"] in self.levels:
                self.walk(stretch)
                self.there_and_back(level.exit_at[square])
                stretch = []
            else:
                stretch.append(square)
        self.walk(stretch)

    def assert_all_chests_open(self, level):
        chests = len(level.of("chest"))
        self.assertEqual(self.shown("chests"), f"{chests} of {chests}", level.name)

    def visit_side_dungeon(self, level):
        """The proof has no route to its stairs, so this finds one, and comes back by it."""
        start, stairs = self.square(), level.exits["side"]
        approach = level.way(start, {(stairs["x"], stairs["y"])})[:-1]
        self.walk(approach)
        self.leave_by(stairs)
        side = self.levels[stairs["to"]]
        self.follow(side, side.shown["tour"])
        self.assert_all_chests_open(side)
        self.follow(side, side.shown["steps_back"][:-1])
        self.leave_by(side.exits["back"])
        self.walk([*reversed(approach), start])

    def test_the_proofs_tour_finishes_the_chain(self):
        self.open("pack=../pack")
        self.assertEqual((self.shown("name"), self.square()),
                         (self.chain[0].name, self.chain[0].entry))
        for level in self.chain:
            first, *tour, goal = level.shown["tour"]
            self.walk([first])
            if "side" in level.exits:
                self.visit_side_dungeon(level)
            self.follow(level, tour if "on" in level.exits else [*tour, goal])
            self.assert_all_chests_open(level)
            if "on" in level.exits:
                self.leave_by(level.exits["on"])
        last = self.chain[-1]
        self.assertEqual((self.shown("name"), self.square()),
                         (last.name, (last.shown["goal"]["x"], last.shown["goal"]["y"])))

    def test_a_wall_stops_the_player(self):
        level = self.chain[0]
        self.open("pack=../pack")
        *approach, wall = level.way(level.entry, level.walls)
        self.walk(approach)
        self.assert_stopped(*self.steps_along([wall]))


class StarterKit(BakedPack, GamePage):
    @classmethod
    def manifest(cls):
        return STARTER

    def test_a_seal_stops_a_player_without_its_key(self):
        level = self.chain[-1]
        keys = {key["lock_code"] for key in level.of("key")}
        seals = level.squares(door for door in level.of("door")
                              if door["locked"] and door["lock_code"] not in keys)
        route = list(map(tuple, level.shown["steps"]))
        seal = next(square for square in route if square in seals)
        self.open(f"pack=../pack&level={level.shown['path']}")
        self.follow(level, route[:route.index(seal)])
        self.assert_stopped(*self.steps_along([seal]))
        self.assertIn("opens only with", self.shown("message"))

    def test_a_branch_leads_there_and_back(self):
        level, = (level for level in self.chain if "branch" in level.exits)
        stairs = level.exits["branch"]
        self.open(f"pack=../pack&level={level.shown['path']}")
        self.walk(level.way(level.entry, {(stairs["x"], stairs["y"])})[:-1])
        self.there_and_back(stairs)

    def test_a_wrong_folder_is_named(self):
        self.open("pack=../nowhere")
        self.assertIn("/nowhere/levels.jsonl", self.shown("message"))
        self.assertIn("404", *self.browser.console())


class Tutorial(GamePage):
    """Follows docs/your-own-game.md to its end, with npm. This test's server stands in for its."""

    def test_its_address_leads_into_the_den_and_a_wrong_level_is_named(self):
        page = (ROOT / "docs/your-own-game.md").read_text()
        script = "".join(re.findall(r"```(?:sh|console)\n(.*?)```", page, re.DOTALL))
        script = re.sub(r"(?m)^(SOURCE=|python3 -m http.server).*", "", script)
        subprocess.run(["sh", "-euc", script], cwd=self.folder, check=True, stdout=subprocess.PIPE,
                       env={**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}",
                            "SOURCE": str(ROOT), "npm_config_prefer_offline": "true",
                            "npm_config_audit": "false"})
        query = re.search(r"<http://127.0.0.1:8000/play/\?(.*?)>", page)[1]
        self.open(query.replace("pack=/", "pack=/ember/"), game="ember/play")
        shown = json.loads(dungeonpack("show", self.folder / "ember/pack", "den:1", "--json"))
        level = Level(shown["levels"][0], self.folder / "ember/pack")
        self.assertEqual((self.shown("name"), self.square()), (level.name, level.entry))
        self.walk(level.way(level.entry, level.squares(level.of("monster"))))
        self.open("pack=/ember/pack&level=den:9", game="ember/play")
        self.assertIn("no level den:9", self.shown("message"))


class Flows(BakedPack, GamePage):
    @classmethod
    def manifest(cls):
        shutil.copytree(STARTER.parent / "kit", cls.folder / "kit")
        (cls.folder / "kit/flows/trial.flow").write_text(FLOW)
        (cls.folder / "manifest").write_text(FLOWS)
        return cls.folder / "manifest"

    def test_the_gate_is_shut_at_first_and_the_drop_cannot_be_climbed(self):
        level = self.chain[0]
        gate, = level.squares(level.of("gate"))
        drop, = level.of("oneway")
        square = drop["square_x"], drop["square_y"]
        foot = beside(square, STRAIGHT[COMPASS.index(drop["direction"])])
        for way in (level.way(level.entry, {gate}), [*level.way(level.entry, {foot}), square]):
            self.open("pack=../pack")
            self.walk(way[:-1])
            self.assert_stopped(*self.steps_along(way[-1:]))


class BuiltInStyles(BakedPack, GamePage):
    @classmethod
    def manifest(cls):
        (cls.folder / "manifest").write_text(BUILT_IN)
        return cls.folder / "manifest"


def as_properties(values):
    return [{"name": name, "value": value} for name, value in values.items()]


def thing(role, x, **properties):
    """An object on the top row, whose Class is not its role."""
    return {"type": f"our_{role}", "name": role, "x": 0, "y": 0, "visible": True, "properties":
            as_properties({"role": role, "square_x": x, "square_y": 0, **properties})}


def tile_layer(name, tiles, **fields):
    data = [tiles.get((x, y), 0) for y in range(4) for x in range(8)]
    return {"type": "tilelayer", "name": name, "width": 8, "height": 4, "x": 0, "y": 0,
            "opacity": 1, "visible": True, "data": data, **fields}


class SmallMaps(GamePage):
    """Maps of 8 by 4 squares of 24 by 16 pixels, with what a baked chain may happen to lack."""

    window = {"width": 720, "height": 620}

    def play(self, things=(), layers=(), tilesets=(), entry=(0, 0)):
        objects = [{"id": number, **fields} for number, fields in enumerate(things, 1)]
        properties = {"name": "small", "path": "/small", "moves": 4,
                      "entry_x": entry[0], "entry_y": entry[1]}
        self.write("levels.jsonl", json.dumps({"path": "/small"}))
        self.write("tiled/small.tmj", json.dumps({
            "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
            "width": 8, "height": 4, "tilewidth": 24, "tileheight": 16, "tilesets": tilesets,
            "properties": as_properties(properties),
            "layers": [*layers, tile_layer("walls", {}),
                       {"type": "objectgroup", "name": "props", "visible": True,
                        "objects": objects}]}))
        self.open(f"pack=../{self.id()}/")

    def write(self, name, text):
        file = self.folder / self.id() / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)

    def image(self, name, width, height, boxes):
        shapes = "".join(f'<rect x="{x}" y="{y}" width="{w}" height="{h}" fill="{colour}"/>'
                         for colour, (x, y, w, h) in boxes.items())
        self.write(f"tiled/{name}", '<svg xmlns="http://www.w3.org/2000/svg" '
                                    f'width="{width}" height="{height}">{shapes}</svg>')
        return {"image": name, "imagewidth": width, "imageheight": height}

    def test_with_four_moves_two_arrows_are_two_steps(self):
        self.play()
        self.press((1, 1))
        self.assertEqual((self.square(), self.shown("steps")), ((1, 1), "2"))

    def test_a_door_uses_up_its_key_and_opens_its_twin(self):
        self.play([thing("key", 1, lock_code="a"),
                   *(thing("door", x, locked=True, lock_code="a") for x in (2, 3, 5))])
        self.walk([(1, 0), (2, 0), (3, 0), (4, 0)])
        self.assert_stopped(EAST)
        self.assertEqual(self.shown("message"), "The door is locked.")

    def test_a_key_may_be_kept(self):
        self.play([thing("key", 1, lock_code="a", keeps_key=True),
                   *(thing("door", x, locked=True, lock_code="a") for x in (2, 4))])
        self.walk([(1, 0), (2, 0), (3, 0), (4, 0)])
        self.assertEqual(self.shown("keys"), "key")

    def test_a_large_monster_has_the_key_to_a_chest_that_has_a_key(self):
        self.play([thing("chest", 1, locked=True, lock_code="a"),
                   thing("monster", 2, squares_wide=2, squares_high=2),
                   thing("key", 1, holder=1, lock_code="b"),
                   thing("key", 2, holder=2, lock_code="a")])
        self.walk([(1, 0)])
        self.assertEqual((self.shown("chests"), self.shown("keys")), ("0 of 1", ""))
        self.walk([(1, 1), (2, 1), (1, 1), (1, 0)])
        self.assertEqual((self.shown("chests"), self.shown("keys")), ("1 of 1", "key, key"))

    def test_a_sign_is_read_as_text_and_a_hidden_door_is_found(self):
        self.play([thing("sign", 1, message="<b>Beware</b>\n"), thing("door", 2, hidden=True)])
        self.walk([(1, 0)])
        self.assertEqual(self.shown("message"), "<b>Beware</b>")
        self.walk([(2, 0)])
        self.assertEqual(self.shown("message"), "You find a hidden door.")

    def test_a_lever_opens_its_own_gate(self):
        self.play([thing("lever", 0, wire="a"), thing("gate", 2, wire="a"),
                   thing("gate", 3, wire="b")], entry=(1, 0))
        self.assert_stopped(EAST)
        self.walk([(0, 0), (1, 0), (2, 0)])
        self.assert_stopped(EAST)

    def test_a_one_way_square_is_entered_one_way(self):
        self.play([thing("oneway", 1, direction="east")])
        self.walk([(1, 0), (2, 0)])
        self.assert_stopped(WEST)

    def test_an_exit_may_lead_within_the_map_and_what_was_taken_stays_taken(self):
        self.play([thing("key", 1, lock_code="a"),
                   thing("exit", 2, target_map="/small", target_x=-1, target_y=-1)])
        self.walk([(1, 0)])
        self.take_exit((2, 0))
        self.assertEqual(self.square(), (0, 0))
        self.walk([(1, 0)])
        self.assertEqual(self.shown("keys"), "key")

    def test_tiles_are_drawn_where_tiled_draws_them(self):
        ground, shifted, flipped = "#000080", "#ff0000", "#00ff00"
        turned, tall, large = "#ffff00", "#ff00ff", "#00ffff"
        sheet = {"name": "sheet", "firstgid": 1, "tilewidth": 24, "tileheight": 16, "margin": 1,
                 "spacing": 2, **self.image("a #1.svg", 78, 18, {
                     ground: (1, 1, 24, 16), shifted: (27, 1, 24, 16), flipped: (53, 1, 4, 6)})}
        collection = {"name": "collection", "firstgid": 4, "tiles": [
            {"id": 0, **self.image("turned.svg", 16, 16, {turned: (2, 0, 8, 4)})},
            {"id": 3, **self.image("tall.svg", 24, 40, {tall: (0, 0, 24, 40)})},
            {"id": 7, **self.image("large.svg", 48, 32, {large: (0, 0, 8, 32)})}]}
        layers = [tile_layer("floor", {(x, y): 1 for x in range(8) for y in range(4)}),
                  tile_layer("shore", {(1, 1): 2}, offsetx=-12, offsety=-8),
                  tile_layer("any name", {(2, 0): 3 | FLIPPED, (3, 0): 4 | TRANSPOSED, (5, 2): 7})]
        monster = {**thing("monster", 6), "gid": 11 | FLIPPED, "x": 144, "y": 48, "width": 48,
                   "height": 32, "rotation": 0}
        self.play([monster], layers, [sheet, collection], entry=(4, 2))
        expected = {ground: [0, 0, 192, 64], shifted: [12, 8, 36, 24], flipped: [68, 0, 72, 6],
                    turned: [72, 2, 76, 10], tall: [120, 8, 144, 48], large: [184, 16, 192, 48]}
        boxes = until(lambda: self.find_colours(expected), "the first frame")
        left, top, right, _ = boxes[ground]
        zoom = (right - left) / 192
        self.assertEqual({colour: [round((edge - origin) / zoom)
                                   for edge, origin in zip(box, [left, top] * 2)]
                          for colour, box in boxes.items()}, expected)
