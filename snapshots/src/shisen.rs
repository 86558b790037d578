use crate::story;

snapshots! {
    line_in_the_margin: story("shisen", "board 1 3 / 1 2 1 / margin / remove 1 1, 1 3");
    no_margin: story("shisen", "board 1 3 / 1 2 1 / remove 1 1, 1 3");
    crossed_pairs_are_stuck: story("shisen", "board 2 2 / 1 2 / 2 1 / margin / list");
    gravity_makes_a_pair: story("shisen", "board 3 3 / 2 0 0 / 1 0 0 / 1 2 3 / gravity / remove 2 1, 3 1 / list");
    tiles_fall_up: story("shisen", "board 3 2 / 1 1 / 2 3 / 3 0 / gravity up / remove 1 1, 1 2 / undo");
    tiles_fall_left: story("shisen", "board 2 4 / 1 2 1 3 / 2 3 0 0 / margin / gravity left / remove 1 1, 1 3");
    tiles_fall_right: story("shisen", "board 2 4 / 3 1 2 1 / 0 0 3 2 / margin / gravity right / remove 1 2, 1 4");
    a_wall_blocks_a_path: story("shisen", "board 2 3 / 1 9 1 / 0 9 0 / wall 9 / remove 1 1, 1 3 / remove 1 2, 2 2");
    tiles_rest_on_a_wall: story("shisen", "board 4 2 / 2 2 / 1 1 / 9 3 / 0 3 / gravity / wall 9 / remove 2 1, 2 2");
    undo_lifts_tiles_back: story("shisen", "board 2 2 / 2 3 / 1 1 / gravity / remove 2 1, 2 2 / undo");
}
