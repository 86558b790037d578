// Each column is a stack, lowest tile first. A click floods its group, and closes up the columns.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

using Column = std::vector<int>;
std::vector<Column> columns;

int tile(int x, int y) {
    bool is_on_board = x >= 0 && x < int(columns.size()) && y >= 0 && y < int(columns[x].size());
    return is_on_board ? columns[x][y] : 0;
}

void close_up(Column &column) {
    column.erase(std::remove(column.begin(), column.end(), 0), column.end());
}

void drop_empty_columns() {
    columns.erase(std::remove(columns.begin(), columns.end(), Column()), columns.end());
}

// Returns the size of the group at a tile, and removes it if that is two or more.
int click(int x, int y) {
    int colour = tile(x, y);
    std::vector<std::pair<int, int>> group = {{x, y}};
    columns[x][y] = 0;
    int left = x;
    int right = x;
    for (size_t next = 0; next < group.size(); next++) {
        auto [a, b] = group[next];
        for (auto [c, d] : {std::pair(a + 1, b), {a - 1, b}, {a, b + 1}, {a, b - 1}}) {
            if (tile(c, d) != colour) continue;
            columns[c][d] = 0;
            group.emplace_back(c, d);
            left = std::min(left, c);
            right = std::max(right, c);
        }
    }
    if (group.size() == 1) columns[x][y] = colour;
    for (int at = left; at <= right; at++) close_up(columns[at]);
    drop_empty_columns();
    return int(group.size());
}

int main() {
    int side, clicks;
    while (scanf("%d %d", &side, &clicks) == 2) {
        columns.assign(side, Column(side));
        for (int y = side - 1; y >= 0; y--)
            for (Column &column : columns)
                if (scanf("%d", &column[y]) != 1) return 1;
        for (Column &column : columns) close_up(column);
        drop_empty_columns();
        for (long long row, column; clicks-- > 0 && scanf("%lld %lld", &row, &column) == 2;) {
            bool is_inside = row >= 1 && row <= side && column >= 1 && column <= side;
            int x = is_inside ? int(column) - 1 : -1;
            int y = is_inside ? int(row) - 1 : -1;
            int size = tile(x, y) ? click(x, y) : 0;
            if (size > 1) printf("%d\n", size);
            else puts(size == 1 ? "only one!" : "empty!");
        }
    }
}
