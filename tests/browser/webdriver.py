"""Drive headless Chromium through ChromeDriver, on loopback, with the standard library alone."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the protocol's name for a reference to one
PATIENCE = 20  # seconds; only a failing test waits that long
FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1400,1000",
]
TAB, ENTER, ESCAPE = "\ue004", "\ue007", "\ue00c"
LEFT, UP, RIGHT, DOWN = "\ue012", "\ue013", "\ue014", "\ue015"


def find_programs():
    """The paths of Chromium and its driver, or None for one that is missing."""
    return (shutil.which(os.environ.get("CHROMIUM", "chromium")),
            shutil.which(os.environ.get("CHROMEDRIVER", "chromedriver")))


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return result


class Browser:
    def __init__(self, folder):
        chromium, driver = find_programs()
        log = Path(folder, "driver.log")
        self.session = ""
        with log.open("w") as output:
            self.driver = subprocess.Popen([driver, "--port=0"], stdout=output, stderr=output)
        try:
            started = until(lambda: re.search(r"successfully on port (\d+)", log.read_text()),
                            "ChromeDriver to start")
            self.port = int(started[1])
            flags = [*FLAGS, f"--user-data-dir={Path(folder, 'profile')}"]
            if os.geteuid() == 0:
                flags.append("--no-sandbox")  # Chromium refuses root otherwise
            wanted = {"goog:chromeOptions": {"binary": chromium, "args": flags},
                      "goog:loggingPrefs": {"browser": "ALL", "performance": "ALL"}}
            answer = self.call("/session", capabilities={"alwaysMatch": wanted})
            self.session = f"/session/{answer['sessionId']}"
        except BaseException:
            self.close()
            raise

    def close(self):
        try:
            if self.session:
                self.call("", method="DELETE")
        finally:
            self.driver.terminate()
            self.driver.wait()

    def call(self, path, method="POST", **body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=3 * PATIENCE)
        try:
            connection.request(method, self.session + path,
                               json.dumps(body) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise AssertionError(f"{path}: {value['message']}")
        return value

    def open(self, file, fragment=""):
        self.call("/url", url="about:blank")  # so that a new fragment loads the page afresh
        self.call("/url", url=Path(file).resolve().as_uri() + fragment)
        until(lambda: self.texts("h1"), "the page")

    def evaluate(self, expression, *arguments):
        return self.call("/execute/sync", script=f"return {expression}", args=arguments)

    def texts(self, selector):
        return self.evaluate(
            "Array.from(document.querySelectorAll(arguments[0]), e => e.textContent)", selector)

    def find(self, selector):
        return self.call("/element", using="css selector", value=selector)

    def click(self, selector):
        self.call(f"/element/{self.find(selector)[ELEMENT]}/click")

    def hover(self, selector):
        move = {"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0}
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": [move]}])

    def press(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("/actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def screenshot(self, file):
        Path(file).write_bytes(base64.b64decode(self.call("/screenshot", method="GET")))

    def console(self):
        """What was logged since the last call."""
        return [entry["message"] for entry in self.call("/se/log", type="browser")]

    def requests(self):
        """The URLs that were asked for since the last call."""
        events = [json.loads(entry["message"])["message"]
                  for entry in self.call("/se/log", type="performance")]
        return [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]
