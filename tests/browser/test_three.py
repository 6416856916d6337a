"""Shows a landscape with the three.js example. `make test-engines` runs this."""

import shutil

from served_page import FLAGS, ROOT, ServedPage, dungeonpack
from webdriver import until

# The shares of the canvas that are sky and grass, and its number of colours.
SURVEY = """(() => {
  const copy = Object.assign(document.createElement("canvas"), { width: 120, height: 90 });
  const context = copy.getContext("2d");
  context.drawImage(document.querySelector("canvas"), 0, 0, 120, 90);
  const bytes = context.getImageData(0, 0, 120, 90).data;
  const pixels = Array.from({ length: 120 * 90 }, (_, i) => bytes.slice(4 * i, 4 * i + 3));
  const share = (test) => pixels.filter(test).length / pixels.length;
  return [share(([r, g, b]) => b > 200 && b > r + 25),
          share(([r, g, b]) => g > r + 15 && g > b + 40), new Set(pixels.map(String)).size];
})()"""


class Three(ServedPage):
    flags = [flag for flag in FLAGS if flag not in ("--disable-3d-apis", "--disable-gpu")]
    flags += ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]

    def tearDown(self):
        self.assertEqual([line for line in self.browser.console() if "GPU stall" not in line], [])

    def test_a_landscape_is_drawn_with_its_valley_and_its_sky(self):
        shutil.copy(ROOT / "examples/three/landscape.html", self.folder / "game")
        dungeonpack("bake", ROOT / "manifests/pass.manifest", "-o", f"{self.folder}/pack/")
        self.visit("game/landscape.html?level=/pack/gltf/pass/road/level1.glb")
        until(lambda: self.browser.evaluate("document.title") != "loading", "the picture")
        self.assertEqual(self.browser.evaluate("document.title"), "The High Road level 1")
        sky, grass, colours = self.browser.evaluate(SURVEY)
        self.assertTrue(0.01 < sky < 0.4 and 0.03 < grass < 0.5, (sky, grass))
        self.assertGreater(colours, 500)
