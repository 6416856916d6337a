"""The prover's verdict on an object in a corridor agrees with what a player meets there."""

import json
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

from harness.case import GameTest
from harness.keeper import HOME
from harness.mapfile import EXIT, KEY, Place

PROVEN, IN_DOUBT, REFUSED = "proven", "in doubt", "refused"
LENGTH, MIDDLE = 9, 4
PATIENCE = 8  # times the corridor's length, in steps
# Two archetypes of one type are both tried if they differ in which of these they have.
BEHAVIOUR = "move_block move_on move_off speed alive monster generator is_floor invisible".split()
# The proof takes a fight for won, so it is made short.
FEEBLE = "hp 0; ac 20; speed 0; resist_physical 0; unaggressive 0; randomitems none"
MANIFEST = "dungeon_depth 2\nmonsterstyle none\n[level 1]\nfile corridor.map\n"
LOCK = f"arch locked_door2; slaying k; x {MIDDLE}; end; arch key2; slaying k; x 6; end"


def in_the_middle(archetype, fields=""):
    return f"arch {archetype}; x {MIDDLE}; {fields}; end"


def key_before_lock(fields="", on_top=""):
    return f"{LOCK}; arch key2; slaying k; {fields}; end; {on_top}"


def corridor(objects):
    """One row, from the entry on the left to stairs on the right, with these lines on top."""
    floor = "".join(f"arch flagstone; x {x}; end; " for x in range(LENGTH))
    stairs = f"arch stair_down; x {LENGTH - 1}; end"
    text = f"arch map; name corridor; width {LENGTH}; height 1; end; {floor}{stairs}; {objects}"
    return "".join(f"{line.strip()}\n" for line in text.split(";") if line.strip())


def samples(archetypes):
    """An archetype of each type and behaviour. Those of several squares would not fit."""
    chosen = {}
    for archetype, following in pairwise(archetypes.values()):
        if archetype.square == following.square == (0, 0):
            behaviour = tuple(archetype.text(key) not in ("", "0") for key in BEHAVIOUR)
            chosen[archetype.type, behaviour] = archetype
    return chosen.values()


def trial_of(archetype):
    fields = FEEBLE if archetype.number("alive") else ""
    # An exit that led nowhere would be taken for the way on.
    destination = f"slaying {HOME}" if archetype.type == EXIT else ""
    return in_the_middle(archetype.arch, f"{fields}; {destination}")


class Corridors(GameTest):
    def setUp(self):
        super().setUp()
        self.corridors = 0

    def verdict(self, objects):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        self.write(folder / "corridor.map", corridor(objects))
        manifest = self.write(folder / "c.manifest", MANIFEST)
        command = [self.world.program, "map", manifest, folder / "baked", "--json"]
        done = subprocess.run([*command, "--game", self.game], capture_output=True, text=True)
        if done.returncode:
            self.assertIn("corridor.map:", done.stderr)
            return REFUSED
        return IN_DOUBT if json.loads(done.stdout)["in_doubt"] else PROVEN

    def walk_east(self, path):
        for _ in range(PATIENCE):
            self.player.commands(["east"] * LENGTH)
            if self.keeper.locate(self.player) == Place(path, (LENGTH - 1, 0)):
                self.player.command("apply")
                return self.player.map_path() == HOME
        return False

    def gets_through(self, objects):
        """Whether a player who takes any key at the entry can leave by the stairs."""
        self.corridors += 1
        path = f"/{self.id()}/{self.corridors}"
        stairs = f"arch stair_down\nslaying {HOME}\n"
        self.server.write_map(path, corridor(objects).replace("arch stair_down\n", stairs, 1))
        self.keeper.feed(self.player)
        self.keeper.send(self.player, Place(path, (0, 0)))
        if LOCK in objects:
            for key in self.keeper.identify(self.player.items(), KEY):
                self.player.pick_up(key)
        is_through = self.walk_east(path)
        if not is_through:
            self.keeper.send(self.player, Place(HOME, (-1, -1)))
        self.keeper.reset(path)  # or what is on it would go on acting
        return is_through

    def test_a_player_gets_past_every_type_that_is_proven(self):
        archetypes = samples(self.server.archetypes)
        trials = [trial_of(archetype) for archetype in archetypes]
        passed = set()
        with ThreadPoolExecutor(1) as prover:
            verdicts = prover.map(self.verdict, trials)
            for archetype, objects, verdict in zip(archetypes, trials, verdicts):
                if verdict == PROVEN:
                    self.assertTrue(self.gets_through(objects), archetype.arch)
                    passed.add(archetype.type)
        self.server.complaints()  # of objects that were never meant to lie about, such as spells
        self.assertGreater(len(passed), 80)

    def test_what_stops_a_player_is_refused(self):
        for objects in (
            in_the_middle("sign", "Move_Block ALL"),
            in_the_middle("wall_0", "no_pass 0"),
            in_the_middle("pit_open", "hp 0"),
            in_the_middle("mover_7", "level 1; attacktype 1"),
            in_the_middle("door_1", "alive 0; hp 0"),
            f"arch cobblestones; x {LENGTH - 1}; end",
            key_before_lock("weight 20000000"),
            key_before_lock("weight 0"),
            key_before_lock("invisible 1"),
            key_before_lock("no_drop 1"),
            key_before_lock("arch boulder; weight 20000000; end"),
            key_before_lock(on_top="arch cobblestones; end"),
        ):
            self.assertEqual(self.verdict(objects), REFUSED, objects)
            self.assertFalse(self.gets_through(objects), objects)

    def test_what_changes_or_cannot_be_fought_is_in_doubt(self):
        for objects in (
            in_the_middle("sign", "changing 1; speed 1; other_arch dwall_0"),
            in_the_middle("sign", "generator 1; speed 1; other_arch dwall_0"),
            in_the_middle("sign", "alive 1; hp -1"),
            key_before_lock("changing 1; speed 1; other_arch sign"),
        ):
            self.assertEqual(self.verdict(objects), IN_DOUBT, objects)
            self.assertFalse(self.gets_through(objects), objects)

    def test_what_only_looks_like_an_obstacle_is_proven(self):
        for objects in (
            in_the_middle("sign", "no_pass 1"),
            in_the_middle("wall_0", "MOVE_BLOCK 0"),
            in_the_middle("stair_up", f"slaying {HOME}; walk_on 1"),
            in_the_middle("pit_closed"),
            in_the_middle("mover_7", "speed 1; attacktype 1"),
            key_before_lock("weight 100000"),
        ):
            self.assertEqual(self.verdict(objects), PROVEN, objects)
            self.assertTrue(self.gets_through(objects), objects)

    def test_what_may_stop_a_player_and_does_not_is_in_doubt(self):
        for objects in (
            in_the_middle("pit_open", f"hp {LENGTH - 1}"),
            in_the_middle("mover_3", "level 1; attacktype 1"),
            in_the_middle("trapdoor_1", "weight 100000000"),
            key_before_lock("weight 200000"),
        ):
            self.assertEqual(self.verdict(objects), IN_DOUBT, objects)
            self.assertTrue(self.gets_through(objects), objects)
