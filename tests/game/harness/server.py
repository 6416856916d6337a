"""Debian's Crossfire server, unpacked but not installed, on a throw-away tree."""

import os
import pwd
import re
import shutil
import socket
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from . import network
from .mapfile import MapFile, read_archetypes

ADDRESS = ("127.0.0.1", 13327)
START_TIMEOUT_S = 60
# An unknown archetype is logged only at debug level, as "Discarding". Plugins are off, so that
# rolled loot with a script is no fault of the map.
COMPLAINT = re.compile(r"\[EE\] (?!The requested plugin)|\[WW\]|Discarding|BUG")


@dataclass(frozen=True)
class Installation:
    package: Path
    game: Path

    @property
    def binary(self):
        return self.package / "usr/sbin/crossfire-server"

    def obstacle(self):
        """Say what is missing, or return None."""
        for needed in (self.binary, self.game / "archetypes", self.game / "maps/start/Nexus"):
            if not needed.exists():
                return f"{needed} is missing; 'make setup' fetches it"
        return None


def _open_up(folder):
    """Make `folder` a real one. If it was a link to the game's, it now links to what that holds."""
    if folder.is_symlink():
        stock = folder.readlink()
        folder.unlink()
        folder.mkdir()
        for entry in stock.iterdir():
            (folder / entry.name).symlink_to(entry)
    folder.mkdir(exist_ok=True)


class Server:
    def __init__(self, installation, root):
        if not network.is_isolated():
            raise RuntimeError("the server is only started in a private network")
        self.archetypes = read_archetypes(installation.game / "archetypes")
        self._root = root
        self._maps = root / "data/maps"
        self._log = root / "server.log"
        self._log_read = 0
        self._build_tree(installation)
        self._process = self._start(self._hand_over())

    def _build_tree(self, installation):
        """Copy what the server needs, since its user may be unable to read the clone."""
        root = self._root
        for name in ("data", "tmp", "local/players", "local/account", "local/unique-items"):
            (root / name).mkdir(parents=True)
        for entry in installation.game.iterdir():
            (root / "data" / entry.name).symlink_to(entry)
        shutil.copy(installation.binary, root)
        shutil.copytree(installation.package / "etc/crossfire", root / "conf")
        (root / "conf/dm_file").write_text("*:*:*\n")
        (root / "conf/metaserver2").write_text("metaserver2_notification off\n")
        self._log.touch()

    def _hand_over(self):
        """The server refuses root, so root gives the tree away. Returns how to run as its owner."""
        if os.geteuid() != 0:
            return {}
        nobody = pwd.getpwnam("nobody")
        for folder, _, files in os.walk(self._root):
            for path in (folder, *(os.path.join(folder, name) for name in files)):
                os.chown(path, nobody.pw_uid, nobody.pw_gid, follow_symlinks=False)
        return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def _start(self, owner):
        root = self._root
        # It needs none of the namespace's powers, and must not outlive a run that is killed.
        command = [shutil.which("setpriv"), "--ambient-caps=-all", "--pdeathsig=KILL"]
        command += [root / "crossfire-server", "-d", "-disable-plugin", "All"]
        command += ["-p", str(ADDRESS[1]), "-tmpdir", root / "tmp", "-log", self._log]
        for name in ("conf", "data", "local"):
            command += [f"-{name}", root / name]
        with self._log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            return subprocess.Popen(command, cwd=root, env={"LC_ALL": "C"}, **streams, **owner)

    def is_running(self):
        return self._process.poll() is None

    def stop(self):
        self._process.kill()
        self._process.wait()

    def connect(self):
        deadline = time.monotonic() + START_TIMEOUT_S
        while self.is_running() and time.monotonic() < deadline:
            try:
                return socket.create_connection(ADDRESS)
            except ConnectionRefusedError:
                time.sleep(0.02)  # it has no way to say that it has started to listen
        raise RuntimeError("the server is not there:\n" + self._log.read_text("latin-1")[-2000:])

    def complaints(self):
        """Return the errors and warnings that were logged since the last call."""
        with self._log.open("rb") as log:
            log.seek(self._log_read)
            fresh = log.read()
        fresh = fresh[: fresh.rfind(b"\n") + 1]
        self._log_read += len(fresh)
        return [line for line in fresh.decode("latin-1").splitlines() if COMPLAINT.search(line)]

    def write_map(self, path, text):
        """Add or replace a map. The game's own files are never written."""
        file = self._maps
        for name in path.strip("/").split("/"):
            _open_up(file)
            file.chmod(0o755)
            file /= name
        file.unlink(missing_ok=True)
        file.write_bytes(text.encode("latin-1"))
        file.chmod(0o644)

    def read_map(self, path):
        return MapFile(self._maps / path.lstrip("/"), self.archetypes)
