"""Makes the 47 shapes of a wall, for draw_starter_art.py, from four kinds of part.

    rrrrrrrr    _rim    follows the north, east and west edges of the wall's top
    r......r    _fill   is the rest of the top
    llllllll    _lip    follows the top's south edge
    FFFFFFFF    _face   is the front, which shows where the square to the south is open

The rim and the lip are strips whose first row is the edge. They may be as deep as the face leaves
room for. Each further part `_face_NAME` gives a variant of the two straight walls with a front.
"""

from __future__ import annotations

Picture = list[str]  # rows, with one character for each pixel

CLEAR = "."
TILE = 16

# A shape has one bit for each neighbour that is wall too, in the order of a Tiled terrain set.
NEIGHBOURS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(len(NEIGHBOURS)))
CORNER_SIDES = {NE: N | E, SE: S | E, SW: S | W, NW: N | W}
# A corner makes a difference only between two walls.
SHAPES = [shape for shape in range(256)
          if all(shape & sides == sides for corner, sides in CORNER_SIDES.items()
                 if shape & corner)]
STRAIGHT_FRONTS = [W | E, W | NW | N | NE | E]


def top_pixels(shape: int, top_height: int) -> set[tuple[int, int]]:
    """Where the wall's top is, in this tile and the eight round it."""
    walls = {(0, 0)} | {near for bit, near in enumerate(NEIGHBOURS) if shape >> bit & 1}
    return {(column * TILE + x, row * TILE + y)
            for column, row in walls
            for y in range(TILE if row == 1 or (column, row + 1) in walls else top_height)
            for x in range(TILE)}


def top_dot(parts: dict[str, Picture], top: set[tuple[int, int]], x: int, y: int) -> str:
    rim, lip = parts["_rim"], parts["_lip"]
    for depth in range(len(rim)):
        reach = depth + 1
        if (x - reach, y) not in top or (x + reach, y) not in top:
            return rim[depth][y]
        if (x, y - reach) not in top:
            return rim[depth][x]
        if (x, y + reach) not in top:
            return lip[depth][x]
        around = range(-reach, reach + 1)
        if any((x + dx, y + dy) not in top for dx in around for dy in around):
            return rim[depth][x]  # an inner corner
    return parts["_fill"][y][x]


def front_row(row: str, shape: int, edge: str) -> str:
    return (row[0] if shape & W else edge) + row[1:-1] + (row[-1] if shape & E else edge)


def wall_tile(parts: dict[str, Picture], shape: int, face: Picture) -> Picture:
    top_height = TILE - len(face)
    top = top_pixels(shape, top_height)
    rows = ["".join(top_dot(parts, top, x, y) for x in range(TILE))
            for y in range(TILE if shape & S else top_height)]
    if shape & S:
        return rows
    *masonry, shadow = face
    edge = masonry[-1][0]  # the line at the wall's foot also closes its ends
    return rows + [front_row(row, shape, edge) for row in masonry] + [shadow]


def wall_tiles(parts: dict[str, Picture]) -> list[Picture]:
    """The shapes in rising order, one empty tile to end their last row, and then the variants."""
    tiles = [wall_tile(parts, shape, parts["_face"]) for shape in SHAPES]
    tiles.append([CLEAR * TILE] * TILE)
    faces = [picture for name, picture in parts.items() if name.startswith("_face_")]
    return tiles + [wall_tile(parts, shape, face) for shape in STRAIGHT_FRONTS for face in faces]
