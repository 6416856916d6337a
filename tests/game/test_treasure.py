"""Chests, traps, locks and hidden doors work for a player with no special powers."""

from collections import Counter

from harness.case import GameTest
from harness.client import DIRECTIONS
from harness.mapfile import CHEST, CONTAINER, DOOR, KEY, LOCKED_DOOR, TRAP, Place
from harness.replay import CASCADE_TICKS, MOST_BLOWS

# Each test picks, from these, the first level that has what it is about.
LEVELS = ["count 12", "layoutstyle onion", "xsize 18", "ysize 18", "symmetry 1", "exitstyle ladder"]
NOT_STOOD_ON = "#hHL"  # as `show` draws them


def amounts(things):
    total = Counter()
    for thing in things:
        total[thing.arch] += max(1, thing.number("nrof"))
    return total


class TreasureTest(GameTest):
    def enter_level(self, settings, suits=bool, with_game=False):
        for level in self.deploy([*LEVELS, *settings], with_game):
            self.level, self.map = level, self.server.read_map(level.path)
            if suits(self.map):
                self.replay.reset([level.path])
                return
        self.fail("no level has what the test needs")

    def square(self):
        return self.keeper.locate(self.player).square

    def stand_on(self, square):
        place = Place(self.level.path, square)
        if self.keeper.locate(self.player) != place:
            self.keeper.send(self.player, place)
        self.assertEqual(self.keeper.locate(self.player), place)

    def stand_beside(self, square):
        """Returns the step that leads onto the square."""
        for dx, dy in DIRECTIONS:
            x, y = square[0] - dx, square[1] - dy
            if self.level.rows[y][x] not in NOT_STOOD_ON:
                self.stand_on((x, y))
                return dx, dy
        self.fail(f"{square} is walled in")

    def steps_needed(self, square, most):
        """Push towards the square until the player is on it; None if that takes too many."""
        step = self.stand_beside(square)
        for count in range(1, most + 1):
            self.player.step(step)
            if self.square() == square:
                return count
        return None

    def underfoot(self, kind):
        (item,) = self.keeper.identify(self.player.items(), kind)
        return item

    def fetch(self, holder):
        self.stand_on(holder.square)
        self.player.pick_up(self.underfoot(KEY))


def has_sure_loot(level):
    """A rune may burn the loot, and a few rolls may come to nothing, as the server's dice fall."""
    (chest,) = level.of_type(CONTAINER)[0].inventory
    return chest.find(TRAP) and len(chest.inventory) + chest.number("hp") >= 20


class Chests(TreasureTest):
    def open_keyed_chest(self, settings, with_game):
        """Returns the inner chest as the map file has it, and the loot that fell out."""
        options = ["treasureoptions concentrated keyed trapped rich", "difficulty 20"]
        bare = ["monsterstyle none", "decorstyle none"]
        self.enter_level([*settings, *options, *bare], has_sure_loot, with_game)
        in_file = self.map.of_type(CONTAINER)[0]
        player = self.player

        self.stand_on(in_file.square)
        before = player.items()
        strongbox = self.underfoot(CONTAINER)
        self.assertIn("You don't have the key", " ".join(player.apply(strongbox)))
        player.pick_up(strongbox)
        self.assertEqual(player.items(strongbox.tag), [])
        self.assertEqual(player.items(), before)

        ((key, _),) = self.map.keys(in_file.code)
        self.fetch(key)
        self.stand_on(in_file.square)
        player.apply(strongbox)
        (chest,) = player.items(strongbox.tag)
        (trap,) = in_file.find(TRAP)
        self.assertIn(trap.text("msg"), "\n".join(player.apply(chest)))
        self.assertEqual(player.items(strongbox.tag), [])
        player.apply(strongbox)
        fallen = [item for item in player.items() if item not in before]
        loot = self.keeper.identify(fallen).values()
        return in_file.find(CHEST)[0], [thing for thing in loot if not thing.number("no_pick")]

    def test_a_keyed_and_trapped_chest_yields_exactly_its_fixed_hoard(self):
        chest, loot = self.open_keyed_chest(["treasurestyle hoard"], with_game=False)
        self.assertTrue(loot)
        self.assertEqual(amounts(loot), amounts(t for t in chest.inventory if t.type != TRAP))

    def test_a_keyed_and_trapped_chest_yields_what_the_games_list_rolls(self):
        chest, loot = self.open_keyed_chest(["treasurestyle chest"], with_game=True)
        self.assertEqual([thing.type for thing in chest.inventory], [TRAP])
        self.assertTrue(loot)

    def test_a_keyed_and_trapped_chest_yields_the_games_gold_and_gems(self):
        _, loot = self.open_keyed_chest(["treasurestyle gold_and_gems"], with_game=True)
        self.assertTrue(any(thing.number("value") for thing in loot))
        self.assertEqual([thing.arch for thing in loot if thing.number("auto_apply")], [])


