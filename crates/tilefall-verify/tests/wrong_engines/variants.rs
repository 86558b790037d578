//! Tsu engines that have rules of their own, which a failed run must name.

use std::cell::Cell;

use tilefall_core::tsu::{GARBAGE, Layout, Pair, Placement, Puyo, Rules};
use tilefall_core::{Colour, Grid, Tiles};
use tilefall_engine::tsu::Field;
use tilefall_verify::protocol::{Check, PuyoEngine, Reply, Report, Rotation, Rows};

thread_local! {
    /// The rules that the engine has built in. Without them, it takes those that it is sent.
    static OWN: Cell<Option<Rules>> = const { Cell::new(None) };
    /// Whether it never sees that a game is lost, which no rules explain.
    static NEVER_LOSES: Cell<bool> = const { Cell::new(false) };
    /// Whether it takes garbage for an empty cell.
    static LACKS_GARBAGE: Cell<bool> = const { Cell::new(false) };
}

struct Engine(Field, Rules);

impl PuyoEngine for Engine {
    fn load(board: Rows) -> Self {
        Self::load_under(board, Rules::default())
    }

    fn load_under(mut board: Rows, rules: Rules) -> Self {
        let garbage = board.iter_mut().flatten().filter(|colour| **colour == GARBAGE);
        garbage.filter(|_| LACKS_GARBAGE.get()).for_each(|colour| *colour = 0);
        let layout = Layout::of(&Grid::from_rows(board).unwrap()).unwrap();
        Self(Field::new(&layout), OWN.get().unwrap_or(rules))
    }

    fn drop_pair(
        &mut self,
        axis: Colour,
        child: Colour,
        column: usize,
        rotation: Rotation,
    ) -> Reply {
        let [axis, child] = [axis, child].map(|colour| Puyo::ALL[colour as usize - 1]);
        self.0.drop_pair(Pair { axis, child }, Placement::new(column, rotation).unwrap());
        let score = self.0.resolve_under(&self.1).score;
        let board = self.0.to_grid().rows().map(<[_]>::to_vec).collect();
        Reply::new().score(score.into()).board(board).lost(self.0.is_lost() && !NEVER_LOSES.get())
    }
}

fn run(own: Option<&str>, given: &str) -> Report {
    OWN.set(own.map(|rules| rules.parse().unwrap()));
    let mut check = Check::tsu::<Engine>();
    check.options.cases = Some(100);
    check.options.tsu_rules = given.parse().unwrap();
    check.run().unwrap()
}

#[track_caller]
fn assert_named(own: &str, given: &str, named: &str) {
    let report = run(Some(own), given);
    let advice = format!("Your engine agrees under `{named}`. Add it if that is meant.");
    assert!(report.to_string().contains(&advice), "{report}");
    assert_eq!(serde_json::json!(report)["failure"]["agrees_under"], named);
}

#[test]
fn one_rule_is_named() {
    for own in [
        "--hidden-garbage-pops",
        "--chain-power 0,8,16,32,64,96,128,160,192,224,256,288,320",
        "--chain-power 0,8,16,32,64,128,256,512,999",
        "--colour-bonus 0,3,6,12,14",
        "--group-bonus 0,1,2,3,4,5,6,8",
    ] {
        assert_named(own, "", own);
    }
}

#[test]
fn several_rules_are_named_without_those_that_were_given() {
    let tables = "--chain-power 4,12,24,33 --colour-bonus 0,2,4,8,16 --group-bonus 0,1,2,3,4,5,6,8";
    let all = format!("--hidden-garbage-pops {tables}");
    assert_named(&all, "", &all);
    assert_named(&all, "--hidden-garbage-pops", tables);
}

#[test]
fn an_engine_with_a_second_fault_is_not_said_to_agree() {
    NEVER_LOSES.set(true);
    let failure = run(Some("--colour-bonus 0,2"), "").failure.unwrap();
    assert_eq!(failure.key(), Some("score"));
    assert_eq!(failure.agrees_under(), None);
    let advice = "Under `--colour-bonus 0,2`, only `lost` is still wrong.";
    assert!(failure.to_string().contains(advice), "{failure}");
}

#[test]
fn an_engine_is_sent_the_rules_and_a_sum_follows_them() {
    let report = run(None, "--hidden-garbage-pops --chain-power 1000 --group-bonus 1,2");
    assert!(report.failure.is_none(), "{report}");
    assert!(report.coverage.contains_key("garbage popped in row 13"));

    let failure = run(Some(""), "--chain-power 1000").failure.unwrap();
    let sum = "(chain power 1000 + colour bonus 0 + group bonus 0, cut to 999) = 39960";
    assert!(failure.to_string().contains(sum), "{failure}");
    let replayed = Check::tsu::<Engine>().replay(failure.requests().as_bytes()).unwrap();
    assert!(replayed.to_string().contains(sum), "{replayed}");
}

#[test]
fn an_engine_without_garbage_is_told_its_table_all_the_same() {
    LACKS_GARBAGE.set(true);
    assert_named("--chain-power 0,8,16", "", "--chain-power 0,8,16 --no-garbage");
}
