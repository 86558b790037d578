//! SameGame and link engines that have rules of their own, which a failed run must name.

use std::cell::Cell as Setting;

use tilefall_core::link::Query;
use tilefall_core::shisen::{self, Deal, Direction};
use tilefall_core::{Cell, Grid, Position, Tiles};
use tilefall_engine::samegame::Board;
use tilefall_verify::protocol::{Check, LinkEngine, Reply, Rows, Rules, SameGameEngine};

thread_local! {
    static SCORING: Setting<Rules> = const { Setting::new(Rules::Standard) };
    /// Whether the engine gives `score`, or only `total`.
    static GIVES_SCORE: Setting<bool> = const { Setting::new(true) };
    /// The link rules that the engine has built in. Without them, it takes those that it is sent.
    static LINKING: Setting<Option<shisen::Rules>> = const { Setting::new(None) };
}

struct SameGame(Board);

impl SameGameEngine for SameGame {
    fn load(board: Rows, _: Rules) -> Self {
        let position = Position::new(Grid::from_rows(board).unwrap()).unwrap();
        Self(Board::new(&position).with_rules(SCORING.get()))
    }

    fn click(&mut self, row: usize, column: usize) -> Reply {
        let before = self.0.score();
        self.0.click(Cell::new(column, self.0.height() - 1 - row));
        let reply = Reply::new().total(self.0.total_score());
        if GIVES_SCORE.get() { reply.score(self.0.score() - before) } else { reply }
    }
}

fn named(mut check: Check) -> serde_json::Value {
    check.options.cases = Some(150);
    let report = check.run().unwrap();
    assert!(report.failure.is_some(), "{report}");
    serde_json::json!(report)["failure"]["agrees_under"].take()
}

#[test]
fn a_samegame_engine_is_told_its_rule_set_or_its_formulas() {
    for (own, flags) in [
        ("schadd", "--rules schadd"),
        ("popstar", "--rules popstar"),
        ("standard --score n^2-3n+4", "--score 'n^2-3n+4'"),
        ("tatham --score n(n-1)(n-2)/6", "--rules tatham --score '(n^3-3n^2+2n)/6'"),
        ("tatham-s1 --clear-bonus 200", "--rules tatham-s1 --clear-bonus 200"),
        ("standard --leftover-penalty (n-2)^2", "--leftover-penalty 'n^2-4n+4'"),
        (
            "standard --score 10n --clear-bonus 5 --leftover-penalty 3n",
            "--score '10n' --clear-bonus 5 --leftover-penalty '3n'",
        ),
    ] {
        for gives_score in [true, false] {
            SCORING.set(own.parse().unwrap());
            GIVES_SCORE.set(gives_score);
            assert_eq!(named(Check::samegame::<SameGame>()), flags, "{own}");
        }
    }
}

struct Link(tilefall_engine::shisen::Board);

impl Link {
    fn pair(&self, from: [usize; 2], to: [usize; 2]) -> Query {
        let cell = |[row, column]: [usize; 2]| Cell::new(column, self.0.grid().height() - 1 - row);
        Query { from: cell(from), to: cell(to) }
    }
}

impl LinkEngine for Link {
    fn load(board: Rows, margin: bool, gravity: bool) -> Self {
        Self::load_under(board, shisen::Rules::default().with_margin(margin).with_gravity(gravity))
    }

    fn load_under(board: Rows, sent: shisen::Rules) -> Self {
        let rules = LINKING.get().unwrap_or(sent);
        let grid = Grid::from_rows(board).unwrap();
        // It takes a board on which its own tiles would float, as real engines do.
        let deal = Deal::new(grid.clone(), rules).or(Deal::new(grid, rules.with_gravity(false)));
        Self(tilefall_engine::shisen::Board::new(&deal.unwrap()))
    }

    fn query(&mut self, from: [usize; 2], to: [usize; 2]) -> Reply {
        Reply::new().linked(self.0.is_legal(self.pair(from, to)))
    }

    fn remove(&mut self, from: [usize; 2], to: [usize; 2]) -> Reply {
        self.0.remove(self.pair(from, to));
        Reply::new().board(self.0.grid().rows().map(<[_]>::to_vec).collect())
    }
}

#[test]
fn a_link_engine_is_told_its_margin_and_its_gravity() {
    let plain = shisen::Rules::default();
    let towards = |side| plain.with_gravity_towards(Some(side));
    for (own, flags) in [
        (plain.with_margin(false), "--no-margin"),
        (towards(Direction::Down), "--gravity"),
        (towards(Direction::Up), "--gravity=up"),
        (towards(Direction::Right), "--gravity=right"),
        (towards(Direction::Left).with_margin(false), "--no-margin --gravity=left"),
    ] {
        LINKING.set(Some(own));
        assert_eq!(named(Check::link::<Link>()), flags);
    }
}

#[test]
fn an_engine_that_takes_walls_for_tiles_fails_and_is_named_no_variant() {
    let check = || Check::link::<Link>().with(|options| options.walls = true);
    LINKING.set(None);
    check().with(|options| options.cases = Some(300)).assert_agrees();
    LINKING.set(Some(shisen::Rules::default()));
    assert!(named(check().with(|options| options.seed = 2)).is_null());
}
