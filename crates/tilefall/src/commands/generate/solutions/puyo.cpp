// Builds the target a column at a time, in upright pairs. A column of odd height starts with its
// lowest tile under five of another colour, which pop. Those come first, while every column beside
// them has at most one tile, so that nothing else pops with them.
#include <array>
#include <cstdio>
#include <vector>

int main() {
    int rows, width, colours;
    if (scanf("%d %d %d", &rows, &width, &colours) != 3) return 1;
    // Each column's tiles, lowest first.
    std::vector<std::vector<int>> columns(width);
    for (int row = 0; row < rows; row++) {
        for (auto &column : columns) {
            int tile;
            if (scanf("%d", &tile) != 1) return 1;
            if (tile) column.insert(column.begin(), tile);
        }
    }
    // The column, the top tile and the bottom one.
    std::vector<std::array<int, 3>> drops;
    for (int x = 0; x < width; x++) {
        if (columns[x].size() % 2 == 0) continue;
        int filler = columns[x][0] == 1 ? 2 : 1;
        drops.push_back({x, filler, columns[x][0]});
        drops.insert(drops.end(), 2, {x, filler, filler});
    }
    for (int x = 0; x < width; x++)
        for (size_t y = columns[x].size() % 2; y < columns[x].size(); y += 2)
            drops.push_back({x, columns[x][y + 1], columns[x][y]});
    printf("%d\n", int(drops.size()));
    for (auto [x, top, bottom] : drops) printf("1 %d %d %d\n", x + 1, top, bottom);
}
