"""The base class of the tests, and the server that they share."""

import tempfile
import unittest
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from .client import Client
from .keeper import HOME, Keeper
from .mapfile import Place
from .pack import Pack
from .replay import Replay
from .server import Server

REPOSITORY = Path(__file__).resolve().parents[3]


def room(name, entry=(2, 2), extra=""):
    """The text of a small hand-made map."""
    header = f"arch map\nname {name}\nwidth 5\nheight 5\nenter_x {entry[0]}\nenter_y {entry[1]}\n"
    floor = "".join(f"arch flagstone\nx {x}\ny {y}\nend\n" for x in range(5) for y in range(5))
    return f"{header}end\n{floor}{extra}"


class World:
    """The running server, its keeper, and an ordinary player who cannot be hurt.

    The tests share the player, because after a logout the server logs an error at the next login.
    """

    def __init__(self, program, installation):
        self.program = program
        self.installation = installation
        self.server = self.keeper = self.player = None
        self._cleanups = ExitStack()

    def start(self):
        """A faulty map can kill the server. The next test then gets a new one."""
        if self.player and self.server.is_running():
            return
        self.close()
        root = self._cleanups.enter_context(tempfile.TemporaryDirectory(prefix="crossfire-"))
        self.server = Server(self.installation, Path(root))
        self._cleanups.callback(self.server.stop)
        self.keeper = self._cleanups.enter_context(closing(Keeper(self.server)))
        self.player = self._cleanups.enter_context(closing(Client(self.server.connect(), "Player")))
        self.keeper.protect(self.player)
        # Now and then a new character is given these, and could open a hidden door at a touch.
        for item in self.player.items(self.player.tag):
            if "lockpick" in item.name:
                self.player.drop(item)
        self.server.complaints()  # it grumbles about its empty folders as it starts

    def close(self):
        self._cleanups.close()
        self.server = self.keeper = self.player = None


@contextmanager
def shared_world(program, installation):
    with closing(World(program, installation)) as GameTest.world:
        yield


class GameTest(unittest.TestCase):
    """Every test also fails if the server logs an error while it runs."""

    world = None

    def setUp(self):
        if not self.world:
            self.skipTest("run these with 'make test-game'")
        self.world.start()
        self.server = self.world.server
        self.keeper = self.world.keeper
        self.player = self.world.player
        self.replay = Replay(self.server, self.keeper, self.player)
        self.game = self.world.installation.game
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="dungeonpack-")))
        self.addCleanup(lambda: self.assertEqual(self.server.complaints(), []))
        self.addCleanup(self._go_home)

    def _go_home(self):
        """A map cannot be reset under anyone, and the next test may bake the same keys."""
        self.replay.drop_keys()
        self.keeper.go_home()
        self.keeper.send(self.player, Place(HOME, (-1, -1)))
        self.keeper.feed(self.player)

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def bake(self, manifest, with_game=False):
        """Bake a manifest, given as a file or as its lines."""
        if not isinstance(manifest, Path):
            manifest = self.write("trial.manifest", "\n".join(manifest) + "\n")
        flags = ["--game", self.game] if with_game else []
        return Pack(self.world.program, manifest, Path(tempfile.mkdtemp(dir=self.folder)), flags)

    def deploy(self, manifest, with_game=False):
        """Bake, lay the pack over the server's maps, and return its levels."""
        pack = self.pack = self.bake(manifest, with_game)
        for path, text in pack.maps().items():
            self.server.write_map(path, text)
        return pack.levels()
