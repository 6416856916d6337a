"""What each format says of a pack's levels, in one form. A new format needs an entry in READERS."""

import functools
import json
import posixpath
import shlex
import xml.etree.ElementTree as ElementTree
from collections import defaultdict
from dataclasses import dataclass, field

from databases import SQLite
from glb import Glb, covered_squares
from packs import GAME, PROJECT

EXIT_TYPES = {"41", "66"}
LOCK_ROLES = {"20": "door", "21": "key", "64": "door", "122": "chest"}  # 64 opens for an item
ROLE_TYPES = {"4", "20", "21", "23", "26", "41", "64", "66", "91", "154", "155"}


@dataclass
class Facts:
    size: tuple = ()
    walls: set = field(default_factory=set)  # x, y
    exits: list = field(default_factory=list)  # x, y, map, x, y
    locks: list = field(default_factory=list)  # door, chest or key; x, y, code


# Crossfire


def fields_of(lines):
    """The game's `key value` lines, without the text of messages."""
    lines = iter(lines)
    for line in lines:
        key, _, value = line.strip().partition(" ")
        if key in ("msg", "lore"):
            next(line for line in lines if line.strip() == f"end{key}")
        else:
            yield key, value


@functools.cache
def archetypes(has_game):
    known = {}
    if not has_game:
        facts = "".join(file.read_text() for file in PROJECT.glob("styles/*/crossfire/*.facts"))
        for line in facts.splitlines():
            name, *fields = shlex.split(line, comments=True) or [""]
            known[name] = dict(text.split("=", 1) for text in fields)
        return known
    nest = []
    for key, value in fields_of((GAME / "archetypes").read_text("latin-1").split("\n")):
        if key in ("Object", "arch"):
            nest.append(known.setdefault(value, {}) if key == "Object" else {})
        elif key == "end":
            nest.pop()
        elif nest:
            nest[-1][key] = value
    return known


def map_objects(text, known):
    """The header, then each object with the fields of its archetype and what it holds."""
    nest = [{"held": []}]
    for key, value in fields_of(text.split("\n")):
        if key == "arch":
            nest.append({**known.get(value, {}), "x": 0, "y": 0, "held": []})
            nest[-2]["held"].append(nest[-1])
        elif key == "end":
            nest.pop()
        else:
            nest[-1][key] = value
    return nest[0]["held"]


def is_wall(thing):
    blocks = {"all", "walk"} & set(thing.get("move_block", "").split())
    gives_way = any(thing.get(key) == "1" for key in ("alive", "monster", "generator"))
    return blocks and not gives_way and thing.get("type") not in ROLE_TYPES


def locks_in(thing, x, y):
    if thing.get("type") in LOCK_ROLES and thing.get("slaying"):
        yield LOCK_ROLES[thing["type"]], x, y, thing["slaying"]
    for held in thing["held"]:
        yield from locks_in(held, x, y)


def read_crossfire(pack, level):
    path = level["path"]
    text = (pack.folder / f"maps{path}").read_text("latin-1")
    header, *things = map_objects(text, archetypes(pack.has_game))
    facts = Facts((int(header["width"]), int(header["height"])))
    for thing in things:
        x, y = int(thing["x"]), int(thing["y"])
        if is_wall(thing):
            facts.walls.add((x, y))
        elif thing.get("move_allow") == "walk":  # a bridge, which comes after its water
            facts.walls.discard((x, y))
        if thing.get("type") in EXIT_TYPES:
            target = posixpath.join(posixpath.dirname(path), thing.get("slaying") or path)
            square = int(thing.get("hp", 0)), int(thing.get("sp", 0))
            facts.exits.append((x, y, posixpath.normpath(target), *square))
        facts.locks += locks_in(thing, x, y)
    return facts


# Tiled


def properties_of(node):
    return {entry["name"]: entry["value"] for entry in node.get("properties", [])}


def load_tmj(path):
    return json.loads(path.read_bytes())


