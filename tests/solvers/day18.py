"""Day 18 as most people write it. Each argument names a mistake to make."""
import heapq
import sys

MISTAKES = sys.argv[1:]


def ways(cells, start):
    """The steps to each key, with the letters on the way, once for each set of letters."""
    queue, seen, found = [(start, 0, frozenset())], {start: [frozenset()]}, []
    for at, steps, needs in queue:
        for step in (at + 1, at - 1, at + 1j, at - 1j):
            cell, old = cells.get(step, "#"), seen.setdefault(step, [])
            if cell == "#" or any("one-way" in MISTAKES or it <= needs for it in old):
                continue
            if cell == "@" and "start-as-wall" in MISTAKES:
                continue
            old.append(needs)
            if cell.islower():
                found.append((step, cell, steps + 1, needs))
            matters = cell.islower() or cell.isupper() and "doors-open" not in MISTAKES
            queue.append((step, steps + 1, needs | {cell.lower()} if matters else needs))
    return found


def search(table, robots, keys, held=frozenset()):
    queue, done, pushed = [(0, 0, robots, held)], set(), 0
    while queue:
        steps, _, robots, held = heapq.heappop(queue)
        state = held if "keys-as-state" in MISTAKES else (frozenset(robots), held)
        if held >= keys:
            return steps
        if state in done:
            continue
        done.add(state)
        moves = [(length, robot, to, key) for robot, at in enumerate(robots)
                 for to, key, length, needs in table[at] if key not in held and needs <= held]
        if "nearest-key" in MISTAKES:
            moves = sorted(moves, key=lambda move: move[0])[:1]
        for length, robot, to, key in moves:
            pushed += 1
            moved = robots[:robot] + (to,) + robots[robot + 1:]
            heapq.heappush(queue, (steps + length, pushed, moved, held | {key}))
    return None


def solve(cells):
    robots = tuple(at for at, cell in cells.items() if cell == "@")
    keys = frozenset(cell for cell in cells.values() if cell.islower())
    table = {at: ways(cells, at) for at, cell in cells.items() if cell == "@" or cell in keys}
    if "robots-alone" in MISTAKES:
        foreign = [keys - {way[1] for way in table[robot]} for robot in robots]
        return sum(search(table, (robot,), keys, held) for robot, held in zip(robots, foreign))
    return search(table, robots, keys)


vault = {x + y * 1j: cell for y, row in enumerate(sys.stdin.read().split()) for x, cell in enumerate(row)}
starts = [at for at, cell in vault.items() if cell == "@"]
if len(starts) == 1:
    print(solve(vault))
    centre = 40 + 40j if "official-size" in MISTAKES else starts[0]
    for index, cell in enumerate("@#@###@#@"):
        vault[centre + index % 3 - 1 + (index // 3 - 1) * 1j] = cell
print(solve(vault))
