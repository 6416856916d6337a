"""What the tests of the report share. TEST_BROWSER says which browser they use."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from chromium import Chromium
from firefox import Firefox
from webdriver import until

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("PROGRAM", "build/dungeonpack")).resolve()
BROWSER = {"chromium": Chromium, "firefox": Firefox}[os.environ.get("TEST_BROWSER", "chromium")]
SETUP = f"{BROWSER.__name__} is missing; 'make setup-browser' installs it"
FOLDER = Path(tempfile.mkdtemp(prefix="reports-"))
atexit.register(shutil.rmtree, FOLDER)

# Generator 1's, with a chest of 19 things and quests over many levels.
CAMPAIGN = ROOT / "tests/expected/examples_1/campaign.manifest"
DESKTOP, PHONE = (1400, 900), (390, 780, True)


def dungeonpack(*words):
    subprocess.run([PROGRAM, *words], cwd=FOLDER, check=True, stdout=subprocess.DEVNULL)


@functools.cache
def report_of(source):
    file = FOLDER / f"{Path(source).stem}.html"
    dungeonpack("report", source, "-o", file)
    return file


def report_of_text(name, manifest):
    (FOLDER / name).write_text(manifest)
    return report_of(name)


@functools.cache
def shared_browser():
    browser = BROWSER(FOLDER)
    atexit.register(browser.close)
    return browser


@unittest.skipIf(not BROWSER.is_installed and os.environ.get("CI") != "true", SETUP)
class ReportCase(unittest.TestCase):
    """After each test there must have been no console message, and no request but for reports."""

    def setUp(self):
        self.assertTrue(BROWSER.is_installed, SETUP)
        self.browser = shared_browser()
        self.browser.replace_tab()  # since a tab remembers where its reader was
        self.browser.resize(*DESKTOP)

    def tearDown(self):
        self.assertEqual(self.browser.console(), [])
        # The browser's own start page is at chrome://, and a data: URL holds its content itself.
        fetched = {url for url in self.browser.requests() if not url.startswith(("chrome", "data"))}
        self.assertTrue(fetched)
        self.assertLessEqual(fetched, {file.resolve().as_uri() for file in FOLDER.glob("*.html")})

    def arrive_at(self, heading):
        until(lambda: self.browser.texts("h1") == [heading], f"the page '{heading}'")

    def text(self, selector):
        return self.browser.texts(selector)[0]

    def details(self):
        return self.text("#details")

    def fragment(self):
        return self.browser.evaluate("location.hash")

    def pixels(self):
        return hash(self.browser.evaluate("document.getElementById('map').toDataURL()"))

    def assert_near(self, point, other, slack=2):
        for mine, theirs in zip(point, other):
            self.assertAlmostEqual(mine, theirs, delta=slack)
