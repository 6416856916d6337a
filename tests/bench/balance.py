"""What players meet in the game's own random dungeons, and in the imported ones.

Both sides are measured from the maps' text by the same code. Exits with the same parameters are
sampled together, and count as often as the game has them.
"""

import json
import re
from collections import defaultdict
from statistics import mean
from typing import NamedTuple

# random_map rolls its chests at once. With this list, each draw leaves one of these to be counted.
TOKEN = "clover"
COUNTING_LIST = f"treasure chest\n  arch {TOKEN}\nend\ntreasure real_chest"
LEVELS_SAMPLED = 32  # of each set of parameters, at the least
FEWEST_CHAINS = 2
UNSTYLED_FACTOR = 8  # more, where a level may draw any monster, from a kobold to a dragon
OWN_SAMPLES_EACH = 4  # baked chains for each of the game's, since they cost so little
FIGURES = ("monsters", "experience", "draws")
BANDS = {"0 to 4": range(5), "5 to 14": range(5, 15), "15 and above": range(15, 1 << 30)}


class Stock(NamedTuple):
    difficulty: int
    monsters: int
    experience: int
    draws: int


def read_objects(text, opening="arch "):
    """Each object's fields and how deep it lies, the innermost first."""
    open_objects = []
    for line in re.sub(r"(?ms)^(msg|lore)\n(.*?)^end\1$", fold_block, text).splitlines():
        if line.startswith(opening) or line.startswith("arch "):
            open_objects.append({"arch": line.partition(" ")[2]})
        elif line == "end" and open_objects:
            yield open_objects.pop(), len(open_objects)
        elif open_objects:
            key, _, value = line.partition(" ")
            open_objects[-1][key] = value


def fold_block(match):
    return f"{match[1]} {json.dumps(match[2])}"


def message_of(fields):
    return json.loads(fields.get("msg", '""'))


def number_in(parameters, key):
    found = re.findall(rf"(?m)^{key} +([-\d.]+)", parameters)
    return float(found[-1]) if found else 0


def game_difficulty(parameters):
    rise = number_in(parameters, "difficulty_increase") or 1
    return int(number_in(parameters, "difficulty") or number_in(parameters, "dungeon_level") * rise)


class Scales:
    def __init__(self, game):
        text = (game / "archetypes").read_text("latin-1")
        self.archetypes = {fields["arch"]: fields for fields, _ in read_objects(text, "Object ")}

    def weigh(self, text, difficulty):
        monsters = experience = draws = 0
        for own, depth in read_objects(text):
            fields = {**self.archetypes.get(own["arch"], {}), **own}
            if depth == 0 and "1" in (fields.get("monster"), fields.get("generator")):
                monsters += 1
                experience += int(fields.get("exp", 0))
            elif own["arch"] == TOKEN and depth > 0:
                draws += max(1, int(fields.get("nrof", 1)))
            elif own.get("randomitems") == "chest":
                draws += max(0, int(own.get("hp", 0)))
        return Stock(difficulty, monsters, experience, draws)


def stock_exits(game, manifest):
    """The sections of the imported manifest, by the parameters of their exits."""
    sections = defaultdict(list)
    maps = {}
    for section in re.split(r"(?m)^(?=\[chain )", manifest)[1:]:
        path, x, y = re.findall(r"(?m)^origin_\w+ (.*)", section)
        if path not in maps:
            maps[path] = list(read_objects((game / f"maps{path}").read_text("latin-1")))
        for fields, _ in maps[path]:
            if (fields.get("slaying"), fields.get("x", "0"), fields.get("y", "0")) == ("/!", x, y):
                sections[message_of(fields)].append(section)
                break
    return sections


def is_side_dungeon(parameters):
    return bool(re.search(r"decorstyle (wealth|minerals)2\n(.*\n)*decoroptions -1", parameters))


def next_parameters(text, parameters):
    """Those of the level's way on, or None."""
    messages = [message_of(own) for own, _ in read_objects(text) if own.get("slaying") == "/!"]
    number = number_in(parameters, "dungeon_level") + 1
    onward = [message for message in messages if number_in(message, "dungeon_level") == number]
    if not onward or number >= number_in(parameters, "dungeon_depth"):
        return None
    return min(onward, key=is_side_dungeon)


