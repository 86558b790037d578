use crate::judged;

snapshots! {
    lone_tiles_pop: judged("mooyo", "1 1 / 0700000089");
    one_short_of_the_group_size: judged("mooyo", "2 6 / 1100002220 / 1110002220");
    chain_of_pairs: judged("mooyo", "3 2 / 0900000000 / 0230000000 / 1120000005");
    groups_pop_before_anything_falls: judged("mooyo", "4 2 / 2000000000 / 1000000000 / 1000000000 / 2200000000");
}
