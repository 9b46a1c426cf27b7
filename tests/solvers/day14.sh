# Day 14, part 1, for the file that is named. It counts every line as a row, blank or not.
awk '{
    for (x = 1; x <= length($0); x++) {
        cell = substr($0, x, 1)
        if (cell == "#") free[x] = NR
        if (cell == "O") { rocks++; depth += free[x]++ }
    }
} END { print "load", rocks * NR - depth }' "$1"
