"""A reader of binary glTF, for as much of the format as the packs use."""

import json
import math
import struct
from collections import namedtuple

SQUARE = 3  # metres
IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]

# A quad in the level's space, anticlockwise from the front, and the node that it belongs to.
# Its normal is in its mesh's space, or None.
Face = namedtuple("Face", "kind corners uvs node normal")


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20:20 + length])
        self.binary = data[28 + length:]
        self.root = self.json["nodes"][self.json["scenes"][0]["nodes"][0]]

    def children(self, node):
        return [self.json["nodes"][child] for child in node["children"]]

    def group(self, name):
        groups = [node for node in self.children(self.root) if node["name"] == name]
        return self.children(groups[0]) if groups else []

    def values(self, number):
        accessor = self.json["accessors"][number]
        view = self.json["bufferViews"][accessor["bufferView"]]
        item = struct.Struct({"SCALAR": "<H", "VEC2": "<2f", "VEC3": "<3f"}[accessor["type"]])
        start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        step = view.get("byteStride", item.size)
        return [item.unpack_from(self.binary, start + i * step) for i in range(accessor["count"])]

    def faces(self):
        for node in self.json["nodes"]:
            for part in self.json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
                yield from self.faces_of(node, part)

    def faces_of(self, node, part):
        m = node.get("matrix", IDENTITY)
        is_mirrored = m[0] * m[10] - m[2] * m[8] < 0  # which by the standard reverses the winding
        kind = self.json["materials"][part["material"]]["name"].split("_")[0]
        points = [
            tuple(m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] for i in range(3))
            for x, y, z in self.values(part["attributes"]["POSITION"])
        ]
        uvs = self.values(part["attributes"]["TEXCOORD_0"])
        attributes = part["attributes"]
        normals = self.values(attributes["NORMAL"]) if "NORMAL" in attributes else None
        if "indices" not in part:  # triangles, each given as a quad that ends where it starts
            for first in range(0, len(points), 3):
                quad = (first, first + 1, first + 2, first)
                yield Face(kind, [points[i] for i in quad], [uvs[i] for i in quad], node["name"],
                           normals[first])
            return
        indices = [index for (index,) in self.values(part["indices"])]
        for first in range(0, len(indices), 6):
            a, b, c, shared_a, shared_c, d = indices[first:first + 6]
            assert (shared_a, shared_c) == (a, c)
            quad = (a, d, c, b) if is_mirrored else (a, b, c, d)
            yield Face(kind, [points[i] for i in quad], [uvs[i] for i in quad], node["name"],
                       normals and normals[a])


def covered_squares(face):
    xs, _, zs = zip(*face.corners)
    columns, rows = (range(round(min(v) / SQUARE), round(max(v) / SQUARE)) for v in (xs, zs))
    return {(x, y) for x in columns for y in rows}


def area_vector(corners):
    """It points out of the front, and its length is the area. The corners may be 2D."""
    a, b, c, d = ((*corner, 0)[:3] for corner in corners)
    p, q = ([end[i] - start[i] for i in range(3)] for start, end in ((a, c), (b, d)))
    return [(p[i - 2] * q[i - 1] - p[i - 1] * q[i - 2]) / 2 for i in range(3)]


def area(corners):
    return math.hypot(*area_vector(corners))
