"""Reads maps, archetypes and the server's dumps, sharing no code with the program under test."""

from dataclasses import dataclass, field
from typing import NamedTuple

CHEST = 4
LOCKED_DOOR = 20
KEY = 21
DOOR = 23
MOVER = 40
TELEPORTER = 41
CHECKER = 64
EXIT = 66
GATE = 91
LEVER = 93
CONTAINER = 122
RUNE = 154
TRAP = 155

TEXT_BLOCKS = {"msg": "endmsg", "lore": "endlore", "maplore": "endmaplore", "anim": "mina"}


class Place(NamedTuple):
    path: str
    square: tuple

    def __str__(self):
        return f"{self.path} {self.square}"


@dataclass(eq=False)
class Record:
    """One object. `lines` is where its text lies in the file, inventory included."""

    arch: str
    fields: dict
    lines: range
    inventory: list = field(default_factory=list)

    def text(self, key):
        return self.fields.get(key, "")

    def number(self, key):
        return int(self.fields.get(key, 0))

    @property
    def name(self):
        return self.text("name") or self.arch

    @property
    def type(self):
        return self.number("type")

    @property
    def square(self):
        return self.number("x"), self.number("y")

    @property
    def code(self):
        """What a key and its lock have in common."""
        return self.text("slaying")

    def find(self, *types):
        """List the objects of these types among this one and all that it holds."""
        inside = [found for item in self.inventory for found in item.find(*types)]
        return [self, *inside] if self.type in types else inside


def _read_block(lines, terminator):
    body = []
    for _, line in lines:
        if line == terminator:
            return "\n".join(body)
        body.append(line)
    raise ValueError(f"missing {terminator}")


def parse(text, archetypes=None):
    """Return the top-level records, with their archetypes' fields where they set none."""
    top, unfinished = [], []
    lines = enumerate(text.split("\n"))
    for number, line in lines:
        key, _, value = line.strip().partition(" ")
        if key in ("arch", "Object"):
            inherited = archetypes[value].fields if archetypes and value in archetypes else {}
            record = Record(value, dict(inherited), range(number, number))
            (unfinished[-1].inventory if unfinished else top).append(record)
            unfinished.append(record)
        elif not key or key.startswith("#") or not unfinished:
            continue
        elif key == "end":
            record = unfinished.pop()
            record.lines = range(record.lines.start, number + 1)
        elif key in TEXT_BLOCKS:
            unfinished[-1].fields[key] = _read_block(lines, TEXT_BLOCKS[key])
        else:
            unfinished[-1].fields[key] = value
    if unfinished:
        raise ValueError(f"'{unfinished[-1].arch}' has no end line")
    return top


def read_archetypes(file):
    return {record.arch: record for record in parse(file.read_text("latin-1"))}


class MapFile:
    def __init__(self, file, archetypes):
        self._text = file.read_text("latin-1")
        self.header, *self.objects = parse(self._text, archetypes)
        self._by_square = {}
        for item in self.objects:
            self._by_square.setdefault(item.square, []).append(item)

    def of_type(self, *types):
        return [item for item in self.objects if item.type in types]

    def at(self, square):
        return self._by_square.get(square, [])

    def keys(self, code):
        """List (holder, key) for this lock. A key on the floor is its own holder."""
        return [(top, key) for top in self.objects for key in top.find(KEY) if key.code == code]

    def text_without(self, record):
        lines = self._text.split("\n")
        return "\n".join(lines[:record.lines.start] + lines[record.lines.stop:])
