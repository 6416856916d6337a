"""Makes the 47 shapes of a terrain, for draw_starter_art.py, from its parts.

    _edge         follows the terrain's outline, round its corners too. Its first row is outermost
    _edge_north   takes its place along the far side, if the file has it
    _fill         is all the rest

Each further part `_fill_NAME` gives a variant of the tile that has no edge.
"""

from __future__ import annotations

import math

from starter_walls import CLEAR, CORNER_SIDES, SHAPES, TILE, E, N, Picture, S, W

CORNER_RADIUS = 10


def nearest_edge(shape: int, x: int, y: int) -> tuple[float, int]:
    """How deep a pixel lies in the shape, and the side to which the edge is nearest."""
    away = {N: y, E: TILE - 1 - x, S: TILE - 1 - y, W: x}
    edges: list[tuple[float, int]] = [(TILE, 0)]
    edges += [(depth, side) for side, depth in away.items() if not shape & side]
    for corner, sides in CORNER_SIDES.items():
        down, across = sides & (N | S), sides & (E | W)
        if not shape & sides and max(away[down], away[across]) < CORNER_RADIUS:
            radius = math.hypot(CORNER_RADIUS - away[down], CORNER_RADIUS - away[across])
            edges.append((CORNER_RADIUS - radius, down if away[down] < away[across] else across))
        elif shape & sides == sides and not shape & corner:
            side = down if away[down] > away[across] else across
            edges.append((math.hypot(away[down], away[across]), side))
    return min(edges)


def terrain_dot(parts: dict[str, Picture], shape: int, x: int, y: int) -> str:
    depth, side = nearest_edge(shape, x, y)
    strip = parts.get("_edge_north", parts["_edge"]) if side == N else parts["_edge"]
    row = round(depth)
    if row < 0:
        return CLEAR
    return strip[row][x if side in (N, S) else y] if row < len(strip) else parts["_fill"][y][x]


def terrain_tiles(parts: dict[str, Picture]) -> list[Picture]:
    """The shapes in rising order, and then the variants."""
    tiles = [["".join(terrain_dot(parts, shape, x, y) for x in range(TILE)) for y in range(TILE)]
             for shape in SHAPES]
    return tiles + [picture for name, picture in parts.items() if name.startswith("_fill_")]