def load_tmx(path):
    """The parts of a TMX file that the tests read, shaped as in Tiled's JSON."""
    def with_properties(node):
        properties = [dict(entry.attrib) for entry in node.iterfind("properties/property")]
        return {**node.attrib, "properties": properties}

    root = ElementTree.parse(path).getroot()
    layers = [
        {**node.attrib, "data": [int(gid) for gid in node.findtext("data").split(",")]}
        for node in root.iterfind("layer")
    ] + [
        {**node.attrib, "objects": [with_properties(child) for child in node]}
        for node in root.iterfind("objectgroup")
    ]
    return {**with_properties(root), "layers": layers}


def tiled_facts(tiled):
    width = int(tiled["width"])
    layers = {layer["name"]: layer for layer in tiled["layers"]}
    facts = Facts((width, int(tiled["height"])))
    facts.walls = {(i % width, i // width) for i, gid in enumerate(layers["walls"]["data"]) if gid}
    for role in ("exit", "door", "chest", "key"):
        for said in map(properties_of, layers[f"{role}s"]["objects"]):
            x, y = int(said["square_x"]), int(said["square_y"])
            if role == "exit":
                square = int(said["target_x"]), int(said["target_y"])
                facts.exits.append((x, y, said["target_map"], *square))
            elif "lock_code" in said:
                facts.locks.append((role, x, y, said["lock_code"]))
    return facts


# glTF


def read_gltf(pack, level):
    """The walls come from the geometry: they are wherever it has no floor."""
    glb = Glb(pack.glb(level))
    width, height = glb.root["extras"]["width"], glb.root["extras"]["height"]
    facts = Facts((width, height))
    facts.walls = {(x, y) for x in range(width) for y in range(height)}
    for face in glb.faces():
        if face.kind == "floor":
            facts.walls -= covered_squares(face)
        elif face.kind == "steps" and face.normal[1] == 1:
            x, _, z = (sum(values) / 4 for values in zip(*face.corners))
            facts.walls.discard((int(x // 3), int(z // 3)))
    if "heightmap" in glb.root["extras"]:  # a landscape's gateways are open only in 3D
        facts.walls |= {(x, y) for x in range(width) for y in range(height)
                        if x in (0, width - 1) or y in (0, height - 1)}
    for node in glb.group("objects"):
        said = node.get("extras", {})
        x, y = int(node["translation"][0] // 3), int(node["translation"][2] // 3)
        if said.get("role") == "exit":
            x, y = (said["square_x"], said["square_y"]) if "squares_wide" in said else (x, y)
            facts.exits.append((x, y, said["target_map"], said["target_x"], said["target_y"]))
        elif "lock_code" in said:
            facts.locks.append((said["role"], x, y, said["lock_code"]))
    return facts


# SQL


def read_sql(pack):
    database = SQLite()
    database.load(pack.script)
    levels = defaultdict(Facts)
    for level, *size in database.rows("SELECT level, width, height FROM levels"):
        levels[level].size = tuple(map(int, size))
    query = "SELECT level, x, y, width, height FROM terrain WHERE role = 'wall'"
    for level, *numbers in database.rows(query):
        x, y, width, height = map(int, numbers)
        levels[level].walls |= {(x + i, y + j) for i in range(width) for j in range(height)}
    query = "SELECT level, x, y, target_level, target_x, target_y FROM exits"
    for level, x, y, target, to_x, to_y in database.rows(query):
        levels[level].exits.append((int(x), int(y), target, int(to_x), int(to_y)))
    query = "SELECT level, role, x, y, lock_code FROM objects WHERE lock_code IS NOT NULL"
    for level, role, x, y, code in database.rows(query):
        levels[level].locks.append((role, int(x), int(y), code))
    return levels


def each_level(read):
    return lambda pack: {level["path"]: read(pack, level) for level in pack.levels}


# Each takes a pack and gives the Facts of its levels, by their map paths.
READERS = {
    "crossfire": each_level(read_crossfire),
    "tmx": each_level(lambda pack, level: tiled_facts(load_tmx(pack.tiled(level, "tmx")))),
    "tmj": each_level(lambda pack, level: tiled_facts(load_tmj(pack.tiled(level, "tmj")))),
    "gltf": each_level(read_gltf),
    "sql": read_sql,
}
