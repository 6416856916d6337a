"""Every built-in style entry and wall piece loads, and can be shown to a player.

An unknown face is only logged when a map loads, and kills the server when somebody sees it.
"""

import re

from harness.case import REPOSITORY, GameTest, room
from harness.client import DIRECTIONS, VIEW
from harness.mapfile import Place
from harness.pack import run_program

STYLES = REPOSITORY / "styles" / "generator1"
PIECES = "0 1_3 1_4 2_1_2 1_2 2_2_4 2_2_1 3_1 1_1 2_2_3 2_2_2 3_3 2_1_1 3_4 3_2 4".split()
MOST_SEEDS = 40
OBJECT_NAMES = re.compile(r"^arch (.*)\n(?:(?!arch |end\n|name ).*\n)*(?:name (.*))?", re.MULTILINE)
SIZE = re.compile(r"^width (\d+)\nheight (\d+)$", re.MULTILINE)
ORIENTATIONS = {"up": 1, "down": 1, "generic": 3}
BARE = {
    "xsize": VIEW,
    "ysize": VIEW,
    "dungeon_depth": 4,
    "expand2x": "no",
    "monsterstyle": "none",
    "decorstyle": "none",
    "treasurestyle": "none",
}


def settings_for(kind, name):
    """What a chain must say to use this style file, and to use much of it."""
    folder, _, leaf = name.rpartition("/")
    treasure = {"treasurestyle": "hoard", "treasureoptions": "rich", "difficulty": 20}
    rare_pieces = {"layoutstyle": "maze squarespiral", "symmetry": 4, "dungeon_depth": 30}
    return {
        "floor": {"floorstyle": name, "multiple_floors": "yes", "layoutstyle": "onion"},
        "wall": {**rare_pieces, "wallstyle": name},
        "door": {"doorstyle": name if folder == "special" else leaf, "layoutstyle": "onion"},
        "exit": {"exitstyle": leaf, "orientation": ORIENTATIONS.get(folder)},
        "monster": {"monsterstyle": name, "difficulty": 30, "layoutstyle": "onion rogue"},
        "decor": {"decorstyle": name, "decoroptions": 2},
        "chest": {**treasure, "cheststyle": name},
        "treasure": {**treasure, "treasurestyle": name, "cheststyle": "none"},
        "misc": {"fountains": 100, "side_dungeons": 100, "dungeon_depth": 20},
        "trap": {**treasure, "trap_chance": 100},
    }[kind]


class BuiltInStyles(GameTest):
    def look_round(self, path, text):
        """Enter a map at its centre, from where the keeper sees all of it, walls or no walls."""
        centre = tuple(int(side) // 2 for side in SIZE.search(text).groups())
        self.server.write_map(path, text)
        self.keeper.reset(path)
        self.keeper.send(self.keeper, Place(path, centre))
        self.assertEqual(self.keeper.map_path(), path)
        self.keeper.wait(2)
        for offset in DIRECTIONS:
            self.keeper.look_at(offset)
        self.keeper.go_home()
        self.keeper.reset(path)
        self.assertEqual(self.server.complaints(), [], path)

    def wanted_from(self, style):
        """The (archetype, name) of each entry; the name is empty unless the style sets one."""
        wanted = {(entry["archetype"], entry.get("name", "")) for entry in style["entries"]}
        if style["kind"] != "wall":
            return wanted
        pieces = {f"{arch.split('_')[0]}_{piece}" for arch, _ in wanted for piece in PIECES}
        return {(piece, "") for piece in pieces if piece in self.server.archetypes}

    def show_every_entry(self, kind, styles, header=()):
        """Bake with one seed after another, and enter each level that holds something new.

        Returns the text of the levels entered.
        """
        missing = {style["name"]: self.wanted_from(style) for style in styles}
        self.assertTrue(missing and all(missing.values()))
        entered = []
        for seed in range(MOST_SEEDS):
            names = {f"c{number}": name for number, name in enumerate(missing)}
            manifest = ["pack gallery", f"random_seed {seed}", *header]
            for chain, name in names.items():
                settings = {**BARE, **settings_for(kind, name)}
                manifest += [f"[chain {chain}]", *(f"{k} {v}" for k, v in settings.items())]
            for path, text in self.bake(manifest).maps().items():
                unseen = missing[names[path.split("/")[2]]]
                if news := unseen & set(OBJECT_NAMES.findall(text)):
                    self.look_round(path, text)
                    entered.append(text)
                    unseen -= news
            missing = {name: unseen for name, unseen in missing.items() if unseen}
            if not missing:
                return entered
        self.fail(f"no level ever used these: {missing}")

    def built_in(self, kind, *flags):
        return run_program(self.world.program, "styles", kind, *flags)["styles"]

    def check_kind(self, kind):
        return self.show_every_entry(kind, self.built_in(kind))

    def check_as_a_teams(self, file, kind, name):
        """Use a built-in file under a name of another kind, or one that no key can ask for."""
        self.write(f"styles/{kind}styles/{name}.style", file.read_text())
        listed = self.built_in(kind, "--styles", self.folder / "styles")
        own = [style for style in listed if style["from"] == "team"]
        self.show_every_entry(kind, own, ["styles styles"])

    def test_floors(self):
        self.check_kind("floor")

    def test_walls_and_all_their_pieces(self):
        used = {arch for text in self.check_kind("wall") for arch, _ in OBJECT_NAMES.findall(text)}
        things = (self.server.archetypes[arch] for arch in used - {"map"})
        faces = {thing.text("face") for thing in things if thing.text("move_block")}
        self.assertGreater(len(faces), len(PIECES))
        self.assertEqual(faces - self.keeper.faces_seen, set())

    def test_doors(self):
        self.check_kind("door")

    def test_exits(self):
        self.check_kind("exit")

    def test_monsters_of_every_grade(self):
        self.check_kind("monster")

    def test_decor(self):
        self.show_every_entry("decor", self.built_in("decor"), ["generator 2"])

    def test_chests(self):
        self.check_kind("chest")

    def test_treasure_of_every_grade(self):
        self.check_kind("treasure")

    def test_traps(self):
        for file in sorted((STYLES / "trapstyles").iterdir()):
            self.check_as_a_teams(file, "trap", "traps")

    def test_fountains(self):
        """As decor, since a level has room for one fountain and there are many."""
        self.check_as_a_teams(STYLES / "misc/fountains.style", "decor", "fountains")

    def test_obscure_exits(self):
        styles = [style for style in self.built_in("misc") if style["name"] == "obscure_exits"]
        self.show_every_entry("misc", styles)

    def test_special_rooms(self):
        manifest = [f"xsize {VIEW}", f"ysize {VIEW}", "monsterstyle none"]
        names = [style["name"] for style in self.built_in("room")]
        for name in names:
            manifest += [f"[chain {name}]", f"room {name}"]
        maps = self.bake(manifest).maps()
        self.assertEqual(len(maps), len(names))
        for path, text in maps.items():
            self.look_round(path, text)

    def test_an_unknown_archetype_is_noticed(self):
        with self.assertRaisesRegex(AssertionError, "Discarding"):
            self.look_round("/faulty", room("faulty", extra="arch no_such_thing\nend\n"))
