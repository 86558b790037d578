// A breadth-first search, in which one step is a whole straight segment.
#include <cstdio>
#include <utility>
#include <vector>

using Cell = std::pair<int, int>;

// The board with an empty margin, by column and then by row.
std::vector<std::vector<char>> has_tile;

// Returns the fewest segments between two tiles, or 0 if there is no path.
int fewest_segments(Cell from, Cell to) {
    int width = int(has_tile.size());
    int height = int(has_tile[0].size());
    std::vector<std::vector<int>> segments(width, std::vector<int>(height, -1));
    segments[from.first][from.second] = 0;
    std::vector<Cell> queue = {from};
    for (size_t next = 0; next < queue.size(); next++) {
        auto [start_x, start_y] = queue[next];
        int count = segments[start_x][start_y] + 1;
        for (auto [dx, dy] : {Cell(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            int x = start_x + dx;
            int y = start_y + dy;
            for (; x >= 0 && x < width && y >= 0 && y < height; x += dx, y += dy) {
                if (Cell(x, y) == to) return count;
                if (has_tile[x][y]) break;
                // From a cell that was reached sooner, the rest of this line costs no more.
                if (segments[x][y] >= 0 && segments[x][y] < count) break;
                if (segments[x][y] < 0) queue.emplace_back(x, y);
                segments[x][y] = count;
            }
        }
    }
    return 0;
}

int main() {
    int width, height;
    for (int board = 1; scanf("%d %d", &width, &height) == 2 && width > 0; board++) {
        has_tile.assign(width + 2, std::vector<char>(height + 2));
        for (int y = 1; y <= height; y++) {
            getchar();  // The end of the line before.
            for (int x = 1; x <= width; x++) has_tile[x][y] = getchar() == 'X';
        }
        printf("Board #%d:\n", board);
        for (int pair = 1;; pair++) {
            Cell from, to;
            int read = scanf("%d %d %d %d", &from.first, &from.second, &to.first, &to.second);
            if (read != 4 || from.first == 0) break;
            int segments = fewest_segments(from, to);
            if (segments > 0) printf("Pair %d: %d segments.\n", pair, segments);
            else printf("Pair %d: impossible.\n", pair);
        }
        putchar('\n');
    }
}
