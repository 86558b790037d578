use crate::story;

snapshots! {
    plan_for_even_columns: story("puyo-plan", "2 2 3 / 1 3 / 2 2");
    plan_carries_parity_sideways: story("puyo-plan", "3 3 3 / 1 0 0 / 2 3 0 / 1 3 2");
    plan_spends_fillers_on_an_odd_run: story("puyo-plan", "2 2 3 / 0 3 / 1 2");
    plan_for_two_runs: story("puyo-plan", "2 4 3 / 1 0 0 0 / 2 0 3 1");
    halves_fall_separately: story("puyo-drops", "3 2 3 / 0 0 / 1 0 / 2 0 / 1 / 0 1 3 1");
    three_do_not_pop: story("puyo-drops", "2 2 2 / 0 0 / 1 0 / 1 / 1 2 1 1");
    all_of_a_large_group_pops: story("puyo-drops", "2 3 2 / 1 0 1 / 1 0 1 / 1 / 1 2 2 1");
    two_groups_pop_together: story("puyo-drops", "2 4 2 / 1 0 0 2 / 1 1 2 2 / 1 / 0 2 1 2");
    chain_of_two: story("puyo-drops", "4 3 2 / 0 2 0 / 0 1 2 / 0 1 2 / 0 1 2 / 1 / 1 1 2 1");
    tiles_pop_above_the_top_row: story("puyo-drops", "1 1 2 / 2 / 2 / 1 1 1 1 / 1 1 1 1");
}
