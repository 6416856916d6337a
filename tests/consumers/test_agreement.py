"""One seed is one dungeon, in every format."""

import unittest
from collections import Counter

from packs import FORMATS, every_pack
from readers import READERS


class Agreement(unittest.TestCase):
    def test_walls_exits_and_locks_agree_across_formats(self):
        seen = Counter()
        for pack in every_pack():
            truth, *others = (READERS[name](pack) for name in FORMATS)
            for name, levels in zip(FORMATS[1:], others):
                with self.subTest(pack=pack.folder.name, format=name):
                    self.assertEqual(set(levels), set(truth))
                    for path, facts in levels.items():
                        if pack.generator > 1:  # where a shop's mats are exits too
                            for said in (facts, truth[path]):
                                said.exits = [way for way in said.exits if way[2] != path]
                        self.compare(facts, truth[path], path)
            for facts in truth.values():
                seen.update(wall=len(facts.walls), exit=len(facts.exits))
                seen.update(role for role, *_ in facts.locks)
        for kind in ("wall", "exit", "door", "chest", "key"):
            self.assertGreater(seen[kind], 10, f"too few of kind {kind} to prove much")

    def compare(self, facts, truth, path):
        self.assertEqual(facts.size, truth.size, path)
        self.assertEqual(facts.walls, truth.walls, path)
        self.assertCountEqual(facts.exits, truth.exits, path)
        self.assertCountEqual(facts.locks, truth.locks, path)
