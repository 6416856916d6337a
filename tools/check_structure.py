#!/usr/bin/env python3
"""Fails if includes between folders form a circle, or if neutral code knows Crossfire.

Usage: check_structure.py [PROJECT_FOLDER]
"""
import re
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCE_FOLDERS = ("pipeline", "stages")
NEUTRAL_FOLDERS = ("stages", "pipeline/core", "pipeline/model")
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
COMMENT = re.compile(r"^\s*//.*", re.MULTILINE)
# Its headers, its type numbers, and those of its fields and archetypes that are no common words.
CROSSFIRE_NAME = re.compile(
    r'#include "[^"]*crossfire/|\bTRAIT_|\bTYPE_[A-Z]|"(slaying|randomitems|move_block|move_on'
    r'|no_pick|nrof|maxhp|sp|blocksview|connected|key2|locked_door\d|door_\d|random_treasure)"'
)


def sources(project: Path, folders: tuple[str, ...]) -> list[Path]:
    """The C files under these folders, relative to the project."""
    return sorted(
        path.relative_to(project)
        for folder in folders
        for path in (project / folder).rglob("*.[ch]")
    )


def find_circle(project: Path) -> list[str]:
    """One include for each step of a circle between folders, or nothing."""
    includes: dict[Path, dict[Path, str]] = {}
    for source in sources(project, SOURCE_FOLDERS):
        for name in INCLUDE.findall((project / source).read_text()):
            header = Path(name) if name.startswith("stages/") else "pipeline" / Path(name)
            if header.parent != source.parent:
                includes.setdefault(source.parent, {})[header.parent] = f"{source} includes {name}"
    try:
        TopologicalSorter(includes).prepare()
    except CycleError as error:
        circle: list[Path] = error.args[1]
        return [f"circle: {includes[user][used]}" for used, user in zip(circle, circle[1:])]
    return []


def find_crossfire_names(project: Path) -> list[str]:
    return [
        f"{source}: {name[0]} belongs in a folder named crossfire"
        for source in sources(project, NEUTRAL_FOLDERS)
        if "crossfire" not in source.parts
        for name in CROSSFIRE_NAME.finditer(COMMENT.sub("", (project / source).read_text()))
    ]


def main() -> int:
    project = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    faults = find_circle(project) + find_crossfire_names(project)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
