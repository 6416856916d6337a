"""The starter kit's committed art against its source. `make test-starter` runs this."""

import tempfile
import unittest
import zlib
from pathlib import Path
from xml.etree import ElementTree

from draw_starter_art import IMAGES, Art, ArtError, draw_all, read_art
from starter_walls import SHAPES, STRAIGHT_FRONTS


def pixels(png):
    """The header and the pixels, since the compressed bytes depend on the version of zlib."""
    header, _, rest = png.partition(b"IDAT")
    return header[:-4], zlib.decompressobj().decompress(rest)


def shape_of(tile):
    return sum(1 << bit for bit, terrain in enumerate(tile.get("wangid").split(","))
               if terrain == "1")


class StarterArt(unittest.TestCase):
    def test_the_images_are_those_of_the_text_pictures(self):
        drawn = draw_all()
        self.assertEqual(sorted(drawn), sorted(file.name for file in IMAGES.iterdir()))
        stale = [name for name, png in drawn.items()
                 if pixels(png) != pixels((IMAGES / name).read_bytes())]
        self.assertEqual(stale, [], "run tools/draw_starter_art.py")

    def test_each_wall_tile_is_marked_with_the_shape_that_it_shows(self):
        self.assertEqual(len(SHAPES), 47)
        variants = [shape for shape in STRAIGHT_FRONTS for _ in range(4)]
        for biome in ("ruins", "crypt", "forge"):
            tiles = ElementTree.parse(IMAGES.parent / f"{biome}.tsx").iter("wangtile")
            self.assertEqual({int(tile.get("tileid")): shape_of(tile) for tile in tiles},
                             dict([*enumerate(SHAPES), *enumerate(variants, 48)]), biome)

    def test_each_terrain_tile_is_marked_with_the_shape_that_it_shows(self):
        for terrain in ("water", "lava", "chasm", "grass"):
            tiles = ElementTree.parse(IMAGES.parent / f"{terrain}.tsx").iter("wangtile")
            self.assertEqual({int(tile.get("tileid")): shape_of(tile) for tile in tiles},
                             dict(enumerate([*SHAPES, SHAPES[-1]])), terrain)

    def test_a_mistake_is_told_with_its_line(self):
        for text, message in [("[a]\nxx\nx\n", ":4: this row has 1 pixels"),
                              ("[a]\nxy\n", ":3: 'y' has no colour"),
                              ("colour y red\n", ":2: a colour is"),
                              ("[a] over=b\nx\n", ":2: 'over=b' is neither"),
                              ("xx\n", ":2: a picture starts")]:
            with self.subTest(text), tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "art.txt")
                file.write_text("colour x 102030\n" + text)
                self.assertRaisesRegex(ArtError, message, read_art, file, Art())


if __name__ == "__main__":
    unittest.main()
