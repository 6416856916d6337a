"""Every exit is taken down and back, and arrives on the exact square."""

from harness.case import REPOSITORY, GameTest, room
from harness.mapfile import EXIT, Place
from harness.replay import Leg, fires_on_step

GUIDE = REPOSITORY / "manifests/guide.params"
STOCK_ORIGIN = "/scorn/temples/valriel3"
STOCK_FINAL = "/quests/peterm/quests/goblin_chief"
SMALL_CHAIN = ["dungeon_depth 2", "xsize 12", "ysize 11", "layoutstyle rogue", "monsterstyle none"]


class Walk(GameTest):
    def walk(self, levels, origin=None, final=None):
        """Walk from the origin, or the first entry, to the end and back."""
        before = [Leg(origin.path, [origin.square])] if origin else []
        after = [Leg(final.path, [final.square])] if final else []
        down = [*before, *(level.way_on() for level in levels), *after]
        back = [*after, *(level.way_back() for level in reversed(levels)), *before]
        self.replay.reset(leg.path for leg in down)
        self.keeper.send(self.player, Place(down[0].path, down[0].squares[0]))
        self.replay.follow(down)
        self.replay.follow(back)

    def walk_guide(self, with_game):
        levels = self.deploy(GUIDE, with_game)
        self.assertEqual(len(levels), 3)
        self.walk(levels)

    def test_guide_with_built_in_styles(self):
        self.walk_guide(with_game=False)

    def test_guide_with_the_games_styles(self):
        self.walk_guide(with_game=True)

    def walk_between(self, origin, final_path, settings, with_game):
        x, y = origin.square
        ends = [f"origin_map {origin.path}", f"origin_x {x}", f"origin_y {y}"]
        levels = self.deploy([*settings, *ends, f"final_map {final_path}", *SMALL_CHAIN], with_game)
        final = levels[-1].destination("on")
        self.assertEqual(final.path, final_path)
        self.walk(levels, origin, final)
        return levels

    def walk_between_own_maps(self, settings, with_game):
        self.write("maps/town/gate", room("gate", extra="arch stair_down\nx 3\ny 1\nend\n"))
        self.write("maps/town/lair", room("lair", entry=(1, 3)))
        origin = Place("/town/gate", (3, 1))
        levels = self.walk_between(origin, "/town/lair", ["maps maps", *settings], with_game)
        self.assertEqual(levels[-1].destination("on").square, (1, 3))
        return [way for level in levels for way in self.server.read_map(level.path).of_type(EXIT)]

    def test_between_stock_maps(self):
        ways = self.server.read_map(STOCK_ORIGIN).of_type(EXIT)
        square = next(way.square for way in ways if way.text("slaying") == "/!")
        self.walk_between(Place(STOCK_ORIGIN, square), STOCK_FINAL, [], with_game=True)

    def test_between_a_teams_maps(self):
        ways = self.walk_between_own_maps(["exitstyle ladder"], with_game=False)
        self.assertEqual([fires_on_step(way) for way in ways], [False] * 4)

    def enter_and_return(self, entrance, stand):
        """The entrance's head is on 3,1. Returns the square to which the way back leads."""
        self.write("maps/town/gate", room("gate", extra=entrance))
        ends = ["origin_map /town/gate", "origin_x 3", "origin_y 1", "exitstyle ladder"]
        first, _ = self.deploy(["maps maps", *ends, *SMALL_CHAIN], with_game=True)
        landing = first.destination("back")
        self.replay.reset([landing.path, first.path])
        self.keeper.send(self.player, Place(landing.path, stand))
        self.player.command("apply")
        self.assertEqual(self.player.map_path(), first.path)
        self.replay.follow([Leg(first.path, [first.entry]), Leg(landing.path, [landing.square])])
        return landing.square

    def test_an_entrance_of_several_squares_that_holds_something(self):
        keep = "arch keep\nslaying /!\nx 3\ny 1\narch sword\nend\nend\n"
        self.assertEqual(self.enter_and_return(keep, stand=(4, 2)), (3, 1))

    def test_an_entrance_on_a_blocked_square(self):
        walled_keep = "arch keep\nslaying /!\nx 3\ny 1\nend\narch wall_0\nx 3\ny 1\nend\n"
        x, y = self.enter_and_return(walled_keep, stand=(4, 2))
        self.assertEqual(max(abs(x - 3), abs(y - 1)), 1)

    def test_stock_teleporters(self):
        ways = self.walk_between_own_maps(["exitstyle teleporter"], with_game=True)
        self.assertEqual([way.arch for way in ways], ["teleporter"] * 4)

    def walk_on(self, style, with_game):
        ways = self.walk_between_own_maps([f"exitstyle {style}"], with_game)
        self.assertEqual([fires_on_step(way) for way in ways], [True] * 4)

    def test_stock_fog_that_fires_when_stepped_on(self):
        self.walk_on("fog", with_game=True)

    def test_stock_whirlwinds_that_fire_when_stepped_on(self):
        self.walk_on("whirlwind", with_game=True)

    def test_built_in_whirls_that_fire_when_stepped_on(self):
        self.walk_on("whirl", with_game=False)

    def test_a_teleporter_as_the_final_exit(self):
        ways = self.walk_between_own_maps(["final_exit_archetype teleporter"], with_game=True)
        (last,) = (way for way in ways if way.text("slaying") == "/town/lair")
        self.assertEqual(last.arch, "teleporter")

    def test_into_a_side_dungeon_and_out(self):
        settings = ["xsize 20", "ysize 20", "layoutstyle maze", "side_dungeons 100"]
        level, side = self.deploy(settings)
        (way_in,) = self.server.read_map(level.path).of_type(EXIT)
        self.walk([side], origin=Place(level.path, way_in.square))

    def test_an_exit_that_misses_its_square_is_noticed(self):
        first, second = self.deploy([*SMALL_CHAIN, "exitstyle ladder"])
        self.replay.reset([first.path, second.path])
        self.keeper.send(self.player, Place(first.path, first.entry))
        with self.assertRaisesRegex(AssertionError, f"the player is on {second.path}"):
            self.replay.follow([first.way_on(), Leg(second.path, second.way_on().squares[1:])])

    def test_through_a_branch_and_out_on_a_deeper_level(self):
        plain = ["generator 2", *SMALL_CHAIN[1:], "treasurestyle none", "decorstyle none"]
        mine = ["[chain mine]", "branch_from keep:1", "rejoin keep:3"]
        first, _, third, branch = self.deploy([*plain, "[chain keep]", "dungeon_depth 3", *mine])
        fork = branch.destination("back").square
        out = Leg(third.path, third.walk_to(branch.destination("on").square)[::-1])
        there = [Leg(first.path, first.walk_to(fork)), branch.way_on(), out]
        back = [Leg(leg.path, leg.squares[::-1]) for leg in reversed(there)]
        self.replay.reset(leg.path for leg in there)
        self.keeper.send(self.player, Place(first.path, first.entry))
        self.replay.follow(there)
        self.replay.follow(back)