def samples_for(section):
    first, last = (number_in(section, key) for key in ("dungeon_level", "dungeon_depth"))
    levels = LEVELS_SAMPLED * (1 if "\nmonsterstyle " in section else UNSTYLED_FACTOR)
    return max(FEWEST_CHAINS, int(levels // (last - max(first, 1) + 1)))


def generated_chains(bench, scales, exits):
    """For each exit's parameters, chains of Stock, made by following random_map's own exits."""
    chains = {exit: [[] for _ in range(samples_for(exits[exit][0]))] for exit in exits}
    waiting = [(chain, exit) for exit in exits for chain in chains[exit]]
    seeds = iter(range(1, 1 << 30))
    treasures = (bench.game / "treasures").read_text("latin-1")
    treasures = re.sub(r"(?m)^treasure(one)? chest$", COUNTING_LIST, treasures)
    while waiting:
        texts = [f"{parameters}\nrandom_seed {next(seeds)}\n" for _, parameters in waiting]
        runs = bench.random_maps(texts, treasures)
        if runs is None:
            return None
        following = []
        for (chain, parameters), (_, text) in zip(waiting, runs):
            if text:
                chain.append(scales.weigh(text, game_difficulty(parameters)))
                following.append((chain, next_parameters(text, parameters)))
        waiting = [(chain, parameters) for chain, parameters in following if parameters]
    return chains


def baked_chains(bench, scales, top, section, model):
    """Copies of one imported chain. `model` is one of the game's, for its difficulties."""
    keys = re.sub(r"(?m)^(\[chain |origin_|random_seed|final_map|final_exit).*\n", "", section)
    count = samples_for(section) * OWN_SAMPLES_EACH
    pack = bench.scratch / "pack"
    manifest = bench.manifest(f"{top}[chain c]\ncount {count}\n{keys}")
    bench.run(bench.command("bake", manifest, "-o", f"{pack}/"))
    chains = defaultdict(list)
    for level in map(json.loads, (pack / "levels.jsonl").read_text().splitlines()):
        if "parent" not in level:
            chain = chains[level["chain"]]
            difficulty = model[min(len(chain), len(model) - 1)].difficulty
            text = (pack / f"maps{level['path']}").read_text("latin-1")
            chain.append(scales.weigh(text, difficulty))
    return list(chains.values())


def band_total(exits, chains, band, figure):
    """Over the whole game, for the levels of these difficulties."""
    def total(chain):
        return sum(getattr(level, figure) for level in chain if level.difficulty in band)

    return sum(len(exits[exit]) * mean(map(total, chains[exit])) for exit in exits)


def typical_experience(chains):
    """Without the top quarter, since one hand-made room can outweigh the rest of a small chain."""
    totals = sorted(sum(level.experience for level in chain) for chain in chains)
    return mean(totals[:len(totals) - len(totals) // 4])


def compare_balance(bench):
    """Labels and values, or nothing if random_map cannot run here."""
    scales = Scales(bench.game)
    manifest = bench.ask("import", "--game", bench.game)["manifest"]
    exits = stock_exits(bench.game, manifest)
    theirs = generated_chains(bench, scales, exits)
    if not theirs:
        return
    top = manifest.partition("[chain ")[0]
    ours = {
        exit: baked_chains(bench, scales, top, exits[exit][0], max(theirs[exit], key=len))
        for exit in exits
    }
    yield "baked over the game's", "".join(f"{figure:<12}" for figure in FIGURES)
    for name, band in BANDS.items():
        totals = ([band_total(exits, side, band, f) for side in (ours, theirs)] for f in FIGURES)
        yield f"difficulty {name}", "".join(f"{baked / game:<12.2f}" for baked, game in totals)
    ratios = [
        (typical_experience(ours[exit]) + 1) / (typical_experience(theirs[exit]) + 1)
        for exit in exits
    ]
    yield "a chain's experience, least and most", f"{min(ratios):.2f} to {max(ratios):.2f}"
