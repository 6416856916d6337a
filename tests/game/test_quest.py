"""A seals quest, finished in the real server."""

from harness.case import GameTest, room
from harness.mapfile import EXIT, Place
from harness.replay import Leg, Stuck

CHAIN = [
    "maps maps",
    "final_map /town/lair",
    "dungeon_depth 3",
    "quest seals 2 boss",
    "layoutstyle rogue",
    "xsize 24",
    "ysize 17",
    "treasureoptions sparse",
    "monsterstyle orc",
]


class Seals(GameTest):
    def setUp(self):
        super().setUp()
        self.write("maps/town/lair", room("lair"))
        levels = self.deploy(CHAIN)
        self.paths = [level.path for level in levels]
        self.sides = {level.path: level for level in levels if level.path.endswith("-side")}
        self.levels = [level for level in levels if level.path not in self.sides]
        final = self.levels[-1].destination("on")
        self.lair = Leg(final.path, [final.square])

    def legs_through(self, level, with_side):
        """The tour of a level, with a turn through its side dungeon on the way."""
        tour = level.tour()
        side = self.sides.get(f"{level.path}-side")
        if not side or not with_side:
            return [tour]
        (hole,) = (way for way in level.exits if way["kind"] == "side")
        there = level.walk_to((hole["x"], hole["y"]))
        down_and_up = [*side.tour().squares, *side.way_back().squares[1:]]
        onward = [*reversed(there), *tour.squares[1:]]
        return [Leg(level.path, there), Leg(side.path, down_and_up), Leg(level.path, onward)]

    def go_down(self, with_sides):
        legs = [leg for level in self.levels for leg in self.legs_through(level, with_sides)]
        self.replay.reset([*self.paths, self.lair.path])
        self.keeper.send(self.player, Place(legs[0].path, legs[0].squares[0]))
        self.replay.follow([*legs, self.lair])

    def test_the_keys_open_the_seals_and_nobody_is_shut_in(self):
        self.assertTrue(self.sides)
        self.go_down(with_sides=True)
        self.replay.drop_keys()
        last = self.levels[-1]
        self.replay.reset([last.path])
        ways = self.server.read_map(last.path).of_type(EXIT)
        (way_out,) = (way for way in ways if way.text("one_way"))
        self.assertEqual(last.way_back().squares[-1], way_out.square)
        self.replay.follow([self.lair, last.way_back(), Leg(last.path, [last.entry])])

    def test_without_the_key_from_the_side_dungeon_a_seal_holds(self):
        with self.assertRaises(Stuck) as caught:
            self.go_down(with_sides=False)
        stuck = caught.exception.place
        things = self.server.read_map(stuck.path).at(stuck.square)
        self.assertIn("1", [thing.text("quest_seal") for thing in things])
