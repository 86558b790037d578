// Each column is a string, lowest tile first. A step pops every group that is large enough.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

using Field = std::vector<std::string>;
const char GONE = '-';

// Takes the tiles of a colour that are joined to a cell, and counts them.
int take(Field &field, int x, int y, char colour) {
    bool is_inside = x >= 0 && x < int(field.size()) && y >= 0 && y < int(field[x].size());
    if (!is_inside || field[x][y] != colour) return 0;
    field[x][y] = GONE;
    return 1 + take(field, x + 1, y, colour) + take(field, x - 1, y, colour) +
           take(field, x, y + 1, colour) + take(field, x, y - 1, colour);
}

// Plays the whole chain, and returns its number of steps.
int resolve(Field &field, int min_group) {
    for (int steps = 0;; steps++) {
        Field unseen = field;
        bool has_popped = false;
        for (int x = 0; x < int(field.size()); x++) {
            for (int y = 0; y < int(field[x].size()); y++) {
                char colour = unseen[x][y];
                if (colour == GONE || take(unseen, x, y, colour) < min_group) continue;
                take(field, x, y, colour);
                has_popped = true;
            }
        }
        if (!has_popped) return steps;
        for (std::string &column : field)
            column.erase(std::remove(column.begin(), column.end(), GONE), column.end());
    }
}

Field read_field(int width, int height, char empty) {
    Field field(width);
    char tile;
    for (int row = 0; row < height; row++)
        for (std::string &column : field)
            if (scanf(" %c", &tile) == 1 && tile != empty) column.insert(column.begin(), tile);
    return field;
}
