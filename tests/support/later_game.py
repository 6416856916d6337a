"""Rewrites Debian's Crossfire data as servers built since January 2021 have it.

Usage: later_game.py installed|checkout GAME FOLDER. It makes no maps.
"""

import io
import re
import sys
import tarfile
from pathlib import Path


def read_images(game):
    """Each image's folder, file name and bytes."""
    data = io.BytesIO((game / "crossfire.0").read_bytes())
    while header := data.readline():
        _, length, path = header.decode().split()
        path = Path(path)
        yield path.parent.name, f"{path.stem}.base{path.suffix}.png", data.read(int(length))


def write_installed(game, archetypes, folder):
    (folder / "crossfire.arc").write_bytes(archetypes)
    (folder / "crossfire.trs").write_bytes((game / "treasures").read_bytes())
    (folder / "crossfire.face").write_text("face bug.111\nmagicmap grey\nend\n")
    with tarfile.open(folder / "crossfire.tar", "w", format=tarfile.USTAR_FORMAT) as tar:
        for _, name, image in read_images(game):
            member = tarfile.TarInfo(name)
            member.size = len(image)
            tar.addfile(member, io.BytesIO(image))


def write_checkout(game, archetypes, folder):
    def write(path, content):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)

    heads = re.split(rb"(?<!\nmore)\n(?=Object )", archetypes)
    for number in range(0, len(heads), 2):
        write(f"arch/{number // 200:02}/{number:04}.arc", b"\n".join(heads[number:number + 2]))
    write("arch/treasures.trs", (game / "treasures").read_bytes())
    for parent, name, image in read_images(game):
        write(f"arch/images/{parent}_/{name}", image)


def main(form, game, folder):
    archetypes = (Path(game) / "archetypes").read_bytes().replace(b"\nMore\n", b"\nmore\n")
    Path(folder).mkdir(exist_ok=True)
    write = write_installed if form == "installed" else write_checkout
    write(Path(game), archetypes, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
