"""The .glb files in Godot, imported as its editor does when they are dropped into a project."""

import functools
import json
import os
import shutil
import unittest
from pathlib import Path

from glb import Glb
from packs import SCRATCH, bake_text, engines, run, tool
from test_facts import typed_pack

LEVELS = """generator 2
dungeon_name Cash$noimp
treasureoptions concentrated keyed doored
dungeon_depth 2
[chain flat]
layoutstyle maze
xsize 25
ysize 21
[chain tunnels]
layoutstyle superblock
blocks 20
ramps 50
[chain collapsed]
layoutstyle superblock
collapse_pieces yes
[chain hills]
layoutstyle wallcrawler
landscape yes
"""


def survey(paths):
    project = SCRATCH / "godot"
    project.mkdir()
    (project / "project.godot").write_text("config_version=4\n")
    shutil.copy(Path(__file__).with_name("godot_survey.gd"), project)
    names = [Path(shutil.copy(path, project / f"{i}.glb")).name for i, path in enumerate(paths)]
    home = {"PATH": os.environ["PATH"], "HOME": str(project / ".home")}
    godot = [tool("godot3-server"), "--path", project]
    # An export waits for the import, which the editor's --quit does not.
    (project / "export_presets.cfg").write_text(
        '[preset.0]\nname="all"\nplatform="Linux/X11"\nrunnable=false\n'
        'export_filter="all_resources"\ninclude_filter=""\nexclude_filter=""\npatch_list=[]\n'
        '[preset.0.options]\n')
    run(*godot, "--export-pack", "all", project / "all.pck", env=home)
    lines = run(*godot, "--script", "godot_survey.gd", *names, env=home).splitlines()
    return [json.loads(line.split(" ", 1)[1]) for line in lines if line.startswith("SURVEY ")]


@functools.cache
def imported():
    """Each level's file beside what Godot made of it. The last is of generator 1."""
    pack = bake_text("godot", LEVELS)
    paths = [*map(pack.glb, pack.levels)]
    paths += [other.glb(other.levels[0]) for other in (typed_pack(), engines())]
    return list(zip(map(Glb, paths), survey(paths), strict=True))


class InGodot(unittest.TestCase):
    def test_every_mesh_has_normals_and_a_body(self):
        for glb, seen in imported()[:-1]:
            self.assertEqual(seen["without_normals"], 0)
            self.assertEqual(seen["bodies"], sum("mesh" in node for node in glb.json["nodes"]))

    def test_every_object_keeps_a_name_that_says_what_it_is(self):
        for glb, seen in imported()[:-1]:
            self.assertCountEqual(seen["drops"], [node["name"] for node in glb.group("objects")])
            for node in glb.group("objects")[1:]:
                role, kind, _ = node["name"].split("-")
                self.assertEqual(role.split("_")[0], node["extras"]["role"])
                self.assertEqual(kind, node["extras"]["archetype"])
            self.assertTrue({"exit_on", "exit_back"} & {n.split("-")[0] for n in seen["names"]})

    def test_every_object_stands_on_solid_ground(self):
        for glb, seen in imported()[:-1]:
            names = {n["name"]: n["extras"]["name"] for n in glb.group("objects")[1:]}
            for name, drop in seen["drops"].items():
                tread = 0.25 if names.get(name) == "steps" else 0  # above the middle of the flight
                self.assertIsNotNone(drop, name)
                self.assertAlmostEqual(drop, 0, delta=0.1 + tread, msg=name)

    def test_the_survey_finds_what_generator_1_lacks(self):
        _, seen = imported()[-1]
        self.assertEqual((seen["bodies"], set(seen["drops"].values())), (0, {None}))
        self.assertGreater(seen["without_normals"], 0)
