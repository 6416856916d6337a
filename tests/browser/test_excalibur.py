"""Loads baked maps with Excalibur's own Tiled plug-in. `make test-engines` runs this."""

import json

from served_page import STARTER, ServedPage, dungeonpack, properties_of

PAGE = """<!doctype html><link rel="icon" href="data:,">
<script src="node_modules/excalibur/build/dist/excalibur.min.js"></script>
<script src="node_modules/@excaliburjs/plugin-tiled/build/umd/excalibur-tiled.js"></script>
"""
# What a game would find in its scene. The plug-in is strict unless it is told otherwise.
LOAD = """(async (url, prefab) => {
  const made = [];
  const make = ({ object, properties }) => {
    made.push([object.id, properties.get("threat")]);
    return new ex.Actor();
  };
  const options = { entityClassNameFactories: { [prefab]: make } };
  const map = new ex.Plugin.Tiled.TiledResource(url, options);
  try {
    await map.load();
  } catch (error) {
    return { error: String(error) };
  }
  const scene = new ex.Scene();
  map.addToScene(scene);
  const tiles = name => map.getTileLayers(name)[0].tilemap.tiles;
  return {
    solid: scene.tileMaps.flatMap(({ tiles }) => tiles.filter(tile => tile.solid))
      .map(({ x, y }) => [x, y]),
    drawn: tiles("floor").filter(tile => tile.getGraphics().length).length,
    exits: map.getObjectsByProperty("role", "exit").map(({ id }) => id),
    made,
  };
})(...arguments)"""
BUILT_IN = "xsize 30\nysize 24\nlayoutstyle rogue\ndungeon_depth 1\nroom shop\n"


class Excalibur(ServedPage):
    def setUp(self):
        (self.folder / "game/index.html").write_text(PAGE)
        self.visit("game/")

    def bake(self, manifest):
        """The address of each level's map, without its ending."""
        dungeonpack("bake", manifest, "-o", f"{self.folder}/{self.id()}/", "--format", "tmx,tmj")
        lines = (self.folder / self.id() / "levels.jsonl").read_text().splitlines()
        return [f"/{self.id()}/tiled{json.loads(line)['path']}" for line in lines]

    def bake_text(self, text):
        (self.folder / "manifest").write_text(text)
        return self.bake(self.folder / "manifest")

    def check_level(self, address):
        tiled = json.loads((self.folder / f"{address[1:]}.tmj").read_text())
        layers = {layer["name"]: layer for layer in tiled["layers"]}
        monsters = layers["monsters"]["objects"]
        prefab = monsters[0]["type"]
        expected = {
            "solid": [[i % tiled["width"], i // tiled["width"]]
                      for i, gid in enumerate(layers["walls"]["data"]) if gid],
            "drawn": sum(map(bool, layers["floor"]["data"])),
            "exits": [way["id"] for way in layers["exits"]["objects"]],
            "made": [[monster["id"], properties_of(monster)["threat"]]
                     for monster in monsters if monster["type"] == prefab],
        }
        for ending in ("tmx", "tmj"):
            with self.subTest(map=f"{address}.{ending}"):
                self.assertEqual(self.browser.evaluate(LOAD, f"{address}.{ending}", prefab),
                                 expected)

    def test_the_starters_walls_are_solid_and_its_classes_make_prefabs(self):
        for address in self.bake(STARTER):
            self.check_level(address)

    def test_the_built_in_styles_load_too(self):
        self.check_level(*self.bake_text(f"generator 2\n{BUILT_IN}"))

    def test_generator_1_is_refused_for_want_of_tiledversion(self):
        address, = self.bake_text(BUILT_IN)
        self.assertIn("tiledversion", self.browser.evaluate(LOAD, f"{address}.tmx", "")["error"])
        self.browser.console()  # the plug-in says so there too
