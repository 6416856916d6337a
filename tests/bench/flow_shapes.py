"""Flows of any size for the benchmark, shaped like those that designers draw."""

import random

ROOMS_A_LOOP = 10
HUB_LINKS = 6


def branching_flow(rooms, seed):
    """A main way with side branches. Every ten rooms have a loop, and every forty a hub."""
    draw = random.Random(seed)
    links = [(0, 1)]
    count, tip = 2, 1

    def extend(room):
        nonlocal count
        links.append((room, count))
        count += 1
        return count - 1

    def add_branch(room, length):
        for _ in range(length):
            room = extend(room)
        return room

    loops = hubs = 0
    while count < rooms - 1:
        left = rooms - 1 - count
        if left >= 4 and loops < (count + ROOMS_A_LOOP // 2) // ROOMS_A_LOOP:
            start = tip
            tip = add_branch(start, draw.randint(1, 2))
            links.append((add_branch(start, 2), tip))
            loops += 1
        elif left >= HUB_LINKS and hubs < (count + 20) // 40:
            hub = extend(tip)
            tip = [extend(hub) for _ in range(HUB_LINKS - 1)][-1]
            hubs += 1
        elif draw.random() < 0.4:
            add_branch(tip, min(draw.randint(1, 3), left))
            tip = extend(tip) if count < rooms - 1 else tip
        else:
            tip = extend(tip)
    ends = f"room r0 purpose=entrance\nroom r{extend(tip)} purpose=exit\n"
    return ends + "".join(f"r{one} -- r{other}\n" for one, other in links)
