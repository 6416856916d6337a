"""A chain of superblock levels, replayed in the real server like those of the flat layouts."""

import test_replay
from harness.case import GameTest


class Superblock(test_replay.ReplayOfProof, GameTest):
    layout = "superblock"

    def deploy(self, lines):
        unsized = [line for line in lines if not line.startswith(("xsize", "ysize"))]
        return super().deploy([*unsized, "blocks 6", "ramps 100"])

    # How a replay fails has nothing to do with the layout, and the flat ones show it.
    test_without_an_outer_key_it_fails_at_that_lock = None
