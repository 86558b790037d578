use crate::story;

snapshots! {
    chain_of_two: story("tsu", "G..... / RRRR.. / GGGB..");
    garbage_pops_beside_a_group: story("tsu", "OO.... / RRRROO");
    garbage_forms_no_group: story("tsu", "OO.... / OO....");
    colour_and_group_bonuses: story("tsu", "BBBBB. / RRRRRR");
    floating_field_settles_first: story("tsu", "R..... / ...... / .RRR..");
    hidden_row_does_not_join: story("tsu", &column("RRRRGBGBGBGBG"));
    hidden_garbage_stays: story("tsu", &column("ORRRRBGBGBGBG"));
    hidden_garbage_pops: story("tsu", &format!("--hidden-garbage-pops / {}", column("ORRRRBGBGBGBG")));
    tables_of_its_own: story("tsu", "--chain-power 4,12 --colour-bonus 1 --group-bonus 2,3 / G..... / RRRRR. / GGGBY.");
    moves_of_a_link: story("tsu", "https://www.puyop.com/s/pg0ra09i0_1oda");
    full_column_loses: story("tsu", "https://www.puyop.com/s/_1o1o1o1o1o1o1o");
}

/// A field with these puyos in its first column, from the top.
fn column(puyos: &str) -> String {
    puyos.chars().map(|puyo| format!("{puyo}.....")).collect::<Vec<_>>().join(" / ")
}
