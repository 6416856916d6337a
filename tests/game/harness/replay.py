"""A player who follows given squares across levels, and whom walls and locks really stop.

    replay = Replay(server, keeper, player)
    replay.reset([first, second])
    replay.follow([Leg(first, squares_on_first), Leg(second, squares_on_second)])

On the way the player picks up keys, opens the doors and the locked chests that they fit, breaks
hidden doors that have no lock, and pulls a lever each time that the squares lead over it. Keys are
kept from one level, and one call, to the next.
The keeper only removes monsters and plain doors, and reads where the player is after each step.
"""

import posixpath
from typing import NamedTuple

from .client import DIRECTIONS
from .mapfile import CHEST, CONTAINER, DOOR, EXIT, KEY, LEVER, LOCKED_DOOR, MOVER, TELEPORTER, Place

SETTLE_TICKS = 25  # more than two firings of a stock teleporter
CASCADE_TICKS = 5  # for an opened lock to reach the next door of its doorway
GATE_TICKS = 25  # for a gate to go all the way up or down
PUSH_TICKS = 3  # for a one-way square to push the player on, and let go
MOST_BLOWS = 2000  # a new warrior breaks a door in about 125


class Leg(NamedTuple):
    """A walk on one map, from the square of arrival. The next leg's exit is on the last square."""

    path: str
    squares: list


class Stuck(AssertionError):
    """The player could not step onto `place`."""

    def __init__(self, place, messages):
        super().__init__(f"stuck in front of {place}: {messages}")
        self.place = place
        self.messages = messages


class Replay:
    def __init__(self, server, keeper, player):
        self._server = server
        self._keeper = keeper
        self._player = player
        self.keys_taken = []
        self.levers_pulled = []
        self.doors_opened = []  # the places of locked or hidden doors that stopped the player first
        self.chests_opened = {}  # by place: what the player was told

    def reset(self, paths):
        """Load these maps from their files again, less their monsters and plain doors."""
        for path in paths:
            self._keeper.load_afresh(path)

    def follow(self, legs):
        """Walk the legs. The player must already stand on the first square of the first."""
        self._expect(Place(legs[0].path, legs[0].squares[0]))
        for leg, following in zip(legs, [*legs[1:], None]):
            level = self._server.read_map(leg.path)
            changes = self._player.map_changes
            for before, square in zip(leg.squares, leg.squares[1:]):
                self._step(level, Place(leg.path, before), Place(leg.path, square))
            if following:
                self._take_exit(level, leg, following, changes)

    def keys_held(self):
        return list(self._keeper.identify(self._player.items(self._player.tag), KEY))

    def drop_keys(self):
        for key in self.keys_held():
            self._player.drop(key)
        if self.keys_held():
            raise AssertionError("the player cannot drop a key")

    def _underfoot(self, kind):
        return self._keeper.identify(self._player.items(), kind).items()

    def _expect(self, place):
        if (found := self._keeper.locate(self._player)) != place:
            raise AssertionError(f"the player is on {found}, not on {place}")

    def _push(self, here, there):
        """Try one step. Returns whether it left `here`, and the messages."""
        messages = self._player.step(_offset(here, there))
        found = self._keeper.locate(self._player)
        if found.path == here.path and found not in (here, there):
            raise AssertionError(f"a step from {here} to {there} ended on {found}")
        return found != here, messages

    def _step(self, level, here, there):
        things = level.at(there.square)
        if _has_mechanism(things, MOVER):
            self._player.step(_offset(here, there))
            self._player.wait(PUSH_TICKS)
            return
        if _has_mechanism(level.at(here.square), MOVER):
            self._expect(there)
        else:
            moved, messages = self._push(here, there)
            if not moved:
                self._pass_door(level, here, there, messages)
        if _has_mechanism(things, LEVER):
            self._pull_levers(there)
        if any(thing.find(KEY) for thing in things):
            self._take_keys()
        is_locked_chest = any(thing.type == CONTAINER and thing.code for thing in things)
        if is_locked_chest and there not in self.chests_opened:
            self._try_chest(there)

    def _pass_door(self, level, here, there, messages):
        """The first push has used a key, if the player had one. Only a door gets a second."""
        tries = 0
        for door in level.at(there.square):
            if door.type == LOCKED_DOOR:
                doorway = [each for each in level.of_type(LOCKED_DOOR) if each.code == door.code]
                self._player.wait(CASCADE_TICKS * len(doorway))
                tries = 1
            elif door.type == DOOR and door.number("hidden_door"):
                tries = MOST_BLOWS
        if not any(self._push(here, there)[0] for _ in range(tries)):
            raise Stuck(there, messages)
        self.doors_opened.append(there)

    def _pull_levers(self, place):
        for lever, _ in self._underfoot(LEVER):
            self._player.apply(lever)
            self.levers_pulled.append(place)
        self._player.wait(GATE_TICKS)

    def _take_keys(self):
        for item, key in self._underfoot(KEY):
            self.keys_taken.append(key)
            self._player.pick_up(item)

    def _try_chest(self, place):
        """A route may cross a chest before it has the key, so one that stays shut is no failure."""
        for strongbox, fields in self._underfoot(CONTAINER):
            if not fields.code:
                continue  # a monster's sack
            self._player.apply(strongbox)
            for chest in self._keeper.identify(self._player.items(strongbox.tag), CHEST):
                self.chests_opened[place] = self._player.apply(chest)
                self._player.apply(strongbox)  # while it is open, it hides the ground

    def _take_exit(self, level, leg, following, changes_before):
        ways = [
            way
            for way in level.at(leg.squares[-1])
            if way.type in (EXIT, TELEPORTER) and _leads_to(leg.path, way) == following.path
        ]
        if not ways:
            raise AssertionError(f"{leg.path} {leg.squares[-1]} has no exit to {following.path}")
        fires = ways[0].type == TELEPORTER or (fires_on_step(ways[0]) and len(leg.squares) > 1)
        if not fires:
            self._expect(Place(leg.path, leg.squares[-1]))
            for item, way in self._underfoot(EXIT):
                if way.text("slaying") == ways[0].text("slaying"):
                    self._player.apply(item)
                    break
        self._player.wait(SETTLE_TICKS)
        self._expect(Place(following.path, following.squares[0]))
        if self._player.map_changes != changes_before + 1:
            raise AssertionError(f"the player was sent on again on reaching {following.path}")


def _offset(here, there):
    offset = (there.square[0] - here.square[0], there.square[1] - here.square[1])
    if offset not in DIRECTIONS:
        raise AssertionError(f"the route jumps from {here} to {there}")
    return offset


def _has_mechanism(things, kind):
    return any(thing.type == kind and thing.number("mechanism") for thing in things)


def fires_on_step(way):
    return bool({"walk", "all"} & set(way.text("move_on").split()))


def _leads_to(path, way):
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), way.text("slaying")))
