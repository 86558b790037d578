# Solves boj11559 or mooyo, whichever the input is. `-v bug=NAME` plants a mistake, and
# `-v file=NAME` makes it read NAME.in and write NAME.out.

function fill(row, column, colour,    at) {
    at = row * width + column
    if (row < 0 || row >= height || column < 0 || column >= width) return
    if ((at in seen) || cell[at] != colour) return
    seen[at] = 1
    group[size++] = at
}

function fall(    row, column, lowest, colour) {
    for (column = 0; column < width; column++) {
        lowest = height - 1
        for (row = height - 1; row >= 0; row--) {
            colour = cell[row * width + column]
            if (colour == empty) continue
            if (bug == "falls_one_cell" && lowest > row) lowest = row + 1
            cell[row * width + column] = empty
            cell[lowest-- * width + column] = colour
        }
    }
}

function step(    at, i, row, column, groups) {
    split("", seen)
    for (at = 0; at < height * width; at++) {
        if (cell[at] == empty) continue
        size = 0
        fill(int(at / width), at % width, cell[at])
        for (i = 0; i < size; i++) {
            row = int(group[i] / width)
            column = group[i] % width
            fill(row + 1, column, cell[at])
            fill(row - 1, column, cell[at])
            fill(row, column + 1, cell[at])
            fill(row, column - 1, cell[at])
        }
        if (size < least + (bug == "needs_one_more")) continue
        if (bug == "lone_tiles_stay" && size == 1) continue
        for (i = 0; i < (bug == "pops_only_four" ? 4 : size); i++) cell[group[i]] = empty
        groups++
        if (bug == "falls_after_each_group") fall()
    }
    fall()
    return groups
}

function say(text) {
    if (file == "") print text
    else print text > (file ".out")
}

BEGIN {
    empty = "."; width = 6; least = 4; height = 0
    while ((file == "" ? getline : (getline < (file ".in"))) > 0) {
        if (NF == 2) {
            empty = "0"; width = 10; least = $2 + 0
            continue
        }
        for (column = 0; column < width; column++) cell[height * width + column] = substr($0, column + 1, 1)
        height++
    }
    if (height == 0) exit
    while ((groups = step()) > 0) {
        steps += bug == "counts_groups" ? groups : 1
        if (bug == "stops_after_one_step") break
    }
    if (empty == ".") say(steps + 0)
    else for (row = 0; row < height; row++) {
        line = ""
        for (column = 0; column < width; column++) line = line cell[row * width + column]
        say(line)
    }
}
