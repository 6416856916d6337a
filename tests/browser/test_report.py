"""A report's pages: what they show, and how the keyboard gets round them."""

import json

from report_case import FOLDER, ROOT, ReportCase, dungeonpack, report_of, report_of_text
from webdriver import DOWN, ENTER, ESCAPE, RIGHT, TAB, until

MARKUP = "</script><img src=x onerror=alert(1)><!--<script>&amp;"
MANIFEST = f"""
pack demo
version 1.2.3
random_seed 3
xsize 25
ysize 21
layoutstyle maze
monsterstyle undead

[chain vaults]
dungeon_name Vaults
dungeon_depth 3
origin_map /town/inn
final_map /town/lair
exit_on_final_map no
side_dungeons 100
treasureoptions concentrated keyed hidden doored

[chain sealed]
dungeon_name Sealed
dungeon_depth 4
layoutstyle onion
quest seals 2

[chain marked]
dungeon_name "{MARKUP}"
dungeon_depth 1

[chain small]
count 520
dungeon_depth 1
xsize 10
ysize 10
"""
BRANCHED = """
generator 2
[chain mine]
dungeon_depth 2
branch_from keep:1
rejoin keep:4
[chain apart]
[chain keep]
dungeon_depth 4
"""
LEVEL_2 = "#level=/demo/vaults/level2"


