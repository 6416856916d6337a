"""A report's plots, tables and warnings, which a reviewer must be able to rely on."""

import json
import re

from report_case import (CAMPAIGN, FOLDER, PHONE, ReportCase, dungeonpack, report_of,
                         report_of_text)
from webdriver import ENTER, LEFT, until

LONG = "xsize 15\nysize 15\nlayoutstyle maze\ndungeon_depth 120\n[level 77]\nxsize 61\nysize 61\n"
TWO = """
xsize 12
ysize 12
[chain low]
dungeon_depth 1
difficulty 48
[chain high]
dungeon_level 5
dungeon_depth 5
difficulty 96
"""
ROUTES = "figure:last-child"


class Figures(ReportCase):
    def test_a_peak_of_a_long_plot_has_its_value_and_leads_to_its_level(self):
        (FOLDER / "long.manifest").write_text(LONG)
        dungeonpack("bake", "long.manifest", "-o", "long/")
        routes = [json.loads(line)["route"]
                  for line in (FOLDER / "long/levels.jsonl").read_text().splitlines()]
        self.browser.open(report_of("long"), "#chain=main")
        peak = self.browser.middle(f"{ROUTES} .marker")
        first = self.browser.box(f"{ROUTES} polyline")
        self.browser.hover((first["left"] - 10, first["bottom"] - 5))
        value, number = re.fullmatch(r"(\d+) Level (\d+)", self.text(f"{ROUTES} .reading")).groups()
        self.assertEqual((int(value), True), (routes[int(number) - 1], int(number) < 10))
        self.browser.hover(peak)
        self.assertEqual(self.text(f"{ROUTES} .reading"), f"{max(routes)} Level 77")
        self.browser.click_at(peak)
        self.arrive_at("long level 77")

    def test_the_median_of_two_is_their_mean_and_only_the_overview_speaks_of_depth(self):
        self.browser.open(report_of_text("two", TWO))
        self.browser.evaluate("document.querySelector('figure a').focus()")
        readings = []
        for _ in range(3):
            readings.append(self.text("figure .value"))
            self.browser.press(LEFT)
        self.assertEqual(readings, ["96, most at depth 1", "72, median at depth 1",
                                    "48, least at depth 1"])
        self.browser.press(ENTER)
        self.arrive_at("low level 1")
        self.browser.open(report_of("two"), "#chain=high")
        self.assertNotIn("depth", self.text("main").lower())
        self.assertEqual(self.text("figure .reading"), "96 Level 5")

    def test_a_sorted_table_is_as_it_was_after_going_back(self):
        self.browser.open(report_of(CAMPAIGN), "#chain=temple")
        unsorted = self.browser.texts("tbody a")
        self.browser.click("th:nth-child(3) button")
        order = self.browser.texts("tbody a")
        self.assertNotEqual(order, unsorted)
        self.browser.evaluate("scrollTo(0, 9999)")
        scrolled = self.browser.evaluate("scrollY")
        self.browser.click("tbody a")
        until(lambda: self.browser.texts("#map"), "the level")
        self.browser.call("/back")
        until(lambda: self.browser.texts("tbody a") == order, "the same order")
        self.assertEqual(self.browser.evaluate("scrollY"), scrolled)

    def test_a_search_survives_a_reload(self):
        self.browser.open(report_of(CAMPAIGN))
        self.browser.press("/barrow")
        self.browser.reload()
        self.assertEqual(self.browser.texts("tbody a"), ["barrow"])
        self.assertEqual(self.browser.evaluate("document.getElementById('search').value"), "barrow")

    def test_on_a_phone_a_long_table_is_near_the_top_and_keeps_its_header(self):
        self.browser.resize(*PHONE)
        self.browser.open(report_of_text("longer", LONG), "#chain=main")
        screen = self.browser.evaluate("innerHeight")
        self.assertLess(self.browser.box(".table")["top"], 2 * screen)
        self.assertLessEqual(self.browser.evaluate("document.body.scrollWidth"), PHONE[0])
        self.browser.evaluate("scrollTo(0, 99999)")
        self.browser.evaluate("document.querySelector('.table').scrollTo(0, 99999)")
        for selector in ("th", "tbody tr:last-child"):
            self.assertTrue(0 <= self.browser.box(selector)["top"] < screen, selector)

    def test_a_deleted_quest_key_is_a_warning_on_the_overview_and_in_the_solution(self):
        self.browser.open(report_of(CAMPAIGN))
        self.assertEqual(self.browser.texts(".warnings"), [])
        dungeonpack("bake", CAMPAIGN, "-o", "robbed/")
        level = FOLDER / "robbed/maps/campaign/barrow/level6"
        level.write_text(re.sub(r"(?s)arch key2\nname Ember Key\n.*?end\n", "", level.read_text()))
        self.browser.open(report_of("robbed"))
        self.assertRegex(self.text(".warnings"), "barrow, level 6: The key is missing.*Ember Key")
        self.assertIn("barrow, level 9: The quest is not proven", self.text(".warnings"))
        self.assertEqual(self.browser.texts("tbody .alarm"), [" has warnings"])
        self.browser.click("tbody a[href='#chain=barrow']")
        self.arrive_at("the Barrow of Kings")
        self.assertEqual(self.browser.texts(".solution s"),
                         ["Level 6: Take the Ember Key at 40,24."])
