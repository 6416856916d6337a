"""Landscape levels in the real server: the proof's routes climb the steps, and cliffs stop one."""

import test_replay
from harness.case import GameTest
from harness.mapfile import Place

STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Landscape(test_replay.ReplayOfProof, GameTest):
    layout = "wallcrawler"

    def deploy(self, lines):
        unsized = [line for line in lines if not line.startswith(("xsize", "ysize"))]
        return super().deploy([
            "generator 2", *unsized, "xsize 27", "ysize 17", "landscape yes", "terraces 4",
            "symmetry 1", "threat 20",
        ])

    def test_the_route_climbs_steps_and_no_cliff_lets_a_player_on(self):
        level = self.maps[self.levels[0].path]
        route = self.levels[0].tour().squares
        self.assertIn("steps", [thing.text("name") for at in route for thing in level.at(at)])
        heights = {thing.number("elevation") for at in route for thing in level.at(at)}
        self.assertLessEqual({0, 100, 200}, heights)
        tries = {
            (Place(self.levels[0].path, (x, y)), (dx, dy))
            for x, y in route[2:-2] for dx, dy in STEPS
            if len(level.at((x, y))) == 1
            and "cliff" in [thing.text("name") for thing in level.at((x + dx, y + dy))]
        }
        self.assertTrue(tries)
        self.replay.reset(self.maps)
        for place, step in tries:
            self.keeper.send(self.player, place)
            self.player.step(step)
            self.assertEqual(self.keeper.locate(self.player), place)

    # How a replay fails has nothing to do with the landscape, and the flat levels show it.
    test_without_an_outer_key_it_fails_at_that_lock = None
