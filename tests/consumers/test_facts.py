"""Generator 2's glTF and SQL say what its Tiled maps say, with a kit's own properties and types."""

import functools
import json
import unittest

from PIL import Image

from databases import MariaDB, MariaDBWithoutEscapes, PostgreSQL, SQLite
from glb import SQUARE, Glb
from packs import PROJECT, SCRATCH, VARIED, bake, bake_text
from readers import load_tmj, properties_of

SAYING = "C:\\new\\\\ 'a'\r\n\r.\r\\. \\q\ndelimiter $\n.quit\n/\n:name; -- 龍\\"
OWN = [
    {"name": "role", "type": "string", "value": "monster"},
    {"name": "says 'this'", "type": "string", "value": SAYING},
    {"name": "level", "type": "int", "value": -7},
    {"name": "speed", "type": "float", "value": 2.5},
    {"name": "flies", "type": "bool", "value": True},
    {"name": "tint", "type": "color", "value": "#ff102030"},
    {"name": "attack", "type": "class", "propertytype": "Attack", "value": {"damage": 3}},
]


@functools.cache
def typed_pack():
    """A kit whose monster has a property of each type, and a Class that Godot could misread."""
    kit = SCRATCH / "typed"
    kit.mkdir()
    Image.new("RGB", (80, 16)).save(kit / "tiles.png")
    tiles = [
        {"id": i, "type": role, "properties": [{"name": "role", "type": "string", "value": role}]}
        for i, role in enumerate(("floor", "wall", "stairs_up", "stairs_down"))
    ] + [{"id": 4, "type": "cart_wheel", "properties": OWN}]
    (kit / "tiles.tsj").write_text(json.dumps({
        "type": "tileset", "name": "tiles", "tilewidth": 16, "tileheight": 16, "tilecount": 5,
        "columns": 5, "image": "tiles.png", "imagewidth": 80, "imageheight": 16, "tiles": tiles,
    }))
    return bake_text("typed", "generator 2\nkit typed\nlayoutstyle rogue\ndungeon_depth 2\n",
                     formats=("tmj", "gltf", "sql"))


def furnished_pack():
    """Its rooms have objects of the team's own, and its floors and walls have properties."""
    manifest = PROJECT / "tests/expected/levels_2/kit_flow.manifest"
    return bake(manifest, formats=("tmj", "gltf", "sql"))


def own_objects(tiled):
    """The id, Class and place in squares of those that the vault has on its layer `logic`."""
    (layer,) = (layer for layer in tiled["layers"] if layer["name"] == "logic")
    side = tiled["tilewidth"]
    return [(own["id"], own["type"], own["x"] / side, own["y"] / side) for own in layer["objects"]]


def packs():
    starter = bake(PROJECT / "manifests/starter/starter.manifest", formats=("tmj", "gltf", "sql"))
    return [typed_pack(), starter, bake_text("varied2", f"generator 2{VARIED}")]


def tiled_objects(tiled, rooms):
    every = (thing for layer in tiled["layers"] for thing in layer.get("objects", []))
    return {thing["id"]: said for thing in every
            if "role" in (said := properties_of(thing)) and (said["role"] == "room") == rooms}


def as_stored(value):
    return value if isinstance(value, str) else str(int(value))


