#!/usr/bin/env python3
"""Rewrites generator 2's added.facts from the `archetypes` file of an installed game.

The archetypes already listed are kept and brought up to date. Each NAME is added, unless it is
among generator 1's facts, which never change.
"""

from __future__ import annotations

import argparse
import sys
from dataclasses import dataclass, field
from pathlib import Path

STYLES = Path(__file__).resolve().parent.parent / "styles"
RELEASED = STYLES / "generator1/crossfire/archetypes.facts"
FACTS = STYLES / "generator2/crossfire/added.facts"

HEADER = """\
# The archetypes that generator 2 knows when no game is installed, beside generator 1's.
# One archetype a line, sorted bytewise. `parts` comes last, and lists the offsets of the squares
# after the head, with a ! on each that blocks unlike it.
# Source: the `archetypes` file of Crossfire 1.75, by the Crossfire Development Team.
# Generated: refresh it, or add archetypes, with `tools/archetype_facts.py GAME_DIR [NAME...]`.
"""

FIELDS = (
    "type face move_block move_allow move_on monster generator alive is_floor no_pick auto_apply "
    "no_drop startequip is_used_up one_hit connected exp hp sp level nrof slaying randomitems "
    "invisible speed move_off move_slow_penalty attacktype lifesave weight"
).split()

WALL_SUFFIXES = ("0 1_3 1_4 2_1_2 1_2 2_2_4 2_2_1 3_1 1_1 2_2_3 2_2_2 3_3 2_1_1 3_4 3_2 4").split()

# The lines inside these blocks are text or face names, even those that look like fields.
BLOCK_ENDS = {"msg": "endmsg", "lore": "endlore", "anim": "mina"}


@dataclass
class Archetype:
    fields: dict[str, str] = field(default_factory=dict)
    tails: list[Archetype] = field(default_factory=list)


def parse_archetypes(text: str) -> dict[str, Archetype]:
    """The heads by name. Inventories are skipped, and `More` parts hang off their head."""
    heads: dict[str, Archetype] = {}
    head = current = Archetype()
    depth, more, block_end = 0, False, ""
    for line in text.split("\n"):
        key, _, value = line.strip().partition(" ")
        value = value.strip()
        if block_end:
            if key == block_end:
                block_end = ""
        elif depth == 0:
            if key == "More":
                more = True
            elif key == "Object":
                current = Archetype()
                if more:
                    head.tails.append(current)
                else:
                    head = heads[value] = current
                depth, more = 1, False
        elif key in BLOCK_ENDS:
            block_end = BLOCK_ENDS[key]
        elif key == "arch":
            depth += 1
        elif key == "end":
            depth -= 1
        elif depth == 1:
            current.fields[key] = value
    if depth or not heads:
        raise ValueError("the archetypes file is empty or cut short")
    return heads


def is_wall_piece(name: str, archetypes: dict[str, Archetype]) -> bool:
    family, _, suffix = name.partition("_")
    return suffix in WALL_SUFFIXES and all(f"{family}_{s}" in archetypes for s in WALL_SUFFIXES)


def quoted(value: str) -> str:
    if '"' in value:
        raise ValueError(f"cannot write a value that holds a double quote: {value}")
    return f'"{value}"' if any(c.isspace() or c == "#" for c in value) else value


def blocks(archetype: Archetype) -> bool:
    moves = archetype.fields.get("move_block", "").split()
    return ("all" in moves or "walk" in moves) and "-walk" not in moves


def part(head: Archetype, tail: Archetype) -> str:
    mark = "!" if blocks(tail) != blocks(head) else ""
    return f"{tail.fields.get('x', '0')},{tail.fields.get('y', '0')}{mark}"


def fact_line(name: str, archetypes: dict[str, Archetype]) -> str:
    archetype = archetypes[name]
    keys = ["name", *FIELDS] if is_wall_piece(name, archetypes) else FIELDS
    words = [name]
    words += [f"{key}={quoted(archetype.fields[key])}" for key in keys if archetype.fields.get(key)]
    if archetype.tails:
        words.append("parts=" + ";".join(part(archetype, tail) for tail in archetype.tails))
    return " ".join(words) + "\n"


def listed_names(facts: Path) -> set[str]:
    lines = facts.read_text(encoding="utf-8").splitlines() if facts.exists() else []
    return {line.split()[0] for line in lines if line.strip() and not line.startswith("#")}


def refresh(game_dir: Path, added: list[str]) -> None:
    source = game_dir / "archetypes"
    archetypes = parse_archetypes(source.read_text(encoding="utf-8", errors="replace"))
    names = sorted(listed_names(FACTS).union(added) - listed_names(RELEASED), key=str.encode)
    unknown = [name for name in names if name not in archetypes]
    if unknown:
        raise ValueError(f"not in {source}: {' '.join(unknown)}")
    if any(" " in name for name in names):
        raise ValueError("a name with a blank in it cannot be listed")
    text = HEADER + "".join(fact_line(name, archetypes) for name in names)
    FACTS.write_bytes(text.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game_dir", metavar="GAME_DIR", type=Path, help="the game's data directory")
    parser.add_argument("names", metavar="NAME", nargs="*", default=[], help="an archetype to add")
    arguments = parser.parse_args()
    try:
        refresh(arguments.game_dir, arguments.names)
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
