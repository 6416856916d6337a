"""The prover's routes, replayed square by square on each layout."""

from harness.case import GameTest, room
from harness.mapfile import CONTAINER, LOCKED_DOOR, RUNE, TRAP, Place
from harness.replay import Leg, Stuck

ORIGIN = Place("/town/gate", (3, 1))
CHAIN = [
    "maps maps",
    f"origin_map {ORIGIN.path}",
    f"origin_x {ORIGIN.square[0]}",
    f"origin_y {ORIGIN.square[1]}",
    "final_map /town/lair",
    "dungeon_depth 2",
    "xsize 17",
    "ysize 15",
    "treasureoptions 31",
    "monsterstyle orc",  # one square each: a larger monster drops its key on any of its squares
]


class ReplayOfProof:
    """The tests that every layout gets."""

    layout = None

    def setUp(self):
        super().setUp()
        self.write("maps/town/gate", room("gate", extra="arch stair_down\nx 3\ny 1\nend\n"))
        self.write("maps/town/lair", room("lair"))
        self.levels = self.deploy([*CHAIN, f"layoutstyle {self.layout}"])
        self.maps = {level.path: self.server.read_map(level.path) for level in self.levels}
        final = self.levels[-1].destination("on")
        gate, lair = Leg(ORIGIN.path, [ORIGIN.square]), Leg(final.path, [final.square])
        self.down = [gate, *(level.tour() for level in self.levels), lair]
        self.back = [lair, *(level.way_back() for level in reversed(self.levels)), gate]

    def go_down(self):
        self.replay.reset(leg.path for leg in self.down)
        self.keeper.send(self.player, ORIGIN)
        self.replay.follow(self.down)

    def come_back(self):
        """Every door is locked again and the spare keys are gone, so the inner keys matter."""
        self.replay.drop_keys()
        self.replay.doors_opened.clear()
        self.replay.reset(self.maps)
        self.replay.follow(self.back)

    def in_maps(self, *types):
        """The objects of these types on all levels, by place."""
        return {
            Place(path, thing.square): thing
            for path, level in self.maps.items()
            for thing in level.of_type(*types)
        }

    def locks_on(self, legs):
        """The place where the legs first meet each lock, by its code, in order."""
        doors, met = self.in_maps(LOCKED_DOOR), {}
        for place in (Place(leg.path, square) for leg in legs for square in leg.squares):
            if place in doors:
                met.setdefault(doors[place].code, place)
        return met

    def take_out_key(self, legs):
        """Remove the key that opens the first lock on the legs, and return where that lock is."""
        code, lock = next(iter(self.locks_on(legs).items()))
        level = self.maps[lock.path]
        squares = next(leg.squares for leg in legs if leg.path == lock.path)
        near_side = squares[: squares.index(lock.square)]
        (key,) = (key for holder, key in level.keys(code) if holder.square in near_side)
        self.server.write_map(lock.path, level.text_without(key))
        return lock

    def assert_stuck(self, walk, lock):
        with self.assertRaises(Stuck) as caught:
            walk()
        self.assertEqual(caught.exception.place, lock)
        self.assertIn("It opens with the", " ".join(caught.exception.messages))

    def test_down_by_every_key_lock_and_chest_and_back(self):
        self.assertEqual([level.layout for level in self.levels], [self.layout] * 2)
        self.assertTrue(all("K" in "".join(level.rows) for level in self.levels))
        doors, chests = self.in_maps(LOCKED_DOOR), self.in_maps(CONTAINER)
        self.assertTrue(all(door.number("hidden_door") for door in doors.values()))
        for places in (doors, chests):
            self.assertEqual({place.path for place in places}, set(self.maps))

        self.go_down()
        door_codes = {door.code for door in doors.values()}
        self.assertCountEqual([doors[at].code for at in self.replay.doors_opened], door_codes)
        self.assertCountEqual(
            [key.code for key in self.replay.keys_taken],
            [*door_codes, *door_codes, *(chest.code for chest in chests.values())],
        )
        self.assertCountEqual(self.replay.chests_opened, chests)
        for place, chest in chests.items():
            (trap,) = chest.find(TRAP, RUNE)
            self.assertIn(trap.text("msg"), "\n".join(self.replay.chests_opened[place]))

        self.come_back()
        self.assertEqual(self.replay.doors_opened, list(self.locks_on(self.back).values()))

    def test_without_an_outer_key_it_fails_at_that_lock(self):
        self.assert_stuck(self.go_down, self.take_out_key(self.down))


class ReplayWithLockedWayOn(ReplayOfProof):
    """Where the treasure lies with the exit, the way back starts behind a lock."""

    def test_without_an_inner_key_the_way_back_fails_at_that_lock(self):
        lock = self.take_out_key(self.back)
        self.go_down()
        self.assert_stuck(self.come_back, lock)


class Onion(ReplayWithLockedWayOn, GameTest):
    layout = "onion"


class Spiral(ReplayWithLockedWayOn, GameTest):
    layout = "spiral"


class Maze(ReplayOfProof, GameTest):
    layout = "maze"


class Rogue(ReplayOfProof, GameTest):
    layout = "rogue"


class Snake(ReplayOfProof, GameTest):
    layout = "snake"


class SquareSpiral(ReplayOfProof, GameTest):
    layout = "squarespiral"
