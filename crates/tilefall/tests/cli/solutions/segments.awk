# Solves uva710. `-v bug=NAME` plants a mistake.

function is_free(x, y,    margin) {
    margin = bug == "stays_on_the_board" ? 0 : 1
    if (x < 1 - margin || x > width + margin || y < 1 - margin || y > height + margin) return 0
    return x < 1 || y < 1 || y > height || substr(rows[y], x, 1) != "X"
}

function fewest(x1, y1, x2, y2,    head, tail, way, x, y) {
    split("", segments)
    xs[0] = x1; ys[0] = y1; segments[x1, y1] = 0; tail = 1
    for (head = 0; head < tail; head++) {
        if (bug == "at_most_two_turns" && segments[xs[head], ys[head]] == 3) break
        for (way = 1; way <= 4; way++) {
            x = xs[head] + across[way]; y = ys[head] + down[way]
            while (is_free(x, y)) {
                if (!((x, y) in segments)) {
                    segments[x, y] = segments[xs[head], ys[head]] + 1
                    xs[tail] = x; ys[tail++] = y
                } else if (bug == "stops_at_a_visited_cell") break
                x += across[way]; y += down[way]
            }
            if (x == x2 && y == y2) return segments[xs[head], ys[head]] + 1
        }
    }
    return 0
}

BEGIN {
    split("1 -1 0 0", across); split("0 0 1 -1", down)
    while ((getline) > 0 && $1 > 0) {
        width = $1 + 0; height = $2 + 0
        for (y = 1; y <= height; y++) {
            getline
            rows[y] = $0
            if (bug == "skips_leading_spaces") sub(/^ +/, "", rows[y])
        }
        print "Board #" ++boards ":"
        if (bug != "pairs_count_on") pairs = 0
        while ((getline) > 0 && $1 > 0) {
            count = fewest($1 + 0, $2 + 0, $3 + 0, $4 + 0)
            print "Pair " ++pairs ": " (count ? count " segments." : "impossible.")
        }
        print ""
    }
}
