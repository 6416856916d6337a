"""The prover's routes through levels that were baked from flows, replayed in the real server."""

from harness.case import GameTest, room
from harness.mapfile import CHECKER, GATE, LEVER, LOCKED_DOOR, MOVER, Place
from harness.replay import Leg, Stuck

# The way on needs one of everything.
KEEP = """
room start purpose=entrance key=small size=3..4
room cell key=small size=3..4
room shrine item=relic key=small size=3..4
room cellar lever=portcullis size=3..4
room hall size=3..4
room end purpose=exit size=3..4

start -- cell lock=small
start -- shrine lock=small
cell -- hall needs=relic hidden=yes
hall -> cellar needs=relic
cellar -> start
hall -- end gate=portcullis needs=relic lock=small hidden=yes
"""
CHAIN = ["generator 2", "maps maps", "styles styles", "final_map /town/lair", "monsterstyle orc"]


class Flows(GameTest):
    def bake_chain(self, *keys, chain=CHAIN):
        self.write("maps/town/lair", room("lair"))
        self.write("styles/flows/keep.flow", KEEP)
        self.levels = self.deploy([*chain, *keys])
        self.maps = {level.path: self.server.read_map(level.path) for level in self.levels}
        self.assertEqual(self.pack.verify()["proven"], len(self.levels))
        final = self.levels[-1].destination("on")
        self.lair = Leg(final.path, [final.square])

    def go_down(self):
        self.replay.reset([*self.maps, self.lair.path])
        self.keeper.send(self.player, Place(self.levels[0].path, self.levels[0].entry))
        self.replay.follow([*(level.way_on() for level in self.levels), self.lair])

    def come_back_after_a_reset(self):
        self.replay.drop_keys()
        self.replay.reset(self.maps)
        legs = [self.lair]
        for level in reversed(self.levels):
            legs.append(level.way_back())
            if legs[-1].squares[-1] != level.entry:
                legs.append(Leg(level.path, [level.entry]))
        self.replay.follow(legs)

    def types_on_the_way(self):
        return {
            thing.type
            for level in self.levels
            for square in level.way_on().squares
            for thing in self.maps[level.path].at(square)
        }

    def test_a_level_with_nothing_set(self):
        self.bake_chain(chain=CHAIN[:-1])
        self.go_down()

    def test_a_flow_with_one_of_everything(self):
        self.bake_chain("flow keep", "dungeon_depth 1")
        self.assertLess({LOCKED_DOOR, CHECKER, LEVER, GATE, MOVER}, self.types_on_the_way())
        self.go_down()
        self.come_back_after_a_reset()

    def test_without_its_lever_a_wide_gate_holds(self):
        self.bake_chain("flow keep", "dungeon_depth 1", "corridor_width 2")
        self.go_down()
        ((path, level),) = self.maps.items()
        (lever,) = level.of_type(LEVER)
        self.server.write_map(path, level.text_without(lever))
        self._go_home()
        with self.assertRaises(Stuck) as caught:
            self.go_down()
        self.assertIn(GATE, [thing.type for thing in level.at(caught.exception.place.square)])

    def test_a_cyclic_level(self):
        self.bake_chain("layoutstyle cyclic", "room_count 8", "dungeon_depth 1")
        self.assertTrue({LOCKED_DOOR, CHECKER, GATE} & self.types_on_the_way())
        self.go_down()
        self.come_back_after_a_reset()
