// A line with at most two turns has a middle leg along some row or some column. Counts of the tiles
// in each rectangle from the corner tell at once whether a leg is clear.
#include <algorithm>
#include <cstdio>
#include <vector>

struct Cell {
    int row, column;
};

// Both count rows and columns from 1.
std::vector<std::vector<int>> tiles, counts;

// Whether a straight leg crosses no tile but those of the query.
bool is_clear(Cell a, Cell b, Cell from, Cell to) {
    auto [top, bottom] = std::minmax(a.row, b.row);
    auto [left, right] = std::minmax(a.column, b.column);
    int count = counts[bottom][right] - counts[top - 1][right] - counts[bottom][left - 1] +
                counts[top - 1][left - 1];
    for (Cell end : {from, to})
        count -= top <= end.row && end.row <= bottom && left <= end.column && end.column <= right;
    return count == 0;
}

bool is_linked(Cell from, Cell to, int rows, int columns) {
    int tile = tiles[from.row][from.column];
    if (tile == 0 || tile != tiles[to.row][to.column]) return false;
    if (from.row == to.row && from.column == to.column) return true;
    auto goes_by = [&](Cell first, Cell second) {
        return is_clear(from, first, from, to) && is_clear(first, second, from, to) &&
               is_clear(second, to, from, to);
    };
    for (int row = 1; row <= rows; row++)
        if (goes_by({row, from.column}, {row, to.column})) return true;
    for (int column = 1; column <= columns; column++)
        if (goes_by({from.row, column}, {to.row, column})) return true;
    return false;
}

int main() {
    int rows, columns;
    while (scanf("%d %d", &rows, &columns) == 2 && rows > 0) {
        tiles.assign(rows + 1, std::vector<int>(columns + 1));
        counts = tiles;
        for (int y = 1; y <= rows; y++) {
            for (int x = 1; x <= columns; x++) {
                if (scanf("%d", &tiles[y][x]) != 1) return 1;
                counts[y][x] =
                    (tiles[y][x] != 0) + counts[y - 1][x] + counts[y][x - 1] - counts[y - 1][x - 1];
            }
        }
        int queries;
        if (scanf("%d", &queries) != 1) return 1;
        while (queries-- > 0) {
            Cell from, to;
            if (scanf("%d %d %d %d", &from.row, &from.column, &to.row, &to.column) != 4) return 1;
            puts(is_linked(from, to, rows, columns) ? "YES" : "NO");
        }
    }
}