class Doors(TreasureTest):
    def test_a_wall_stops_the_player(self):
        self.enter_level(["monsterstyle none", "treasureoptions concentrated"])
        self.assertIsNone(self.steps_needed((0, 1), most=20))

    def test_a_locked_door_stops_the_player_and_uses_up_the_key(self):
        self.enter_level(["monsterstyle none", "treasureoptions concentrated doored"])
        door = self.map.of_type(LOCKED_DOOR)[0]
        self.assertIsNone(self.steps_needed(door.square, most=20))
        self.fetch(self.map.keys(door.code)[0][0])
        self.assertEqual(len(self.replay.keys_held()), 1)
        self.assertEqual(self.steps_needed(door.square, most=20), 2)
        self.assertEqual(self.replay.keys_held(), [])

    def test_the_key_of_a_chest_does_not_fit_a_door(self):
        self.enter_level(["monsterstyle none", "treasureoptions concentrated doored keyed"])
        self.fetch(self.map.keys(self.map.of_type(CONTAINER)[0].code)[0][0])
        self.assertIsNone(self.steps_needed(self.map.of_type(LOCKED_DOOR)[0].square, most=20))
        self.assertEqual(len(self.replay.keys_held()), 1)

    def test_a_doorway_of_several_squares_opens_as_one(self):
        settings = ["monsterstyle none", "treasureoptions concentrated doored", "expand2x yes"]
        self.enter_level(settings, lambda level: len(level.of_type(LOCKED_DOOR)) > 1)
        first, *others = self.map.of_type(LOCKED_DOOR)
        self.assertEqual({door.code for door in others}, {first.code})
        self.fetch(self.map.keys(first.code)[0][0])
        self.assertEqual(self.steps_needed(first.square, most=20), 2)
        self.assertEqual(self.replay.keys_held(), [])
        self.player.wait(CASCADE_TICKS * len(others))
        for door in others:
            self.assertEqual(self.steps_needed(door.square, most=20), 1)

    def test_a_hidden_door_looks_like_the_wall_blocks_and_then_gives_way(self):
        self.enter_level(["monsterstyle none", "wallstyle earthen", "treasureoptions 3"])
        door = next(door for door in self.map.of_type(DOOR) if door.number("hidden_door"))
        (wall,) = (thing for thing in self.map.at((0, 0)) if not thing.number("is_floor"))
        sight = " ".join(self.player.look_at(self.stand_beside(door.square)))
        self.assertIn(wall.name, sight)
        self.assertNotIn("door", sight)
        self.assertIn(self.steps_needed(door.square, MOST_BLOWS), range(3, MOST_BLOWS))


class Carriers(TreasureTest):
    def test_a_key_drops_when_its_monster_is_killed(self):
        self.enter_level(["monsterstyle orc", "treasureoptions concentrated keyed"])
        ((monster, key),) = self.map.keys(self.map.of_type(CONTAINER)[0].code)
        self.assertTrue(monster.number("monster"))
        self.keeper.load_afresh(
            self.level.path, stuns=lambda t: t.number("monster") and t.square == monster.square
        )
        self.assertIn(self.steps_needed(monster.square, MOST_BLOWS), range(2, MOST_BLOWS))
        self.assertEqual(self.keeper.inspect(self.underfoot(KEY)).code, key.code)
