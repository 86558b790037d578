use crate::judged;

/// Puts empty rows above these, to make twelve.
fn field(rows: &str) -> String {
    judged("boj11559", &format!("{}{rows}", "...... / ".repeat(12 - rows.split(" / ").count())))
}

snapshots! {
    three_do_not_pop: field("G..... / GG.PPP");
    two_groups_are_one_step: field("BB..YY / BB..YY");
    chain_of_two: field("P..... / B..... / BBB... / PPP..Y");
    the_top_row_counts: field(&format!("{}G..... / Y.....", "R..... / ".repeat(4) + &"G..... / Y..... / ".repeat(3)));
}
