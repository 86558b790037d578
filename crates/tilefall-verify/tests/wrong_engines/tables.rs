//! Engines with one entry of one table of scores changed. A default run catches every one.

use std::cell::Cell as Shared;

use tilefall_core::samegame::Outcome;
use tilefall_core::tsu::{Chain, GARBAGE, HEIGHT, Layout, Pair, Placement, Puyo, WIDTH};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Position, unwatched};
use tilefall_lockstep::generate::boards;
use tilefall_reference::samegame::Game;
use tilefall_reference::tsu::Field;
use tilefall_verify::protocol::{
    Check, Options, PuyoEngine, Reply, Rotation, Rows, Rules, SameGameEngine,
};

use self::Entry::*;

/// An entry of a table, by what it is looked up with.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Entry {
    ChainPower(usize),
    ColourBonus(usize),
    GroupBonus(usize),
    MoveScore(usize),
    EndingBonus(usize),
}

thread_local! {
    /// The entry that is one too high.
    static WRONG: Shared<Option<Entry>> = const { Shared::new(None) };
    /// Whether a reply has had a wrong score.
    static HAS_ERRED: Shared<bool> = const { Shared::new(false) };
}

fn error(entry: Entry) -> i64 {
    i64::from(WRONG.get() == Some(entry))
}

/// Returns the score to give. Only the first wrong one is given, which spares the test the shrinking.
fn once(right: i64, wrong: i64) -> i64 {
    if wrong == right || HAS_ERRED.replace(true) { right } else { wrong }
}

struct Tsu(Field);

impl Tsu {
    /// Lists the colour and the size of each group that is about to pop.
    fn groups(&self) -> Vec<(Colour, usize)> {
        let mut unseen = Grid::from_fn(WIDTH, HEIGHT - 1, |cell| self.0.grid()[cell]);
        let mut groups = Vec::new();
        for start in unseen.cells() {
            let colour = unseen[start];
            let mut pending = vec![start];
            let mut size = 0;
            while let Some(cell) = pending.pop() {
                if ![EMPTY, GARBAGE].contains(&colour) && unseen.get(cell) == colour {
                    unseen[cell] = EMPTY;
                    size += 1;
                    pending.extend(boards::neighbours(cell));
                }
            }
            groups.extend((size >= 4).then_some((colour, size)));
        }
        groups
    }
}

impl PuyoEngine for Tsu {
    fn load(board: Rows) -> Self {
        Self(Field::new(&Layout::of(&Grid::from_rows(board).unwrap()).unwrap()))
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
        let mut chain = Chain::default();
        let mut score = 0;
        loop {
            let mut groups = self.groups();
            let Some(pop) = self.0.pop(&mut chain, unwatched) else { break };
            let mut bonus = i64::from(pop.chain_power + pop.colour_bonus + pop.group_bonus);
            bonus += error(ChainPower(chain.links as usize));
            bonus += groups.iter().map(|&(_, size)| error(GroupBonus(size))).sum::<i64>();
            groups.sort_unstable();
            groups.dedup_by_key(|&mut (colour, _)| colour);
            bonus += error(ColourBonus(groups.len()));
            score += 10 * i64::from(pop.puyos) * bonus.clamp(1, 999);
        }
        Reply::new().score(once(chain.score.into(), score))
    }
}

struct SameGame(Game);

impl SameGameEngine for SameGame {
    fn load(board: Rows, rules: Rules) -> Self {
        Self(Game::new(&Position::new(Grid::from_rows(board).unwrap()).unwrap(), rules))
    }

    fn click(&mut self, row: usize, column: usize) -> Reply {
        let cell = Cell::new(column, self.0.grid().height() - 1 - row);
        let outcome = self.0.click(cell, unwatched);
        let is_over = self.0.groups().is_empty();
        let right = if is_over { self.0.final_score() } else { self.0.score() };
        let mut total = right;
        if let Outcome::Removed(group) = outcome {
            total += error(MoveScore(group.size));
            total += i64::from(is_over) * error(EndingBonus(self.0.grid().tile_count()));
        }
        Reply::new().total(once(right, total))
    }
}

/// Checks that each wrong entry is caught within the first games of a run, and that none is no failure.
fn assert_each_caught(mut check: Check, entries: impl Iterator<Item = Entry>) {
    // The random games come later, so luck has no part in it.
    check.options.cases =
        Some(if check.options.game == tilefall_core::Game::Tsu { 48 } else { 61 });
    for entry in entries.map(Some).chain([None]) {
        WRONG.set(entry);
        HAS_ERRED.set(false);
        let report = check.run().unwrap();
        assert_eq!(report.failure.is_some(), entry.is_some(), "{entry:?} {:?}", check.options);
    }
}

fn tsu_entries(colours: usize) -> impl Iterator<Item = Entry> {
    let bonuses = (1..=colours).map(ColourBonus).chain((4..=28).map(GroupBonus));
    (1..=19).map(ChainPower).chain(bonuses)
}

#[test]
fn every_entry_of_the_tsu_tables_is_caught() {
    assert_each_caught(Check::tsu::<Tsu>(), tsu_entries(5));
    let narrow = |options: &mut Options| {
        options.colours = Some(4);
        options.no_garbage = true;
        options.legal = true;
    };
    assert_each_caught(Check::tsu::<Tsu>().with(narrow), tsu_entries(4));
}

#[test]
fn every_samegame_score_and_ending_is_caught() {
    let entries = || (2..=32).map(MoveScore).chain((0..=24).map(EndingBonus));
    let own = "standard --score n^2-3n+4 --clear-bonus 200 --leftover-penalty 3n".parse().unwrap();
    for &rules in Rules::ALL.iter().chain([&own]) {
        let check = Check::samegame::<SameGame>().with(|options| options.rules = Some(rules));
        assert_each_caught(check, entries());
    }
    let narrow = |options: &mut Options| {
        options.rules = Some(Rules::Popstar);
        options.size = Some((10, 10));
        options.colours = Some(4);
        options.full = true;
        options.legal = true;
    };
    assert_each_caught(Check::samegame::<SameGame>().with(narrow), entries());
}
