"""The stock game's random dungeons, imported and baked, and the loose level of `map`."""

import re

from harness.case import GameTest
from harness.mapfile import EXIT, Place
from harness.pack import run_program

# Now and then, on any map, the server rolls a book about an artifact that its own data lacks.
OWN_FAULT = "artifact_msg: missing archetype"


class ImportedWorld(GameTest):
    def complaints_on_loading(self, path):
        """What the server logs, without the times and numbers that differ from run to run."""
        with self.keeper.clock_stopped():
            self.keeper.reset(path)
            self.keeper.command(f"goto {path}")
            self.assertEqual(self.keeper.map_path(), path)
            self.keeper.go_home()
            self.keeper.reset(path)
        lines = (line for line in self.server.complaints() if OWN_FAULT not in line)
        return {re.sub(r"\d+", "", line) for line in lines}

    def test_every_map_loads_as_well_as_the_stock_ones_do(self):
        manifest = self.folder / "world.manifest"
        run_program(self.world.program, "import", "--game", self.game, "-o", manifest)
        maps = self.bake(manifest, with_game=True).maps()
        self.assertGreater(len(maps), 1252)
        stock = self.game / "maps"
        new = set()
        for path, text in maps.items():
            original = stock / path[1:]
            allowed = self.complaints_on_loading(path) if original.exists() else set()
            self.server.write_map(path, text)
            new |= {(line, path) for line in self.complaints_on_loading(path) - allowed}
            if original.exists():
                self.server.write_map(path, original.read_text("latin-1"))
        self.assertEqual(new, set())


class LooseMap(GameTest):
    def take_exit(self, place):
        self.keeper.send(self.keeper, place)
        for item, fields in self.keeper.identify(self.keeper.items(), EXIT).items():
            if fields.text("slaying") == "/!":
                self.keeper.apply(item)
        return self.keeper.map_path()

    def test_the_server_generates_the_next_level(self):
        settings = "dungeon_depth 2\nlayoutstyle onion\nexitstyle cstair\nmonsterstyle none\n"
        settings += "decorstyle none\n"  # one of the game's own has an archetype that it lacks
        loose = self.folder / "cellar"
        run_program(self.world.program, "map", self.write("p", settings), loose)
        self.server.write_map("/cellar", loose.read_text())
        (way_on,) = self.server.read_map("/cellar").of_type(EXIT)
        self.assertRegex(self.take_exit(Place("/cellar", way_on.square)), "^/random/")
