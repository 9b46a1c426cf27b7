"""Day 14 as most people write it. Each argument names a mistake to make."""
import sys

MISTAKES = sys.argv[1:]


def tilt_north(rows):
    columns = ("#".join("".join(sorted(run, reverse=True)) for run in "".join(column).split("#"))
               for column in zip(*rows))
    return tuple(map("".join, zip(*columns)))


def spin(rows):
    for _ in range(4):
        rows = tilt_north(rows)
        turned = list(zip(*rows))[::-1] if "wrong-order" in MISTAKES else zip(*rows[::-1])
        rows = tuple(map("".join, turned))
    return rows


def load(rows):
    if "rows-from-top" in MISTAKES:
        rows = rows[::-1]
    height = len(rows[0]) if "width-for-height" in MISTAKES else len(rows)
    height = 100 if "official-size" in MISTAKES else height
    return sum(row.count("O") * (height - y) for y, row in enumerate(rows))


def part2(rows):
    spins = 10**9 // 4 if "tilts-as-spins" in MISTAKES else 10**9
    spins += ("spin-late" in MISTAKES) - ("spin-early" in MISTAKES)
    name = load if "loads-as-state" in MISTAKES else tuple
    seen, boards = {}, []
    while name(rows) not in seen:
        seen[name(rows)] = len(boards)
        boards.append(rows)
        rows = spin(rows)
    offset = seen[name(rows)]
    left = spins if "no-offset" in MISTAKES else spins - offset
    last = boards[offset + left % (len(boards) - offset)]
    return load(tilt_north(last) if "extra-tilt" in MISTAKES else last)


board = tuple(sys.stdin.read().split())
print("Part 1:", load(board if "no-tilt" in MISTAKES else tilt_north(board)))
print("Part 2:", part2(board))
