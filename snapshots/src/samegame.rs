use crate::story;

/// Three wide bands, two of which meet once the third is gone.
const JUDGE_BOARD: &str = "1 / RRRRRGGGGGBBBBB / RRRRRGGGGGBBBBB / RRRRRGGGGGBBBBB / \
    RRRRRGGGGGBBBBB / RRRRRGGGGGBBBBB / BBBBBGGGGGRRRRR / BBBBBGGGGGRRRRR / BBBBBGGGGGRRRRR / \
    BBBBBGGGGGRRRRG / RBBBBGGGGGBRRRR";

/// A move of four, after which no move is left, and three tiles of one colour are.
fn under(rules: &str) -> String {
    let game = "board 2 5 / 2 0 1 1 2 / 4 2 1 1 3 / click 1 4";
    story("samegame-play", &format!("{rules} / {game}"))
}

snapshots! {
    judge_board: story("samegame", JUDGE_BOARD);
    largest_group_goes_first: story("samegame", "board 2 4 / 1 2 2 3 / 1 2 3 1");
    tie_goes_to_the_left: story("samegame", "board 3 2 / 1 3 / 1 2 / 3 2");
    tie_goes_to_the_bottom: story("samegame", "board 4 1 / 1 / 1 / 2 / 2");
    move_is_named_by_its_leftmost_tile: story("samegame", "board 2 2 / 1 1 / 2 1");
    cleared_board_earns_the_bonus: story("samegame", "board 2 3 / 1 2 1 / 1 2 2");
    no_move: story("samegame", "board 2 2 / 1 2 / 2 1");
    standard_rules: under("standard");
    schadd_rules: under("schadd");
    tatham_rules: under("tatham");
    tatham_s1_rules: under("tatham-s1");
    popstar_rules: under("popstar");
    own_score: under("standard --score n^2-3n+4");
    own_leftover_penalty: under("schadd --score (n^2-n)/2 --leftover-penalty 3n");
    own_clear_bonus: story("samegame-play", "tatham-s1 --clear-bonus 200 / board 1 3 / 1 1 1 / click 1 1");
    gravity_closes_scattered_holes: story("gravity", "standard / board 4 2 / 1 5 / 2 6 / 3 7 / 4 1 / remove 1 1, 3 1, 2 2");
    gravity_closes_a_column: story("gravity", "standard / board 2 3 / 1 2 3 / 4 5 6 / remove 1 1, 2 1, 1 3");
}
