"""Levers, gates, items, shared keys and one-way squares do in the server what the prover takes them
to do. The levels are written by hand, in the forms that docs/proof.md gives."""

from harness.case import GameTest, room
from harness.client import DIRECTIONS
from harness.mapfile import KEY, Place
from harness.replay import GATE_TICKS, PUSH_TICKS, Leg, Stuck

MOVER = "mover_1; level 1; attacktype 1; speed 1; move_on all; move_type all; invisible 0"
OBJECTS = {
    "#": "wall_0",
    ">": "stair_down",
    "o": "stair_up; slaying here; one_way 1",
    "a": "key2; name small key; slaying a",
    "A": "locked_door2; slaying a; on_cycle 1",
    "i": "key2; name relic; slaying i; keeps_key 1",
    "I": "locked_door2; slaying i; type 64; last_sp 1; mechanism 1; on_cycle 1",
    "g": "button_lever; connected 1000001; mechanism 1",
    "G": "igate_closed_2; activate_on_release 0; connected 1000001; mechanism 1",
    **{
        letter: f"{MOVER}; is_animated 0; sp {way}; face director.1{way}1; mechanism 1"
        for letter, way in zip("NESW", (1, 3, 5, 7))
    },
}

LEVEL = """
################
#<.a#.a.#.i#...#
#...A...A..I.g.#
#...#...#..#...#
##G##N#######S##
#...#..........#
##I#############
#o.>############
################
"""


def map_of(picture):
    rows = picture.split()
    entry = next((row.index("<"), y) for y, row in enumerate(rows) if "<" in row)
    text = f"arch map; name trial; width {len(rows[0])}; height {len(rows)}; "
    text += f"enter_x {entry[0]}; enter_y {entry[1]}; end"
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            for thing in filter(None, ("flagstone", OBJECTS.get(letter))):
                text += f"; arch {thing}; x {x}; y {y}; end"
    return "".join(f"{line}\n" for line in text.split("; "))


class Mechanisms(GameTest):
    def enter(self, picture):
        """Bake a level that must be proven, and put the player on its entry."""
        self.write("maps/town/lair", room("lair"))
        self.write("trial.map", map_of(picture))
        chain = ["generator 2", "maps maps", "final_map /town/lair", "dungeon_depth 1"]
        (self.level,) = self.deploy([*chain, "[level 1]", "file trial.map"])
        self.path = self.level.path
        self.assertEqual(self.pack.verify()["proven"], 1)
        self.start_afresh(self.level.entry)

    def start_afresh(self, square):
        self._go_home()
        self.replay.reset([self.path])
        self.keeper.send(self.player, Place(self.path, square))

    def walk(self, *columns):
        """Along the top row."""
        self.replay.follow([Leg(self.path, [(x, 0) for x in columns])])

    def assert_stopped_at(self, column, *columns):
        with self.assertRaises(Stuck) as caught:
            self.walk(*columns, column)
        self.assertEqual(caught.exception.place.square, (column, 0))

    def square(self):
        return self.keeper.locate(self.player).square

    def test_the_solution_and_the_way_back_work_after_each_reset(self):
        self.enter(LEVEL)
        for _ in range(2):
            self.replay.follow([self.level.way_on()])
            self.assertEqual(self.square(), self.level.goal)
            held = self.keeper.identify(self.replay.keys_held(), KEY)
            self.assertEqual([key.code for key in held.values()], ["i"])
            self.start_afresh(self.level.goal)
            self.replay.follow([self.level.way_back(), Leg(self.path, [self.level.entry])])
        self.assertEqual(len(self.replay.levers_pulled), 2)

    def test_a_gate_waits_for_a_lever_and_no_lever_shuts_it_again(self):
        self.enter("gg<Go>")
        self.assert_stopped_at(3, 2)
        for pulls in ([2, 1, 2], [2, 1, 2], [2, 1, 0, 1, 2]):
            self.walk(*pulls)
            self.player.wait(GATE_TICKS)
            self.walk(2, 3, 2)
        self.start_afresh(self.level.entry)
        self.assert_stopped_at(3, 2)

    def test_an_item_opens_each_of_its_doors_only_for_who_holds_it(self):
        self.enter("i<I.Io>")
        self.assert_stopped_at(2, 1)
        self.walk(1, 0, 1, 2, 3, 4, 5, 4, 3)
        self.replay.drop_keys()
        self.assert_stopped_at(4, 3)

    def test_a_shared_key_fits_either_door_and_is_used_up(self):
        for door, other in ((1, 4), (4, 1)):
            self.enter("aA<aAao>")
            self.walk(2, 3, *([2, 1, 2, 3] if door == 1 else [4, 3, 2]))
            self.assert_stopped_at(other, 3 if door == 1 else 2)

    def run_at_the_middle(self, offset):
        """From beside the middle of a 3x3 map, without a pause. Returns where the player ends."""
        self.start_afresh((1 - offset[0], 1 - offset[1]))
        self.player.commands([DIRECTIONS[offset]] * 20)
        self.player.wait(PUSH_TICKS)
        return self.square()

    def test_a_one_way_square_cannot_be_run_or_flown_through_backwards(self):
        pictures = {(0, -1): "o.> #N# .<.", (1, 0): ".#o <E. .#>"}
        pictures.update({(0, 1): ".<. #S# o.>", (-1, 0): "o#. .W< >#."})
        for (x, y), picture in pictures.items():
            self.enter(picture)
            self.assertEqual(self.run_at_the_middle((x, y)), (1 + x, 1 + y))
            self.assertEqual(self.run_at_the_middle((-x, -y)), (1 + x, 1 + y))
        with self.keeper.enchant(self.player, "move_type fly_low", "exp 30"):
            self.assertEqual(self.keeper.inspect(self.player).text("move_type"), "fly_low")
            self.assertEqual(self.run_at_the_middle((1, 0)), (0, 1))
