use crate::story;

snapshots! {
    neighbours: story("link", "1 3 / 1 1 2 / 1 / 1 1 1 2");
    straight_line: story("link", "2 4 / 1 0 0 1 / 2 2 2 2 / 1 / 1 1 1 4");
    one_turn: story("link", "3 3 / 1 0 0 / 2 2 0 / 2 2 1 / 1 / 1 1 3 3");
    two_turns_around: story("link", "3 3 / 0 0 0 / 0 2 0 / 1 2 1 / 1 / 3 1 3 3");
    two_turns_between: story("link", "3 5 / 1 0 0 2 2 / 2 2 0 2 2 / 2 2 0 0 1 / 1 / 1 1 3 5");
    three_turns_are_too_many: story("link", "3 3 / 1 0 2 / 2 0 0 / 2 2 1 / 1 / 1 1 3 3");
    line_stays_on_the_board: story("link", "1 3 / 1 2 1 / 1 / 1 1 1 3");
    unlike_and_empty_cells: story("link", "1 4 / 1 2 0 0 / 2 / 1 1 1 2 / 1 3 1 4");
    one_tile_named_twice: story("link", "1 2 / 1 0 / 2 / 1 1 1 1 / 1 2 1 2");
}
