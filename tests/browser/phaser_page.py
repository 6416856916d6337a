"""The Phaser example in a browser, as its player sees and steers it."""

import shutil

from served_page import ROOT, ServedPage
from webdriver import DOWN, LEFT, RIGHT, UP, until

# The box round each of some colours in a screenshot, as [left, top, right, bottom].
FIND_COLOURS = """(async (screenshot, colours) => {
  const image = new Image();
  image.src = `data:image/png;base64,${screenshot}`;
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const pixels = new DataView(context.getImageData(0, 0, image.width, image.height).data.buffer);
  const names = new Map(colours.map(colour => [parseInt(colour.slice(1), 16), colour]));
  const boxes = {};
  for (let i = 0; i < image.width * image.height; i++) {
    const name = names.get(pixels.getUint32(4 * i) >>> 8);
    if (name) {
      const x = i % image.width, y = Math.floor(i / image.width);
      const [left, top, right] = boxes[name] ?? [x, y, x];
      boxes[name] = [Math.min(left, x), top, Math.max(right, x + 1), y + 1];
    }
  }
  return boxes;
})(...arguments)"""

# The driver waits for a frame after every key, so a long walk's key events are made in the page.
SEND_KEYS = """arguments[0].forEach(([type, keyCode]) =>
  document.body.dispatchEvent(new KeyboardEvent(type, { keyCode, bubbles: true })))"""
KEY_CODES = {LEFT: 37, UP: 38, RIGHT: 39, DOWN: 40}
MOST_STEPS_BY_DRIVER = 4


def strokes(dx, dy):
    """One step: an arrow, or two that are held together."""
    arrows = [LEFT] * (dx < 0) + [RIGHT] * (dx > 0) + [UP] * (dy < 0) + [DOWN] * (dy > 0)
    return [{"type": kind, "value": arrow} for kind in ("keyDown", "keyUp") for arrow in arrows]


class GamePage(ServedPage):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        shutil.copytree(ROOT / "examples/phaser", cls.folder / "game", dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("node_modules"))

    def open(self, query, game="game"):
        self.visit(f"{game}/?{query}")
        until(lambda: self.shown("name") != "Loading", "the first level")

    def shown(self, field):
        return self.browser.texts(f"#{field}")[0]

    def square(self):
        return tuple(map(int, self.shown("square").split(",")))

    def press(self, *steps):
        actions = [stroke for step in steps for stroke in strokes(*step)]
        if len(steps) > MOST_STEPS_BY_DRIVER:
            self.browser.evaluate(SEND_KEYS, [(action["type"].lower(), KEY_CODES[action["value"]])
                                              for action in actions])
        else:
            self.browser.call("/actions",
                              actions=[{"type": "key", "id": "keys", "actions": actions}])

    def steps_along(self, squares):
        squares = [self.square(), *squares]
        return [(x - from_x, y - from_y) for (from_x, from_y), (x, y) in zip(squares, squares[1:])]

    def walk(self, squares):
        """Steps on each square in turn; nothing may bar the way."""
        steps = self.steps_along(squares)
        expected = (tuple(squares[-1]) if squares else self.square(),
                    int(self.shown("steps")) + len(steps))
        self.press(*steps)
        self.assertEqual((self.square(), int(self.shown("steps"))), expected, self.shown("message"))

    def take_exit(self, square):
        steps = self.shown("steps")
        self.press(*self.steps_along([square]))
        until(lambda: self.shown("steps") != steps, "the level beyond the exit")

    def assert_stopped(self, step):
        before = self.square(), self.shown("steps")
        self.press(step)
        self.assertEqual((self.square(), self.shown("steps")), before)

    def find_colours(self, colours):
        screenshot = self.browser.call("/screenshot", method="GET")
        return self.browser.evaluate(FIND_COLOURS, screenshot, list(colours))
