"""Headless Firefox, through its own Marionette on loopback, since Debian has no geckodriver."""

import json
import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

from webdriver import PATIENCE, Browser, until

PREFERENCES = {
    "marionette.port": 0,  # any free one
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.w3c_touch_events.enabled": 1,
}
# Marionette's names for WebDriver's commands.
COMMANDS = {
    "POST /actions": "PerformActions", "POST /back": "Back", "POST /element": "FindElement",
    "POST /element/click": "ElementClick", "POST /execute/sync": "ExecuteScript",
    "POST /refresh": "Refresh", "POST /url": "Navigate", "GET /screenshot": "TakeScreenshot",
    "POST /window": "SwitchToWindow", "DELETE /window": "CloseWindow",
    "POST /window/new": "NewWindow", "POST /window/rect": "SetWindowRect",
}
PAGES_MESSAGES = """
    const messages = Services.console.getMessageArray()
        .filter((message) => message.sourceName?.startsWith("file:")).map(String);
    Services.console.reset();
    return messages;"""
# A window cannot be as narrow as a phone, but the page's box within it can.
RESIZE_PAGE = """
    const [width, height] = arguments;
    Object.assign(gBrowser.selectedBrowser.style,
        { maxWidth: `${width}px`, maxHeight: `${height}px` });"""


class Firefox(Browser):
    program = shutil.which(os.environ.get("FIREFOX", "firefox-esr"))
    is_installed = bool(program)

    def __init__(self, folder):
        profile = Path(folder, "firefox")
        profile.mkdir()
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        # System access lets the test read the console, for which Marionette has no command.
        self.process = subprocess.Popen(
            [self.program, "--headless", "--no-remote", "--marionette", "--profile", profile],
            env={**os.environ, "HOME": str(folder), "MOZ_REMOTE_ALLOW_SYSTEM_ACCESS": "1",
                 "MOZ_HEADLESS_WIDTH": "1600", "MOZ_HEADLESS_HEIGHT": "1200"},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.stream = None
        try:
            port = profile / "MarionetteActivePort"
            until(lambda: port.is_file() and port.read_text(), "Firefox to start", 6 * PATIENCE)
            with socket.create_connection(("127.0.0.1", int(port.read_text())),
                                          3 * PATIENCE) as connection:
                self.stream = connection.makefile("rwb")
            self.receive()  # its greeting
            self.send("WebDriver:NewSession")
            self.call("/window/rect", width=1500, height=1150)
        except BaseException:
            self.close()
            raise

    def close(self):
        if self.stream:
            self.stream.close()
        self.process.terminate()
        self.process.wait()

    # A message is its length, a colon, and JSON.
    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1).replace(b":", b""), b""))
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise AssertionError(f"{command}: {error['message']}")
        return result.get("value", result) if isinstance(result, dict) else result

    def call(self, path, method="POST", **body):
        if click := re.fullmatch(r"/element/(.+)/click", path):
            path, body = "/element/click", {"id": click[1]}
        if path == "/screenshot":
            body = {"full": False}
        return self.send(f"WebDriver:{COMMANDS[f'{method} {path}']}", **body)

    def run_in_frame_of_browser(self, script, *arguments):
        self.send("Marionette:SetContext", value="chrome")
        try:
            return self.call("/execute/sync", script=script, args=arguments)
        finally:
            self.send("Marionette:SetContext", value="content")

    def resize(self, width, height, is_phone=False):
        self.run_in_frame_of_browser(RESIZE_PAGE, width, height)
        until(lambda: self.evaluate("innerWidth") == width, "the page's new size")

    def console(self):
        """The errors and warnings of pages since the last call."""
        return self.run_in_frame_of_browser(PAGES_MESSAGES)

    def requests(self):
        """The URLs that the present page has asked for."""
        return self.evaluate("""[location.href.split("#")[0],
            ...performance.getEntriesByType("resource").map(({ name }) => name)]""")
