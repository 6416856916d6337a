"""The dungeon master. It is a character of its own, so that a player never has such powers."""

import re
from contextlib import contextmanager

from .client import Client, ClientError, Item
from .mapfile import Place, parse

TICK_US = 1000
STOPPED_TICK_US = 1_000_000_000
HOME = "/start/Nexus"  # where new characters appear
EMPTY_MAP = "arch map\nname empty\nwidth 25\nheight 25\nend\n"
DUMPS_AT_ONCE = 50  # the server drops a client for whom too many replies pile up
HARMS = (
    "physical magic fire electricity cold confusion acid drain weaponmagic ghosthit poison slow "
    "paralyze fear cancellation deplete death chaos godpower blind life_stealing disease"
).split()


def is_monster_or_plain_door(thing):
    is_whole_and_on_map = "head" not in thing.fields and "env" not in thing.fields
    return is_whole_and_on_map and thing.number("alive") and not thing.number("hidden_door")


class Keeper(Client):
    def __init__(self, server):
        server.write_map(HOME, EMPTY_MAP)  # so that the server has nothing to move or draw there
        super().__init__(server.connect(), "Keeper")
        if not any("Dungeon Master" in line for line in self.command("dm")):
            raise ClientError("the server wants no dungeon master")
        self.commands(["hide", f"goto {HOME}", f"server_speed {TICK_US}"])

    @contextmanager
    def clock_stopped(self):
        """The server still obeys commands, but nothing on any map moves."""
        self.command(f"server_speed {STOPPED_TICK_US}")
        try:
            yield
        finally:
            self.command(f"server_speed {TICK_US}")

    def _dump(self, tags):
        """Return the live objects that have these tags, by tag."""
        found = {}
        for start in range(0, len(tags), DUMPS_AT_ONCE):
            batch = tags[start:start + DUMPS_AT_ONCE]
            replies = self.commands([*(f"dump {tag}" for tag in batch), "stack_clear"])
            for tag, reply in zip(batch, replies):
                found.update({tag: parse(text)[0] for text in reply if text.startswith("arch ")})
        return found

    def inspect(self, thing):
        """Return the live fields of an item or a player."""
        return self._dump([thing.tag])[thing.tag]

    def identify(self, items, *types):
        """Return the live fields of each item of these types, or of all. Some may have vanished."""
        live = self._dump([item.tag for item in items])
        found = {item: live[item.tag] for item in items if item.tag in live}
        return {item: thing for item, thing in found.items() if not types or thing.type in types}

    def locate(self, player):
        return Place(player.map_path(), self.inspect(player).square)

    def _create(self, archetype, *settings):
        *_, stack = self.commands(["stack_clear", f"create {archetype} name tool", "stack_list"])
        tag = int(re.search(r"\[(\d+)\]", " ".join(stack))[1])
        self.commands([*(f"patch {tag} {setting}" for setting in settings), "stack_clear"])
        return Item(tag, self.tag, "tool")

    def _next_tag(self):
        marker = self._create("force")
        self.command(f"free {marker.tag}")
        return marker.tag + 1

    def _give(self, player, item):
        self.commands([f"insert_into {player.tag} {item.tag}", "stack_clear"])

    def protect(self, player):
        """Keep a player alive, and in control of their steps, whatever trap they spring."""
        immunities = [f"resist_{harm} 100" for harm in HARMS]
        immunities.append("undead 1")  # no resistance stops the disease on a needle; this does
        self._give(player, self._create("force", "speed 0", "applied 1", *immunities))

    @contextmanager
    def enchant(self, player, *settings):
        """Give a player a force with these fields for a while. Its `exp` adds speed."""
        force = self._create("force", "speed 0", "applied 1", *settings)
        self._give(player, force)
        try:
            yield
        finally:
            self.commands([f"remove {force.tag}", f"free {force.tag}", "stack_clear"])

    def feed(self, player):
        self.commands([f"patch {player.tag} food 999", "stack_clear"])

    def send(self, traveller, place):
        """Put a character on a square, through an exit that is theirs for the moment."""
        x, y = place.square
        way = self._create("stair_down", f"slaying {place.path}", f"hp {x}", f"sp {y}")
        if traveller is not self:
            self._give(traveller, way)
        traveller.apply(way)
        self.command(f"free {way.tag}")

    def reset(self, path):
        """Have the next visit load this map from its file. Nobody may be on it."""
        reply = self.command(f"reset {path}")
        if not any(line.startswith(("Resetting map", "No such map")) for line in reply):
            raise ClientError(f"{path} was not reset: {reply}")

    def go_home(self):
        self.command(f"goto {HOME}")

    def load_afresh(self, path, removes=is_monster_or_plain_door, stuns=lambda thing: False):
        """Reset a map, and remove or stun what is asked before anything has moved.

        What a removed monster carried drops where the file put the monster. A stunned one stays
        there, and falls to the first blow.
        """
        with self.clock_stopped():
            self.reset(path)
            # Tags are handed out in order, so the map's objects are those between two markers.
            first = self._next_tag()
            self.command(f"goto {path}")
            if self.map_path() != path:
                raise ClientError(f"{path} cannot be entered")
            for tag, thing in self._dump(range(first, self._next_tag())).items():
                if stuns(thing):
                    self.commands([f"patch {tag} {s}" for s in ("speed 0", "hp 0", "ac 20")])
                elif removes(thing):
                    self.command(f"free {tag}")
            self.go_home()
