"""Deep terrain stops a player, bridges carry one, and what lies on grass can be used."""

from harness.case import GameTest
from harness.client import DIRECTIONS
from harness.mapfile import Place

CAVES = ["generator 2", "layoutstyle cave", "xsize 36", "ysize 26", "symmetry 1",
         "monsterstyle none", "decorstyle none", "special_rooms 0", "dungeon_depth 4"]


def squares_of(level, glyphs):
    return [(x, y) for y, row in enumerate(level.rows) for x, glyph in enumerate(row)
            if glyph in glyphs]


def steps_between(level, starts, ends):
    """Each step from a square with one of these glyphs to a square with one of those."""
    return [((x, y), (dx, dy)) for x, y in squares_of(level, starts) for dx, dy in DIRECTIONS
            if level.rows[y + dy][x + dx] in ends]


class Terrain(GameTest):
    def try_step(self, level, start, offset):
        """Returns whether the player moved."""
        self.keeper.send(self.player, Place(level.path, start))
        self.assertEqual(self.keeper.locate(self.player).square, start)
        self.player.step(offset)
        return self.keeper.locate(self.player).square != start

    def check_banks_and_bridges(self, style, with_game):
        levels = self.deploy([*CAVES, f"terrainstyle {style}", "terrain 35"], with_game)
        level = max(levels, key=lambda level: len(squares_of(level, "=")))
        self.replay.reset([level.path])
        for starts, ends, is_passable in [(".:", "~", False), ("=", "~", False),
                                          (".:", "=", True), ("=", ".:", True)]:
            steps = steps_between(level, starts, ends)
            self.assertTrue(steps, f"no step from {starts} to {ends}")
            for start, offset in (steps[0], steps[-1]):
                self.assertEqual(self.try_step(level, start, offset), is_passable, (start, offset))

    def test_water(self):
        self.check_banks_and_bridges("water", with_game=False)

    def test_lava(self):
        self.check_banks_and_bridges("lava", with_game=True)

    def test_chasms(self):
        self.check_banks_and_bridges("chasm", with_game=False)

    def test_a_marsh(self):
        self.check_banks_and_bridges("marsh", with_game=True)

    def tour_over(self, glyph, settings):
        """Takes every key and opens every chest of the level whose tour has most such squares."""
        def count(level):
            return sum(level.rows[y][x] == glyph for x, y in level.tour().squares)

        level = max(self.deploy([*settings, "treasureoptions concentrated keyed"]), key=count)
        self.assertGreater(count(level), 0)
        self.replay.reset([level.path])
        self.keeper.send(self.player, Place(level.path, level.entry))
        self.replay.follow([level.tour()])
        self.assertTrue(self.replay.chests_opened)

    def test_a_tour_over_bridges(self):
        self.tour_over("=", [*CAVES, "terrainstyle water", "terrain 35"])

    def test_keys_are_taken_from_the_grass(self):
        self.tour_over(":", [*CAVES, "terrainstyle grass", "terrain 100"])
