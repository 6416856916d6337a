"""What the real-game tests stand on, from the bottom up.

network   a private network namespace for the whole run
mapfile   a reader for maps, archetypes and the server's dumps
server    the server, on a throw-away tree
client    the protocol, and what any player can do
keeper    the dungeon master, who is a second character
replay    a player who follows given squares across levels
pack      baking, and what `show --json` says of the result
case      the base class of the tests, and the server that they share
"""