class Pages(ReportCase):
    @classmethod
    def setUpClass(cls):
        (FOLDER / "m").write_text(MANIFEST)
        dungeonpack("bake", "m", "-o", "pack/")
        index = FOLDER / "pack/levels.jsonl"
        cls.lines = {line["path"]: line for line in map(json.loads, index.read_text().splitlines())}
        cls.lines["/demo/marked/level1"].update(layout=MARKUP, room=MARKUP, quest=[MARKUP, 7])
        cls.lines["/demo/small-1/level1"].update(number="x", exits=[1], route=[], goal={"x": 999})
        index.write_text("".join(json.dumps(line) + "\n" for line in cls.lines.values()))
        cls.file = report_of("pack")

    def open(self, fragment=""):
        self.browser.open(self.file, fragment)

    def way_on(self):
        return next(e for e in self.lines["/demo/vaults/level2"]["exits"] if e["kind"] == "on")

    def test_the_overview_searches_sorts_and_shows_more(self):
        self.open()
        self.assertEqual(len(self.browser.texts("tbody tr")), 500)
        self.browser.click(".table > button")
        self.assertEqual(len(self.browser.texts("tbody tr")), 523)
        self.browser.click("th:nth-child(2) button")
        self.assertEqual(self.browser.texts("tbody a")[:2], ["sealed", "vaults"])
        self.browser.press("/town/LAIR")
        self.assertEqual(self.browser.texts("tbody a"), ["vaults"])
        self.browser.press("x")
        self.assertEqual(self.browser.texts("[role=status]"), ["0 of 523 chains"])

    def test_a_chain_has_its_graph_plots_and_figures(self):
        self.open("#chain=vaults")
        self.assertEqual(self.browser.texts(".node b")[:3],
                         ["Origin map", "Level 1", "Level 1 side"])
        self.assertEqual(self.browser.texts(".outside span"), ["/town/inn", "/town/lair"])
        routes = [self.lines[f"/demo/vaults/level{n}"]["route"] for n in (1, 2, 3)]
        self.assertEqual(self.text("figure:last-child .value"), str(max(routes)))
        row = dict(zip(self.browser.texts("th"), self.browser.texts("tbody tr:first-child td")))
        self.assertEqual(row["Dead ends"], str(self.lines["/demo/vaults/level1"]["dead_ends"]))
        until(lambda: self.browser.evaluate("document.querySelector('.node canvas').width") > 1,
              "a thumbnail")

    def test_the_overview_draws_the_chains_that_branch(self):
        self.open()
        self.assertEqual(self.browser.texts(".campaign"), [])
        self.file = report_of_text("branched", BRANCHED)
        self.open()
        self.assertEqual(self.browser.texts(".campaign .name"), ["keep", "mine"])
        self.assertEqual(len(self.browser.texts(".campaign .branch, .campaign .rejoin")), 2)
        self.browser.click(".campaign a[aria-label='mine, Level 2'] text")
        until(lambda: "mine level 2" in self.browser.texts("h1"), "the mine's last level")
        self.open("#chain=keep")
        self.assertEqual(self.browser.texts(".outside b"), ["mine, level 1", "mine, level 2"])

    def test_a_chain_that_follows_another_is_drawn_after_its_end(self):
        self.browser.open(report_of(ROOT / "manifests/campaign.manifest"))
        stops = ["warrens, Level 3", "barrow, Level 4", "barrow, Level 9", "temple, Level 10"]
        lefts = [self.browser.box(f".campaign [aria-label='{stop}']")["x"] for stop in stops]
        self.assertEqual(lefts, sorted(set(lefts)))

    def test_each_layer_switches(self):
        self.open(LEVEL_2)
        with_all = self.pixels()
        for layer in ("route", "keys", "monsters", "loot", "hidden"):
            self.browser.click(f"#layer-{layer}")
            self.assertNotEqual(self.pixels(), with_all, layer)
            self.browser.click(f"#layer-{layer}")
            self.assertEqual(self.pixels(), with_all, layer)

    def test_an_exit_on_the_map_is_a_link_and_back_returns(self):
        way = self.way_on()
        link = ".stage > a.exit[href*='/level3&']"
        self.open(LEVEL_2)
        self.browser.hover(self.browser.middle(link))
        self.assertRegex(self.text("#tip"), rf"^{way['x']},{way['y']} .*to level 3")
        self.browser.click(link)
        self.arrive_at("Vaults level 3")
        self.assertTrue(self.fragment().endswith(f"at={way['to_x']},{way['to_y']}"))
        self.browser.call("/back")
        self.arrive_at("Vaults level 2")

    def test_the_keyboard_reaches_a_level_and_comes_back(self):
        self.open()
        self.browser.press("/vaults")
        until(lambda: self.browser.press(TAB) or self.browser.evaluate(
            "document.activeElement.textContent") == "vaults", "the chain's link")
        self.assertEqual(
            self.browser.evaluate("getComputedStyle(document.activeElement).outlineStyle"), "solid")
        self.browser.press(ENTER)
        self.arrive_at("Vaults")
        until(lambda: self.browser.press(TAB) or self.browser.evaluate(
            "document.activeElement.matches('.node')"), "the first level's link")
        self.browser.press(ENTER)
        self.arrive_at("Vaults level 1")
        self.browser.press("]")
        self.arrive_at("Vaults level 1, side dungeon")
        self.browser.press("u")
        self.arrive_at("Vaults")
        self.browser.press("u")
        self.arrive_at("demo 1.2.3")
        self.assertEqual(self.browser.evaluate("document.activeElement.textContent"), "vaults")

    def test_the_keyboard_works_the_map(self):
        way = self.way_on()
        self.open(f"{LEVEL_2}&at={way['x'] - 1},{way['y'] - 1}")
        fitted = self.pixels()
        for change, undo in ("11", "+0"):
            self.browser.press(change)
            self.assertNotEqual(self.pixels(), fitted, change)
            self.browser.press(undo)
            self.assertEqual(self.pixels(), fitted, undo)
        self.browser.press(RIGHT + DOWN)
        on_exit = self.details()
        self.assertIn(f"step {self.lines['/demo/vaults/level2']['route']} of", on_exit)
        self.browser.press("n")
        self.assertNotEqual(self.details(), on_exit)
        self.browser.press("p")
        self.assertEqual(self.details(), on_exit)
        self.browser.press(ESCAPE)
        self.assertEqual(self.details(), "")
        self.browser.press(ENTER)
        self.arrive_at("Vaults level 3")

    def test_a_quest_has_its_solution_and_a_seal_links_to_its_key(self):
        self.open("#chain=sealed")
        steps = [f"Level {line['number']}{' side' * ('parent' in line)}: {step}"
                 for line in self.lines.values() if line["chain"] == "sealed"
                 for step in line.get("quest", [])]
        self.assertGreater(len(steps), 2)
        self.assertEqual(self.browser.texts(".solution li"), steps)
        self.browser.click(".solution li:last-child a")
        self.arrive_at("Sealed level 4")
        self.assertEqual(sorted(self.browser.texts("#ties .parted")), ["A", "B"])
        self.browser.click("#ties a:not([href*='/level4&'])")
        until(lambda: "lock on level 4" in self.details(), "the details of the key")

    def test_markup_stays_text(self):
        for fragment, selector in [("", "tbody tr:nth-child(3)"), ("#chain=marked", ".solution"),
                                   ("#chain=" + MARKUP.replace("&", "%26"), "main p"),
                                   ("#level=/demo/marked/level1", "h1")]:
            self.open(fragment)
            self.assertIn(MARKUP, self.browser.texts(selector)[0])
            self.assertEqual(self.browser.texts("img, main script"), [])
        self.assertIn(MARKUP, self.browser.evaluate("document.title"))

    def test_a_kits_level_is_drawn_in_its_own_art(self):
        self.file = report_of(ROOT / "manifests/starter/starter.manifest")
        self.open("#level=/starter/descent/level6")
        until(lambda: self.browser.texts("#map"), "the map")
        # The library's carpet is art of its room, and nothing else on the level is as red.
        until(lambda: self.browser.evaluate("""((canvas) => canvas.getContext("2d")
            .getImageData(0, 0, canvas.width, canvas.height).data
            .filter((red, i, all) => i % 4 === 0 && red > 110 && red < 150 && all[i + 1] < 45)
            .length)(document.getElementById("map"))""") > 1000, "the carpet")

    def test_a_mistyped_index_still_gives_pages(self):
        self.open("#chain=small-1")
        self.browser.click(".node")
        until(lambda: self.browser.texts("#map"), "the map")
        self.assertIn("Route0", self.browser.texts(".figures")[0])

    def test_both_themes_have_contrast(self):
        def luminance(variable):
            digits = self.browser.evaluate(
                "getComputedStyle(document.body).getPropertyValue(arguments[0])", variable)[1:]
            channels = bytes.fromhex(digits if len(digits) == 6 else "".join(2 * d for d in digits))
            return 0.05 + sum(weight * ((channel / 255 + 0.055) / 1.055) ** 2.4
                              for weight, channel in zip((0.2126, 0.7152, 0.0722), channels))

        self.open("#chain=vaults")
        for theme in ("dark", "light"):
            self.browser.click(f"#theme [value={theme}]")
            self.assertEqual(luminance("--paper") < luminance("--ink"), theme == "dark")
            for ink in ("--ink", "--faint", "--link", "--focus", "--alarm"):
                for ground in ("--paper", "--card"):
                    darker, lighter = sorted([luminance(ink), luminance(ground)])
                    self.assertGreaterEqual(lighter / darker, 4.5, (theme, ink, ground))

    def test_a_landscape_is_shaded_and_its_steps_say_where_they_climb(self):
        self.file = report_of_text("hills", "generator 2\nlandscape yes\nlayoutstyle wallcrawler\n")
        self.open("#level=/hills/main/level1")
        loaded = 'loadDrawing(levelAt("/hills/main/level1"))'
        x, y = self.browser.evaluate(loaded + """.then((drawing) => {
            const square = drawing.relief.heights.findIndex(
                (height, i) => height === 100 && drawing.relief.climbs[i]);
            return [square % drawing.width, Math.floor(square / drawing.width)]; })""")
        self.open(f"#level=/hills/main/level1&at={x},{y}")
        until(lambda: "height 1 m, climbs " in self.browser.texts("body")[0], "the square's height")
        lightness = loaded + """.then((drawing) => {
            const canvas = html("canvas", { width: drawing.width * 8, height: drawing.height * 8 });
            const { heights, [arguments[0]]: wanted } = drawing.relief;
            paint(canvas, { ...drawing, things: [] }, { side: 8, left: 0, top: 0 }, new Set(), 0);
            const i = heights.findIndex((height, i) => height === wanted && !drawing.walls[i]);
            return canvas.getContext("2d").getImageData(
                i % drawing.width * 8 + 4, Math.floor(i / drawing.width) * 8 + 4, 1, 1).data[0];
        })"""
        low, high = (self.browser.evaluate(lightness, end) for end in ("lowest", "highest"))
        self.assertGreater(high, low + 40)
