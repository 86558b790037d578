// Each column is a string, lowest ball first. Groups are found from the left and from below, so the
// first of the largest is the one to take.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

using Board = std::vector<std::string>;
const int WIDTH = 15;
const int HEIGHT = 10;
const char GONE = '.';

// Takes the balls of a colour that are joined to a cell, and counts them.
int take(Board &board, int x, int y, char colour) {
    bool is_on_board = x >= 0 && x < int(board.size()) && y >= 0 && y < int(board[x].size());
    if (!is_on_board || board[x][y] != colour) return 0;
    board[x][y] = GONE;
    return 1 + take(board, x + 1, y, colour) + take(board, x - 1, y, colour) +
           take(board, x, y + 1, colour) + take(board, x, y - 1, colour);
}

void play(Board board) {
    int score = 0;
    int remaining = WIDTH * HEIGHT;
    for (int move = 1;; move++) {
        Board unseen = board;
        int largest = 1;
        int best_x = 0;
        int best_y = 0;
        for (int x = 0; x < int(board.size()); x++) {
            for (int y = 0; y < int(board[x].size()); y++) {
                int size = take(unseen, x, y, board[x][y]);
                if (size <= largest) continue;
                largest = size;
                best_x = x;
                best_y = y;
            }
        }
        if (largest == 1) break;
        char colour = board[best_x][best_y];
        take(board, best_x, best_y, colour);
        for (std::string &column : board)
            column.erase(std::remove(column.begin(), column.end(), GONE), column.end());
        board.erase(std::remove(board.begin(), board.end(), ""), board.end());
        int points = (largest - 2) * (largest - 2);
        score += points;
        remaining -= largest;
        printf("Move %d at (%d,%d): removed %d balls of color %c, got %d points.\n", move,
               best_y + 1, best_x + 1, largest, colour, points);
    }
    if (remaining == 0) score += 1000;
    printf("Final score: %d, with %d balls remaining.\n\n", score, remaining);
}

int main() {
    int games;
    if (scanf("%d", &games) != 1) return 1;
    for (int game = 1; game <= games; game++) {
        Board board(WIDTH, std::string(HEIGHT, GONE));
        for (int y = HEIGHT - 1; y >= 0; y--)
            for (std::string &column : board)
                if (scanf(" %c", &column[y]) != 1) return 1;
        printf("Game %d:\n\n", game);
        play(board);
    }
}