class InGltf(unittest.TestCase):
    def test_nodes_have_all_the_properties_of_the_map_its_objects_and_its_rooms(self):
        seen = set()
        for pack, level in ((pack, level) for pack in packs() for level in pack.levels):
            tiled, glb = load_tmj(pack.tiled(level, "tmj")), Glb(pack.glb(level))
            nodes = {int(n["name"].split("-")[2]): n for n in glb.group("objects")[1:]}
            pairs = [(properties_of(tiled), glb.root)]
            pairs += [(said, nodes[key]) for key, said in tiled_objects(tiled, False).items()]
            pairs += zip(tiled_objects(tiled, True).values(), glb.group("rooms"), strict=True)
            for said, node in pairs:
                said.pop("target_file", None)
                self.assertEqual({name: node["extras"].get(name) for name in said}, said)
                seen |= set(said)
        self.assertLessEqual({"moves", "threat", "keeps_key", "purpose", "ai", "tint"}, seen)

    def test_a_kits_types_are_listed(self):
        glb = Glb(typed_pack().glb(typed_pack().levels[0]))
        monster = next(n for n in glb.group("objects") if n["name"].startswith("monster-cart_"))
        types = {own["name"]: {"type": own["type"], "custom_type": own.get("propertytype", "")}
                 for own in OWN[1:]}
        self.assertEqual(monster["extras"]["property_types"], types)

    def test_a_teams_own_objects_are_nodes_and_materials_have_their_properties(self):
        pack = furnished_pack()
        glb = Glb(pack.glb(pack.levels[0]))
        nodes = {int(node["name"].split("-")[2]): node for node in glb.group("own_objects")}
        for key, kind, x, y in own_objects(load_tmj(pack.tiled(pack.levels[0], "tmj"))):
            self.assertEqual(nodes[key]["extras"]["tiled_object"]["class"], kind)
            self.assertAlmostEqual(nodes[key]["translation"][0], x * SQUARE, delta=0.01)
            self.assertAlmostEqual(nodes[key]["translation"][2], y * SQUARE, delta=0.01)
        extras = {material["name"]: material.get("extras") for material in glb.json["materials"]}
        self.assertEqual(extras["floor_stone"]["friction"], 0.75)
        self.assertEqual(extras["wall_slate"]["hardness"], 5)


class InSql(unittest.TestCase):
    def test_a_teams_own_objects_and_its_materials_are_in_every_database(self):
        pack = furnished_pack()
        level = pack.levels[0]
        for kind in (SQLite, MariaDB, PostgreSQL):
            with self.subTest(kind.__name__):
                database = kind()
                database.load(pack.script)
                rows = database.rows("SELECT object, class, x, y FROM own_objects "
                                     f"WHERE level = '{level['path']}' AND layer = 'logic'")
                self.assertCountEqual([(int(a), b, float(x), float(y)) for a, b, x, y in rows],
                                      own_objects(load_tmj(pack.tiled(level, "tmj"))))
                self.assertEqual([["stone", "0.75"]], database.rows(
                    "SELECT DISTINCT material, float_value FROM material_properties "
                    "WHERE name = 'friction'"))

    def test_a_kits_properties_come_back_with_their_types_in_every_database(self):
        wanted = [
            ["attack", "class", "Attack", "NULL", "NULL"], ["damage", "int", "NULL", "3", "NULL"],
            ["flies", "bool", "NULL", "1", "NULL"], ["level", "int", "NULL", "-7", "NULL"],
            ["says 'this'", "string", "NULL", "NULL", "NULL"],
            ["speed", "float", "NULL", "NULL", "2.5"], ["threat", "int", "NULL", "1", "NULL"],
            ["tint", "color", "NULL", "NULL", "NULL"],
        ]
        for kind in (SQLite, MariaDB, MariaDBWithoutEscapes, PostgreSQL):
            with self.subTest(kind.__name__):
                database = kind()
                database.load(typed_pack().script)
                self.assertCountEqual(wanted, database.rows(
                    "SELECT DISTINCT name, type, custom_type, int_value, float_value "
                    "FROM properties WHERE object IS NOT NULL"))
                self.assertEqual({SAYING, "#ff102030"}, set(database.texts(
                    "text_value", "FROM properties WHERE type IN ('string', 'color')")))
                self.assertEqual([["attack", "damage"]], database.rows(
                    "SELECT DISTINCT c.name, m.name FROM properties m JOIN properties c "
                    "ON c.level = m.level AND c.number = m.member_of"))

    def test_rooms_and_workings_are_those_of_the_tiled_maps(self):
        names = ("moves", "threat", "keeps_key", "wire", "direction")
        for pack in packs():
            rooms, facts = [], []
            for level in pack.levels:
                tiled = load_tmj(pack.tiled(level, "tmj"))
                rooms += [[level["path"], said["room"], said["purpose"], said["template"]]
                          for said in tiled_objects(tiled, True).values()]
                for key, said in {0: properties_of(tiled), **tiled_objects(tiled, False)}.items():
                    facts += [[level["path"], str(key), name, as_stored(said[name])]
                              for name in names if name in said]
            database = SQLite()
            database.load(pack.script)
            self.assertCountEqual(rooms, database.rows(
                "SELECT level, room, COALESCE(purpose, ''), COALESCE(template, '') FROM rooms"))
            self.assertCountEqual(facts, database.rows(
                "SELECT level, COALESCE(object, 0), name, COALESCE(text_value, int_value) "
                f"FROM properties WHERE name IN {names}"))
