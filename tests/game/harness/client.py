"""A headless Crossfire client: the protocol, and what any player can do."""

import re
import socket
import struct
from typing import NamedTuple

REPLY_TIMEOUT_S = 60  # only ever reached when the server hangs
GROUND = 0
DIRECTIONS = {
    (0, -1): "north",
    (1, -1): "northeast",
    (1, 0): "east",
    (1, 1): "southeast",
    (0, 1): "south",
    (-1, 1): "southwest",
    (-1, 0): "west",
    (-1, -1): "northwest",
}
CHARACTER = (
    "race human_player",
    "class warrior_class",
    *(f"{stat} 15" for stat in ("Str", "Dex", "Con")),
    *(f"{stat} 9" for stat in ("Int", "Wis", "Pow", "Cha")),
)
VIEW = 25  # squares across: the most that the server shows


class ClientError(Exception):
    """The server refused a request, went quiet or hung up."""


class Item(NamedTuple):
    tag: int
    holder: int  # a tag, or GROUND
    name: str


def _counted(text):
    return bytes([len(text)]) + text.encode("latin-1")


class Client:
    """A new character on a new account. Every method returns once the server has acted."""

    def __init__(self, connection, name):
        connection.settimeout(REPLY_TIMEOUT_S)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._connection = connection
        self._input = connection.makefile("rb")
        self._items = {}
        self._messages = []
        self.tag = 0
        self.map_changes = 0
        self.faces_seen = set()
        self._log_in(name)

    def close(self):
        self._input.close()
        self._connection.close()

    def _log_in(self, name):
        self._send(b"version 1023 1029 dungeonpack tests")
        self._send(f"setup loginmethod 2 facecache 1 mapsize {VIEW}x{VIEW}".encode())
        self._send(b"accountnew " + _counted(name) + _counted(name))
        self._await(b"accountplayers")
        choices = b"".join(_counted(choice + "\0") for choice in CHARACTER)
        self._send(b"createplayer " + _counted(name) + _counted(name) + choices)
        self._await(b"addme_success")
        self.wait(0)

    def _send(self, *packets):
        self._connection.sendall(b"".join(struct.pack(">H", len(p)) + p for p in packets))

    def _read(self, size):
        data = self._input.read(size)
        if len(data) < size:
            raise ClientError("the server hung up")
        return data

    def _await(self, wanted):
        """Read up to the packet named, and return the messages that came on the way."""
        name = None
        while name != wanted:
            # The server holds small packets back until the last one is acknowledged.
            self._connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            (size,) = struct.unpack(">H", self._read(2))
            name, _, body = self._read(size).partition(b" ")
            self._handle(name, body)
        messages, self._messages = self._messages, []
        return messages

    def _handle(self, name, body):
        if name == b"drawextinfo":
            self._messages.append(body.decode("latin-1").split(" ", 3)[-1])
        elif name == b"failure":
            raise ClientError(body.decode("latin-1"))
        elif name == b"player":
            (self.tag,) = struct.unpack_from(">I", body)
        elif name == b"newmap":
            self.map_changes += 1
        elif name == b"face2":
            self.faces_seen.add(body[7:].decode("latin-1"))
        elif name == b"item2":
            self._note_items(body)
        elif name == b"delinv":
            self._items = {t: item for t, item in self._items.items() if item.holder != int(body)}
        elif name == b"delitem":
            for (tag,) in struct.iter_unpack(">I", body):
                self._items.pop(tag, None)

    def _note_items(self, body):
        (holder,) = struct.unpack_from(">I", body)
        offset = 4
        while offset < len(body):
            tag, name_size = struct.unpack_from(">I12xB", body, offset)
            names = body[offset + 17:offset + 17 + name_size]
            self._items[tag] = Item(tag, holder, names.split(b"\0")[0].decode("latin-1"))
            offset += 17 + name_size + 9

    def commands(self, texts):
        """Send commands all at once, and return the messages of each."""
        self._send(*(b"ncom " + struct.pack(">Hi", 0, 0) + t.encode("latin-1") for t in texts))
        return [self._await(b"comc") for _ in texts]

    def command(self, text):
        return self.commands([text])[0]

    def wait(self, ticks):
        """Catch up with the server, let `ticks` more pass, and return the messages meanwhile."""
        messages = []
        if ticks:
            messages += self._report_ticks(True)
            for _ in range(ticks):
                messages += self._await(b"tick")
        return messages + self._report_ticks(False)

    def _report_ticks(self, wanted):
        """Ticks are asked for only while they are read, or they would swamp an idle client."""
        self._send(b"setup tick %d" % wanted)
        return self._await(b"setup")

    def _request(self, packet):
        self._send(packet.encode())
        return self.wait(0)

    def map_path(self):
        for line in self.command("mapinfo"):
            if match := re.search(r"\((/[^()]*)\) in ", line):
                return match[1]
        raise ClientError("mapinfo named no map")

    def step(self, offset):
        """Move one square, or attack or unlock whatever is in the way."""
        return self.command(DIRECTIONS[offset])

    def items(self, holder=GROUND):
        """List what is underfoot (top first), or what is seen inside the object `holder`."""
        self.wait(2)  # these lists are sent with the next tick
        return [item for item in self._items.values() if item.holder == holder]

    def apply(self, item):
        return self._request(f"apply {item.tag}")

    def look_at(self, offset):
        return self._request(f"lookat {offset[0]} {offset[1]}")

    def pick_up(self, item):
        return self._request(f"move {self.tag} {item.tag} 0")

    def drop(self, item):
        return self._request(f"move {GROUND} {item.tag} 0")
