use crate::judged;

snapshots! {
    neighbours_and_a_straight_line: judged("uva710", "4 1 / XX X / 1 1 2 1 / 2 1 4 1 / 0 0 0 0 / 0 0");
    path_leaves_the_board: judged("uva710", "3 2 / XXX / XXX / 1 1 3 1 / 1 1 3 2 / 0 0 0 0 / 0 0");
    walled_in_tile_joins_its_neighbours: judged("uva710", "3 3 /  X / XXX /  X / 2 2 1 2 / 2 2 2 1 / 2 1 2 3 / 0 0 0 0 / 0 0");
    longer_path_has_fewer_segments: judged("uva710", "5 4 / X XXX / X  XX / XX  X / XXX X / 1 1 5 4 / 0 0 0 0 / 0 0");
    no_way_in: judged("uva710", "5 3 / XXXXX / XX XX / XXXXX / 2 2 5 2 / 2 2 4 2 / 0 0 0 0 / 0 0");
    trimmed_and_blank_rows: judged("uva710", "3 3 /  / X /   X / 1 2 3 3 / 0 0 0 0 / 1 1 /  / 0 0 0 0 / 0 0");
}
