"""Headless Chromium, through ChromeDriver on loopback."""

import http.client
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from webdriver import PATIENCE, Browser, until

FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1400,1000",
]


class Chromium(Browser):
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    driver_program = shutil.which(os.environ.get("CHROMEDRIVER", "chromedriver"))
    is_installed = bool(program and driver_program)

    def __init__(self, folder, flags=FLAGS):
        log = Path(folder, "driver.log")
        self.session = ""
        with log.open("w") as output:
            self.driver = subprocess.Popen([self.driver_program, "--port=0"],
                                           stdout=output, stderr=output)
        try:
            started = until(lambda: re.search(r"successfully on port (\d+)", log.read_text()),
                            "ChromeDriver to start")
            self.port = int(started[1])
            flags = [*flags, f"--user-data-dir={Path(folder, 'chromium')}"]
            if os.geteuid() == 0:
                flags.append("--no-sandbox")  # Chromium refuses root otherwise
            wanted = {"goog:chromeOptions": {"binary": self.program, "args": flags},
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

    def resize(self, width, height, is_phone=False):
        for command, settings in [
            ("setDeviceMetricsOverride", {"width": width, "height": height, "mobile": is_phone,
                                          "deviceScaleFactor": 2 if is_phone else 1}),
            ("setTouchEmulationEnabled", {"enabled": is_phone, "maxTouchPoints": 2}),
        ]:
            self.call("/goog/cdp/execute", cmd=f"Emulation.{command}", params=settings)

    def console(self):
        """What was logged since the last call."""
        return [entry["message"] for entry in self.call("/se/log", type="browser")]

    def requests(self):
        """The URLs that were asked for since the last call."""
        events = [json.loads(entry["message"])["message"]
                  for entry in self.call("/se/log", type="performance")]
        return [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]
