#!/usr/bin/env python3
"""Draws the starter kit's images from the text pictures in tools/starter_art/.

Each NAME.txt there becomes NAME.png, with its pictures in order, eight to a row. The kit's
tilesets know a tile by its position, so add new pictures at the end of a file.

    colour r ab2b3e                 a character's colour, in addition to those of palette.txt
    [bat] outlined over=_shadow     starts a picture; its rows of characters follow

`outlined` draws a dark line round a picture, and `over=NAME` lays it over an earlier one. A picture
whose name starts with `_` is only a part of others. A file that has the part `_face` is a biome,
and its image starts with the wall tiles that starter_walls.py makes from its parts. One that has
the part `_edge` is a terrain, whose tiles starter_terrain.py makes.
"""

from __future__ import annotations

import argparse
import struct
import sys
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from starter_terrain import terrain_tiles
from starter_walls import CLEAR, Picture, wall_tiles

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "tools/starter_art"
IMAGES = ROOT / "manifests/starter/kit/images"
PALETTE = "palette.txt"
COLUMNS = 8
OUTLINE = "k"


class ArtError(Exception):
    """A mistake in a text picture, with its file and line."""


@dataclass
class Art:
    colours: dict[str, bytes] = field(default_factory=dict)
    pictures: dict[str, Picture] = field(default_factory=dict)


@dataclass
class Draft:
    """A picture as it is written, before its options are applied."""

    place: str
    name: str
    options: list[str]
    rows: Picture = field(default_factory=list)


def outlined(picture: Picture) -> Picture:
    drawn = {(x, y) for y, row in enumerate(picture) for x, dot in enumerate(row) if dot != CLEAR}
    line = {near for x, y in drawn for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))}
    line -= drawn
    return ["".join(OUTLINE if (x, y) in line else dot for x, dot in enumerate(row))
            for y, row in enumerate(picture)]


def laid_over(picture: Picture, ground: Picture) -> Picture:
    return ["".join(below if dot == CLEAR else dot for dot, below in zip(row, ground_row))
            for row, ground_row in zip(picture, ground)]


def size(picture: Picture) -> tuple[int, int]:
    return len(picture[0]), len(picture)


def finish(draft: Draft, earlier: dict[str, Picture]) -> Picture:
    picture = draft.rows
    if not picture or draft.name in earlier:
        raise ArtError(f"{draft.place}: a picture needs rows, and a name of its own")
    for option in draft.options:
        verb, _, ground = option.partition("=")
        if option == "outlined":
            picture = outlined(picture)
        elif verb == "over" and ground in earlier and size(earlier[ground]) == size(picture):
            picture = laid_over(picture, earlier[ground])
        else:
            raise ArtError(f"{draft.place}: '{option}' is neither 'outlined' nor 'over=' with the "
                           "name of an earlier picture of this size")
    return picture


def read_colour(place: str, words: list[str]) -> tuple[str, bytes]:
    try:
        character, digits = words
        colour = bytes.fromhex(digits)
    except ValueError:
        character, colour = "", b""
    if len(character) != 1 or len(colour) not in (3, 4):
        raise ArtError(f"{place}: a colour is one character and 6 or 8 hexadecimal digits")
    return character, colour.ljust(4, b"\xff")


def add_row(draft: Draft, place: str, row: str, colours: dict[str, bytes]) -> None:
    if unknown := sorted(set(row) - set(colours)):
        raise ArtError(f"{place}: '{unknown[0]}' has no colour")
    if draft.rows and len(row) != len(draft.rows[0]):
        raise ArtError(f"{place}: this row has {len(row)} pixels, and the first has "
                       f"{len(draft.rows[0])}")
    draft.rows.append(row)


def read_art(file: Path, shared: Art) -> Art:
    art = Art(dict(shared.colours), dict(shared.pictures))
    drafts: list[Draft] = []
    for number, line in enumerate(file.read_text(encoding="utf-8-sig").splitlines(), 1):
        place, words = f"{file}:{number}", line.split()
        if not words or words[0].startswith("#"):
            continue
        if words[0] == "colour":
            character, colour = read_colour(place, words[1:])
            art.colours[character] = colour
        elif words[0].startswith("["):
            drafts.append(Draft(place, words[0].strip("[]"), words[1:]))
        elif drafts:
            add_row(drafts[-1], place, line.strip(), art.colours)
        else:
            raise ArtError(f"{place}: a picture starts with its [name]")
    for draft in drafts:
        art.pictures[draft.name] = finish(draft, art.pictures)
    return art


def sheet(file: Path, art: Art) -> Picture:
    """All the tiles of a file, side by side."""
    tiles = [picture for name, picture in art.pictures.items() if not name.startswith("_")]
    if "_face" in art.pictures:
        tiles = wall_tiles(art.pictures) + tiles
    if "_edge" in art.pictures:
        tiles = terrain_tiles(art.pictures) + tiles
    if len({size(tile) for tile in tiles}) != 1:
        raise ArtError(f"{file}: a file needs pictures, all of one size")
    width = size(tiles[0])[0] * min(COLUMNS, len(tiles))
    return ["".join(rows).ljust(width, CLEAR)
            for first in range(0, len(tiles), COLUMNS)
            for rows in zip(*tiles[first:first + COLUMNS])]


def png(picture: Picture, colours: dict[str, bytes]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        checksum = zlib.crc32(kind + body)
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", checksum)

    bits, rgba, unfiltered = 8, 6, b"\0"
    header = struct.pack(">IIBBxxx", *size(picture), bits, rgba)
    pixels = b"".join(unfiltered + b"".join(colours[dot] for dot in row) for row in picture)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(pixels, 9)) + chunk(b"IEND", b""))


def draw_all() -> dict[str, bytes]:
    shared = read_art(SOURCES / PALETTE, Art())
    images = {}
    for file in sorted(SOURCES.glob("*.txt")):
        if file.name != PALETTE:
            art = read_art(file, shared)
            images[f"{file.stem}.png"] = png(sheet(file, art), art.colours)
    return images


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=IMAGES,
                        help="where the images go; by default, into the kit")
    folder = parser.parse_args().folder
    try:
        for name, image in draw_all().items():
            (folder / name).write_bytes(image)
    except (ArtError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
