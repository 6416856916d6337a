"""What a test does with a browser, in the commands of W3C WebDriver, which Chromium and Firefox
each carry in their own way. The standard library is all that it needs."""

import base64
import time
from pathlib import Path

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the protocol's name for a reference to one
PATIENCE = 20  # seconds; only a failing test waits that long
TAB, ENTER, ESCAPE, CONTROL = "\ue004", "\ue007", "\ue00c", "\ue009"
LEFT, UP, RIGHT, DOWN = "\ue012", "\ue013", "\ue014", "\ue015"
PRESS, RELEASE = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def until(condition, what, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return result


def move_to(point):
    return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1]), "duration": 0}


def stroke(start, end, steps=4):
    """Down at one point, and up at the other."""
    way = [[a + (b - a) * step / steps for a, b in zip(start, end)] for step in range(1, steps + 1)]
    return [move_to(start), PRESS, *(map(move_to, way) if start != end else []), RELEASE]


class Browser:
    """A point is (x, y) in the window. A subclass has `call`, which takes a command's path in
    WebDriver's HTTP form, and `close`, `console`, `requests` and `resize`."""

    def open(self, file, fragment=""):
        self.call("/url", url="about:blank")  # so that a new fragment loads the page afresh
        self.visit(Path(file).resolve().as_uri() + fragment)

    def visit(self, url):
        self.call("/url", url=url)
        until(lambda: self.texts("h1"), "the page")

    def reload(self):
        self.call("/refresh")
        until(lambda: self.texts("h1"), "the page")

    def replace_tab(self):
        """Go on in a new tab, which knows nothing of this one."""
        handle = self.call("/window/new", type="tab")["handle"]
        self.call("/window", method="DELETE")
        self.call("/window", handle=handle)

    def evaluate(self, expression, *arguments):
        return self.call("/execute/sync", script=f"return {expression}", args=arguments)

    def texts(self, selector):
        return self.evaluate(
            "Array.from(document.querySelectorAll(arguments[0]), e => e.textContent)", selector)

    def box(self, selector):
        return self.evaluate(
            "document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, selector):
        element = self.call("/element", using="css selector", value=selector)[ELEMENT]
        self.call(f"/element/{element}/click")

    def mouse(self, *actions):
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def hover(self, point):
        self.mouse(move_to(point))

    def click_at(self, point):
        self.drag(point, point)

    def drag(self, start, end):
        self.mouse(*stroke(start, end))

    def touch(self, *strokes):
        """Each finger goes from one point to another, all at once."""
        self.call("/actions", actions=[
            {"type": "pointer", "id": f"finger{i}", "parameters": {"pointerType": "touch"},
             "actions": stroke(*ends)} for i, ends in enumerate(strokes)])

    def tap(self, point):
        self.touch((point, point))

    def wheel(self, point, down, key=None):
        turn = {"type": "scroll", "x": round(point[0]), "y": round(point[1]),
                "deltaX": 0, "deltaY": down}
        pause = {"type": "pause"}
        held = [{"type": "keyDown", "value": key}, pause, {"type": "keyUp", "value": key}]
        self.call("/actions", actions=[
            {"type": "key", "id": "keyboard", "actions": held if key else [pause] * 3},
            {"type": "wheel", "id": "wheel", "actions": [pause, turn, pause]}])

    def press(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("/actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def screenshot(self, file):
        Path(file).write_bytes(base64.b64decode(self.call("/screenshot", method="GET")))
