"""A landscape has the same heights in every format."""

import unittest

from PIL import Image

from databases import SQLite
from glb import Glb, covered_squares
from packs import PROJECT, bake
from readers import load_tmj, properties_of

MARGIN = 72  # metres


def squares(x, y, width, height):
    return [(x + i, y + j) for i in range(width) for j in range(height)]


def relief_in_tiled(tiled):
    layer, = (layer for layer in tiled["layers"] if layer["name"] == "relief")
    return {
        square: (patch["type"], properties_of(patch)["height_cm"])
        for patch in layer["objects"]
        for square in squares(*(patch[key] // 32 for key in ("x", "y", "width", "height")))
    }


class Heights(unittest.TestCase):
    def test_tiled_sql_the_mesh_and_the_heightmap_agree(self):
        pack, database = bake(PROJECT / "manifests/pass.manifest"), SQLite()
        database.load(pack.script)
        for level in pack.levels:
            relief, glb = relief_in_tiled(load_tmj(pack.tiled(level, "tmj"))), Glb(pack.glb(level))
            self.assertEqual(len(relief), 39 * 27)
            rows = database.rows("SELECT kind, height_cm, x, y, width, height FROM relief "
                                 f"WHERE level = '{level['path']}'")
            self.assertEqual(relief, {square: (kind, int(height)) for kind, height, *box in rows
                                      for square in squares(*map(int, box))})
            floors = {square: face.corners[0][1] for face in glb.faces() if face.kind == "floor"
                      for square in covered_squares(face)}
            self.assertGreater(len(set(floors.values())), 2)
            with Image.open(pack.glb(level).with_name(glb.root["extras"]["heightmap"])) as image:
                self.assertEqual(image.size, (39 * 3 + 2 * MARGIN, 27 * 3 + 2 * MARGIN))
                for (x, y), (kind, height) in relief.items():
                    if (x, y) in floors:
                        self.assertEqual((kind, height), ("terrace", floors[x, y] * 100))
                    if (x, y) in floors or kind == "steps":
                        grey = image.getpixel((MARGIN + 3 * x + 1, MARGIN + 3 * y + 1))
                        self.assertEqual(grey / 256 - 32, height / 100)
