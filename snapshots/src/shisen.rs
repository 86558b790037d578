use crate::story;

snapshots! {
    line_in_the_margin: story("shisen", "board 1 3 / 1 2 1 / margin / remove 1 1, 1 3");
    no_margin: story("shisen", "board 1 3 / 1 2 1 / remove 1 1, 1 3");
    crossed_pairs_are_stuck: story("shisen", "board 2 2 / 1 2 / 2 1 / margin / list");
    gravity_makes_a_pair: story("shisen", "board 3 3 / 2 0 0 / 1 0 0 / 1 2 3 / gravity / remove 2 1, 3 1 / list");
    undo_lifts_tiles_back: story("shisen", "board 2 2 / 2 3 / 1 1 / gravity / remove 2 1, 2 2 / undo");
}
