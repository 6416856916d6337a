"""A level's map: pinning a square by mouse, finger, link and address, and zooming on it."""

from report_case import CAMPAIGN, PHONE, ROOT, ReportCase, report_of, report_of_text
from webdriver import CONTROL, until

LEVEL_7 = "#level=/campaign/barrow/level7"
CHEST, CARRIER = (39, 10), (30, 7)  # on that level: a locked chest, and the monster with its key


class Map(ReportCase):
    def open(self, fragment):
        self.browser.open(report_of(CAMPAIGN), fragment)

    def pinned_at(self, square):
        until(lambda: self.details().startswith("%d,%d " % square), f"the pin on {square}")
        until(lambda: self.browser.evaluate("!document.getAnimations().length"), "it to settle")
        return self.browser.middle("#pin")

    def point_of(self, square):
        """From the two stairs, at 9,23 and 30,26, whose links lie on their squares."""
        back, on = (self.browser.middle(f"a.exit[href*='/level{n}&']") for n in (6, 8))
        side = (on[0] - back[0]) / (30 - 9)
        return back[0] + (square[0] - 9) * side, back[1] + (square[1] - 23) * side

    def square_side(self):
        return self.browser.box("a.exit")["width"]

    def test_a_pinned_chest_lists_all_that_it_holds(self):
        self.open(LEVEL_7 + "&at=39,10")
        self.pinned_at(CHEST)
        things = self.browser.texts("#details > ul > li > ul > li > ul > li")
        self.assertEqual(len(things), 19)
        self.assertIn("trap", things[0])
        self.assertNotIn("more", self.details())

    def test_a_tip_is_short_but_has_the_trap_and_says_how_to_see_the_rest(self):
        self.open(LEVEL_7)
        self.browser.hover(self.point_of(CHEST))
        self.assertRegex(self.text("#tip"), "trap.*and 11 more: click to list them")

    def test_a_tapped_chest_keeps_its_details_after_the_finger_lifts(self):
        self.browser.resize(*PHONE)
        self.open("#chain=barrow")
        self.browser.evaluate("document.querySelector('tbody').scrollIntoView()")
        self.browser.tap(self.browser.middle(f"tbody a[href='{LEVEL_7}']"))
        self.arrive_at("the Barrow of Kings level 7")
        self.browser.tap(self.point_of(CHEST))
        self.pinned_at(CHEST)
        self.assertIn("holds 19 things", self.details())
        self.assertLess(self.browser.box("#details")["top"], self.browser.evaluate("innerHeight"))

    def test_a_pinch_zooms_the_map_and_not_the_page(self):
        self.browser.resize(*PHONE)
        self.open(LEVEL_7)
        before = self.square_side()
        x, y = self.browser.middle("#map")
        self.browser.touch(((x - 30, y), (x - 90, y)), ((x + 30, y), (x + 90, y)))
        self.assertAlmostEqual(self.square_side() / before, 3, delta=0.5)
        self.assertEqual(self.browser.evaluate("visualViewport.scale"), 1)

    def test_a_clicked_square_is_pinned_in_a_new_tab_whatever_the_mouse_does(self):
        self.open(LEVEL_7 + "&at=9,23")
        self.pinned_at((9, 23))
        self.browser.click_at(self.point_of(CHEST))
        address = self.browser.evaluate("location.href")
        self.assertTrue(address.endswith("&at=39,10"), address)
        self.setUp()
        self.browser.visit(address)
        pin = self.pinned_at(CHEST)
        self.browser.hover(self.point_of(CARRIER))
        self.assertRegex(self.text("#tip"), "^30,7 ")
        self.assertEqual(self.pinned_at(CHEST), pin)

    def test_a_keys_link_shows_who_carries_it_each_time(self):
        self.open(LEVEL_7)
        for _ in range(2):
            self.browser.click("#ties a[href$='at=30,7']")
            self.pinned_at(CARRIER)
            self.assertRegex(self.details(), "skeleton.*carries:.*iron key")
            self.browser.click(".pinned .close")
            self.assertEqual(self.details(), "")

    def test_a_link_to_the_pinned_square_brings_it_back_into_sight(self):
        self.open(LEVEL_7 + "&at=30,7")
        self.browser.press("+++")
        middle = self.pinned_at(CARRIER)
        self.browser.drag((middle[0] - 300, middle[1]), (middle[0] + 300, middle[1] - 200))
        self.assertNotEqual(self.browser.middle("#pin"), middle)
        self.browser.click("#ties a[href$='at=30,7']")
        self.assert_near(self.pinned_at(CARRIER), middle)

    def test_a_step_of_the_solution_leads_to_its_square(self):
        self.open("#chain=barrow")
        self.browser.click(".solution a[href*='/level7&']")
        self.arrive_at("the Barrow of Kings level 7")
        self.pinned_at((26, 18))
        self.assertIn("Dusk Key", self.details())
        self.open("#chain=warrens")
        self.browser.click(".solution a")
        self.arrive_at("the Goblin Warrens level 3")
        self.pinned_at((23, 19))
        self.assertRegex(self.details(), "Last Warden.*carries:.*key")

    def test_zooming_keeps_a_linked_lock_in_the_middle(self):
        self.open(LEVEL_7)
        self.browser.click("#ties a[href$='at=39,10']")
        self.pinned_at(CHEST)
        for _ in range(3):
            before = self.square_side()
            self.browser.click("[aria-label='Zoom in']")
            self.assertGreater(self.square_side(), before)
            self.assert_near(self.browser.middle("#pin"), self.browser.middle("#map"))

    def test_the_wheel_zooms_about_the_pointer_only_with_control(self):
        self.open(LEVEL_7)
        fitted, point = self.square_side(), self.point_of(CARRIER)
        self.browser.wheel(point, -100)
        self.assertEqual(self.square_side(), fitted)
        self.browser.wheel(point, -100, CONTROL)
        until(lambda: self.square_side() > fitted, "the zoom")
        self.assert_near(self.point_of(CARRIER), point, slack=fitted / 2)

    def test_the_on_badge_leads_to_the_next_level(self):
        self.open(LEVEL_7)
        badge = self.browser.middle("a.way.ON")
        self.assertLess(badge[1], self.browser.box("a.exit[href*='/level8&']")["top"])
        self.browser.click_at(badge)
        self.arrive_at("the Barrow of Kings level 8")

    def test_two_exits_to_one_map_are_a_way_back_and_a_way_on(self):
        ring = "dungeon_depth 1\norigin_map /town/inn\nfinal_map /town/inn\nexit_on_final_map no\n"
        self.browser.open(report_of_text("ring", ring), "#level=/ring/main/level1")
        self.assertCountEqual([text.split(" at ")[0] for text in self.browser.texts("#exits li")],
                              ["Way back", "Way on"])

    def test_a_flow_has_its_rooms_wires_and_steps(self):
        flow = report_of(ROOT / "tests/expected/levels_2/kit_flow.manifest")
        self.browser.open(flow, "#level=/kit_flow/main/level1")
        self.arrive_at("kit_flow level 1")
        self.assertLessEqual({"start", "chapel", "arena"}, set(self.browser.texts("#rooms a")))
        with_rooms = self.pixels()
        self.browser.click("#layer-rooms")
        self.assertNotEqual(self.pixels(), with_rooms)
        step = next(number for number, text in enumerate(self.browser.texts(".solution li"), 1)
                    if "lever" in text)
        self.browser.click(f".solution li:nth-child({step}) a")
        until(lambda: "lever gate at " in self.details(), "the lever and its gate")
