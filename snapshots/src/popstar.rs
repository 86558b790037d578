use crate::story;

snapshots! {
    tiles_fall: story("popstar", "3 1 / 3 1 2 / 1 1 2 / 2 3 3 / 2 1");
    column_closes: story("popstar", "3 1 / 2 1 3 / 3 1 2 / 2 1 3 / 1 2");
    two_columns_close_at_once: story("popstar", "4 1 / 1 2 1 3 / 1 3 1 2 / 1 1 1 3 / 1 2 1 2 / 1 1");
    lone_tile_stays: story("popstar", "2 1 / 1 2 / 2 1 / 1 1");
    empty_cell: story("popstar", "2 2 / 1 1 / 2 3 / 2 1 / 2 2");
    fallen_tiles_join: story("popstar", "3 2 / 1 2 3 / 4 4 2 / 1 3 2 / 2 1 / 1 1");
    ring_drops_its_centre: story("popstar", "3 1 / 1 1 1 / 1 2 1 / 1 1 1 / 3 3");
    board_is_cleared: story("popstar", "2 3 / 1 2 / 1 2 / 1 1 / 1 1 / 1 1");
    colours_equal_in_their_low_bits: story("popstar", "2 2 / 257 1 / 257 65537 / 2 2 / 1 1");
}
