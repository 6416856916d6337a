"""The .glb files: Khronos's validator on all of them, and their geometry as it is written."""

import json
import os
import unittest
from collections import Counter, defaultdict
from pathlib import Path

from glb import SQUARE, Glb, area, area_vector, covered_squares
from packs import EXAMPLES_1, NODE_MODULES, PROJECT, SCRATCH, bake, bake_text, every_pack, lack
from packs import run, tool

TUNNELS = "layoutstyle superblock\ndungeon_depth 12\nblocks 40\nramps 50\n"


def findings(paths):
    if not (NODE_MODULES / "gltf-validator").is_dir():
        lack("gltf-validator")
    script = Path(__file__).with_name("validate_gltf.js")
    environment = {**os.environ, "NODE_PATH": str(NODE_MODULES)}
    return json.loads(run(tool("node"), script, *paths, env=environment))


def models(pack):
    return [Glb(pack.glb(level)) for level in pack.levels]


def tunnels(collapsed=False, generator=1):
    text = f"generator {generator}\n{TUNNELS}collapse_pieces {collapsed:d}\n"
    return models(bake_text(f"tunnels{generator}{collapsed:d}", text))


def temples():
    return models(bake(EXAMPLES_1 / "temples.manifest"))


def edges(face):
    return zip(face.corners, face.corners[1:] + face.corners[:1])


class Validator(unittest.TestCase):
    def test_it_finds_nothing_in_any_pack(self):
        # The last has more faces of one material than 16-bit indices reach.
        large = bake_text("large", "layoutstyle maze\nlayoutoptions1 1\nxsize 301\nysize 301\n")
        paths = [pack.glb(level) for pack in (*every_pack(), large) for level in pack.levels]
        self.assertEqual(findings(paths), {str(path): [] for path in paths})

    def test_it_would_find_a_fault(self):
        pack = bake(PROJECT / "manifests/caverns.manifest")
        broken = SCRATCH / "broken.glb"
        broken.write_bytes(pack.glb(pack.levels[0]).read_bytes().replace(b'"min"', b'"mix"', 1))
        self.assertIn(0, [message["severity"] for message in findings([broken])[str(broken)]])


class Pieces(unittest.TestCase):
    def test_gate_outlines_meet_vertex_for_vertex(self):
        """So the whole is closed: every edge is met by the same edge the other way round."""
        for glb in tunnels() + tunnels(generator=2):
            owners = defaultdict(list)
            for face in glb.faces():
                for edge in edges(face):
                    owners[edge].append(face.node)
            joints = Counter()
            for (start, end), nodes in owners.items():
                self.assertEqual((len(nodes), len(owners.get((end, start), []))), (1, 1), start)
                joints[nodes[0], owners[end, start][0]] += 1
            gates = [count for (piece, other), count in joints.items() if piece != other]
            self.assertEqual(set(gates), {4})
            self.assertGreaterEqual(len(gates), 2 * 39)

    def test_collapsing_gives_the_same_faces_in_one_mesh(self):
        def faces(glb):
            return Counter((face.kind, frozenset(edges(face))) for face in glb.faces())

        for instanced, collapsed in zip(tunnels(), tunnels(collapsed=True)):
            self.assertEqual(len(collapsed.json["meshes"]), 1)
            names = {node["extras"]["mesh"] for node in instanced.group("pieces")}
            self.assertCountEqual([mesh["name"] for mesh in instanced.json["meshes"]], names)
            self.assertEqual(faces(instanced), faces(collapsed))

    def test_generator_2_mirrors_meshes_and_never_a_node(self):
        glbs = tunnels(generator=2)
        matrices = [node["matrix"] for glb in glbs for node in glb.group("pieces")]
        self.assertEqual({m[0] * m[10] - m[2] * m[8] for m in matrices}, {1})
        self.assertIn("_mirrored", "".join(m["name"] for glb in glbs for m in glb.json["meshes"]))

    def test_objects_stand_on_the_floor_and_on_their_spots(self):
        seen = Counter()
        for glb in tunnels():
            floors = [face for face in glb.faces() if face.kind == "floor"]
            middles = {tuple(sum(v) / 4 for v in zip(*face.corners))[::2]: face for face in floors}
            spots = {tuple(n["translation"]): n["extras"]["spot"] for n in glb.group("spots")}
            for node in glb.group("objects") + glb.group("spots"):
                said, (x, y, z) = node.get("extras", {}), node["translation"]
                if "squares_wide" in said:
                    continue
                height = sum(corner[1] for corner in middles[x, z].corners) / 4
                self.assertAlmostEqual(y, height, delta=0.001)
                wanted = {"monster": "monster", "exit": "way"}.get(said.get("role"))
                if wanted:
                    self.assertEqual(spots[x, y, z], wanted)
                    seen[wanted, y != 0] += 1
        self.assertEqual(len(seen), 4)


class Surfaces(unittest.TestCase):
    def test_a_unit_of_texture_is_a_metre_everywhere(self):
        for glbs, tolerance in ((tunnels(), 0.001), (temples(), 0.03)):
            for face in (face for glb in glbs for face in glb.faces()):
                self.assertAlmostEqual(area(face.uvs) / area(face.corners), 1, delta=tolerance)

    def test_normals_point_out_of_the_front(self):
        text = "generator 2\nornamentstyle aztec\nlayoutstyle wallcrawler\nxsize 41\nysize 41\n"
        for glb in models(bake_text("leaning", text)) + tunnels(collapsed=True, generator=2):
            for face in glb.faces():
                for got, front in zip(face.normal, area_vector(face.corners)):
                    self.assertAlmostEqual(got, front / area(face.corners), delta=0.001)

    def test_floors_and_tops_face_up_and_ceilings_down(self):
        for face in (face for glb in tunnels() + temples() for face in glb.faces()):
            if face.kind != "wall":
                self.assertEqual(area_vector(face.corners)[1] < 0, face.kind == "ceiling")

    def test_plain_walls_have_just_the_faces_that_can_be_seen(self):
        for glb in models(bake_text("plain", "dungeon_depth 12\nxsize 30\nysize 25\n")):
            faces = list(glb.faces())
            walls = set().union(*(covered_squares(face) for face in faces if face.kind == "top"))
            bare = sum(
                (x + dx, y + dy) not in walls
                for x, y in walls for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
            )
            total = sum(area(face.corners) for face in faces)
            self.assertEqual(total, (30 * 25 + bare) * SQUARE**2)

    def test_decorated_walls_vary_in_height_taper_and_leave_no_gap(self):
        heights = set()
        for glb in temples():
            faces = list(glb.faces())
            heights |= {face.corners[0][1] for face in faces if face.kind == "top"}
            leans = [area_vector(face.corners)[1] for face in faces if face.kind == "wall"]
            self.assertGreater(sum(lean > 0 for lean in leans), 0.7 * len(leans))
            # An unbroken surface over the level shows the level's area to the sky, and no side.
            size = glb.root["extras"]["width"] * glb.root["extras"]["height"] * SQUARE**2
            sums = [sum(parts) for parts in zip(*(area_vector(face.corners) for face in faces))]
            for got, wanted in zip(sums, (0, size, 0)):
                self.assertAlmostEqual(got, wanted, delta=0.001)
        self.assertGreater(len(heights), 4)
