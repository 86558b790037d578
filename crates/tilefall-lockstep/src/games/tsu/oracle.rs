//! Compares every landing and every step of a Tsu chain, with its bonuses.

use std::collections::BTreeSet;
use std::fmt;

use tilefall_core::text::Place;
use tilefall_core::tsu::{
    Bonus, Chain, Entry, Event, GARBAGE, HEIGHT, Layout, Move, Pop, Reader, Rules, WIDTH,
};
use tilefall_core::{Cell, Colour, EMPTY, Grid, ReadError, Step, Tiles, unwatched};
use tilefall_engine::Backend;
use tilefall_engine::tsu::Field;
use tilefall_reference::tsu::Field as Reference;

use super::bot_api;
use super::layouts::{PLACEMENTS, layout_of};
use super::turn::{Ruled, Turn};
use crate::games::puyo::drops::chain_coverage;
use crate::harness::coverage::SCORE;
use crate::harness::{Case, Engines, InProcess, Lockstep, Mismatch, Player, Session, shrink};
use tilefall_draw::Style;

/// The coverage point for each number of colours, from two.
pub(super) const COLOUR_COVERAGE: [&str; 4] = ["2 colours", "3 colours", "4 colours", "5 colours"];
/// The coverage point for a step that is scored by each table of [`Bonus::ALL`].
pub(super) const TABLE_COVERAGE: [&str; 3] =
    ["own chain power", "own colour bonus", "own group bonus"];

/// No field has room for a chain longer than these.
pub(super) const LONGEST_CHAINS: [&str; 3] = ["chain of 17", "chain of 18", "chain of 19"];

/// A field, and pairs and garbage to drop on it until the game is lost. Its text is what `tilefall chain`
/// reads: rows, or a puyop URL if there are moves. Other rules than the standard ones come first,
/// as a line of options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// The field at the start.
    pub layout: Layout,
    /// What falls on it.
    pub events: Vec<Event>,
    /// What pops, and how it scores.
    pub rules: Rules,
}

impl Round {
    /// Makes the round of these moves on a field.
    pub fn new(layout: Layout, moves: Vec<Move>) -> Self {
        Self::with_events(layout, moves.into_iter().map(Event::Move).collect())
    }

    /// Makes the round of these events on a field.
    pub fn with_events(layout: Layout, events: Vec<Event>) -> Self {
        Self { layout, events, rules: Rules::default() }
    }

    /// Returns the round under these rules.
    #[must_use]
    pub fn under(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Works like [`Round::with_events`], without garbage that falls right after other garbage. A URL
    /// cannot tell that from one fall.
    pub(super) fn printable(layout: Layout, mut events: Vec<Event>) -> Self {
        events.dedup_by(|a, b| matches!((a, b), (Event::Garbage(_), Event::Garbage(_))));
        Self::with_events(layout, events)
    }

    /// If there is just one move, lists the field without each column, and the pair in each place. A
    /// tall column may be there only to hold the pair up, and another column can then do that.
    fn dropped_elsewhere(&self, settled: &Grid) -> Vec<Self> {
        let [Event::Move(Move { pair, .. })] = self.events[..] else { return Vec::new() };
        let mut rounds = Vec::new();
        for gone in (0..WIDTH).filter(|&column| settled[Cell::new(column, 0)] != EMPTY) {
            let kept = |cell: Cell| if cell.column == gone { EMPTY } else { settled[cell] };
            let layout = layout_of(&Grid::from_fn(WIDTH, HEIGHT, kept));
            for &placement in PLACEMENTS.iter() {
                rounds.push(Self::new(layout, vec![Move { pair, placement }]));
            }
        }
        rounds
    }
}

impl Case for Round {
    type Subject = Engines<Ruled<Layout>, Turn>;
    const SHIPPED: &'static Self::Subject = &|Ruled(layout, rules)| {
        let picked = Field::new(layout);
        let fields = Backend::available().enumerate().filter_map(|(rank, backend)| match rank {
            0 => Some((backend, picked)),
            _ => Some((backend, Field::with_backend(layout, backend).ok()?)),
        });
        fields
            .flat_map(|(backend, field)| {
                InProcess::watched_and_unwatched(backend.name(), Ruled(field, *rules))
            })
            .collect()
    };

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let start = Place { line: 1, column: 1 };
        let has_rules = matches!(text, [b'-', b'-', b'a'..=b'z', ..]);
        let length = text.iter().take_while(|&&byte| has_rules && byte != b'\n').count();
        let (options, field) = text.split_at(length);
        let rules = String::from_utf8_lossy(options).parse::<Rules>();
        let rules =
            rules.map_err(|error| ReadError::at(start, "rules", format!("that {error}")))?;
        let mut reader = Reader::new(field)?;
        match (reader.next_entry()?, reader.next_entry()?) {
            (Some(entry), None) => Ok(Self::with_events(entry.layout, entry.events).under(rules)),
            _ => Err(ReadError::at(start, "one field", "several")),
        }
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let fewer =
            shrink::sublists(&self.events).map(|events| Self::printable(self.layout, events));
        let mut field = Ruled(Reference::new(&self.layout), self.rules);
        let settled = field.0.grid().clone();
        let mut rest = &self.events[..];
        if field.0.pop_under(&self.rules, &mut Chain::default(), unwatched).is_none()
            && let Some(first) = rest.split_off_first()
        {
            turn_of(first).inspect(|turn| _ = field.play(turn, None));
        }
        let one_step_on =
            Layout::of(field.0.grid()).map(|layout| Self::with_events(layout, rest.to_vec()));
        let layouts: Vec<_> =
            shrink::repaints(&settled).filter_map(|grid| Layout::of(&grid)).collect();
        let simpler = layouts.into_iter().map(|layout| Self { layout, ..self.clone() });
        let elsewhere = self.dropped_elsewhere(&settled);
        let smaller = fewer.chain(one_step_on).chain(simpler).chain(elsewhere);
        let standard = self.clone().under(Rules::default());
        smaller
            .map(|round| round.under(self.rules))
            .chain([standard])
            .filter(move |round| round != self)
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        let mut reference = Ruled(Reference::new(&self.layout), self.rules);
        let start = reference.0.grid().clone();
        let engines = engines(&Ruled(self.layout, self.rules));
        session.cover_if(start != self.layout.to_grid(), "floating field");
        let mut game = Lockstep::new(&start, Style::Letters, &mut reference, engines, session)?;
        let mut total = 0;
        let turns =
            (1..).zip(&self.events).filter_map(|(played, event)| Some((played, turn_of(event)?)));
        for (played, opening) in [(0, Turn::Look)].into_iter().chain(turns) {
            let later = &self.events[played..];
            let mut status = game.play(&opening)?;
            finish_scene(&mut game, total, later);
            cover_landing(&mut game, opening);
            while status.next.is_some() {
                status = game.play(&Turn::Pop(status.chain))?;
                finish_scene(&mut game, total + i64::from(status.chain.score), later);
                cover_pop(&mut game, status.popped.unwrap_or_default(), &self.rules);
            }
            total += i64::from(status.chain.score);
            if let Some(point) = chain_coverage(status.chain.links as usize) {
                game.session.cover(point);
                game.session.cover_if(status.is_empty, "all clear");
                game.session.cover_bits(SCORE, status.chain.score);
                for (length, point) in (17..).zip(LONGEST_CHAINS) {
                    game.session.cover_if(status.chain.links == length, point);
                }
            }
            if status.is_lost {
                game.session.cover("game lost");
                break;
            }
        }
        if session.is_outside_engine {
            return Ok(());
        }
        bot_api::check(&self.layout, &self.events, session)
    }
}

/// Adds the score, the hidden row and the next pair to the latest scene, if that was drawn.
fn finish_scene(game: &mut Lockstep<'_, Turn>, score: i64, later: &[Event]) {
    game.add_score_to_scene(score);
    if let Some(scene) = game.session.latest_scene() {
        scene.hidden_row = Some(HEIGHT as isize);
        scene.next_pair = later.iter().find_map(|event| match event {
            Event::Move(Move { pair, .. }) | Event::Unplaced(pair) => {
                Some([pair.axis as Colour, pair.child as Colour])
            }
            Event::Garbage(_) => None,
        });
    }
}

fn turn_of(event: &Event) -> Option<Turn> {
    match *event {
        Event::Move(dropped) => Some(Turn::Drop(dropped)),
        Event::Garbage(counts) => Some(Turn::Garbage(counts)),
        Event::Unplaced(_) => None,
    }
}

fn cover_landing(game: &mut Lockstep<'_, Turn>, turn: Turn) {
    let landed = game.board().tile_count() - game.board_before().tile_count();
    match turn {
        Turn::Drop(_) => game.session.cover_if(landed < 2, "half a pair vanished"),
        Turn::Garbage(counts) => {
            let all = counts.into_iter().map(usize::from).sum();
            game.session.cover(if landed < all { "garbage vanished" } else { "garbage fell" });
        }
        Turn::Look | Turn::Pop(_) => {}
    }
}

fn cover_pop(game: &mut Lockstep<'_, Turn>, pop: Pop, rules: &Rules) {
    let popped = game.board_after(Step::Pop).cloned().unwrap_or_default();
    for column in 0..WIDTH {
        let top = Cell::new(column, HEIGHT - 2);
        let gone = game.board_before()[top];
        let hidden = game.board_before()[Cell::new(column, HEIGHT - 1)];
        if popped.get(top) == EMPTY && ![EMPTY, GARBAGE].contains(&gone) {
            let stays = popped.get(Cell::new(column, HEIGHT - 1)) != EMPTY;
            game.session.cover_if(hidden == GARBAGE && stays, "garbage spared in row 13");
            game.session.cover_if(hidden == GARBAGE && !stays, "garbage popped in row 13");
            game.session.cover_if(hidden == gone, "puyo spared in row 13");
        }
    }
    let before = game.board_before();
    let gone = before.tiles().filter(|&cell| popped.get(cell) == EMPTY).map(|cell| before[cell]);
    let colours = BTreeSet::from_iter(gone.filter(|&colour| colour != GARBAGE)).len();
    for (count, point) in (2..).zip(COLOUR_COVERAGE) {
        game.session.cover_if(colours == count, point);
    }
    for (bonus, point) in Bonus::ALL.into_iter().zip(TABLE_COVERAGE) {
        game.session.cover_if(rules.table(bonus).is_some(), point);
    }
    let bonus = pop.chain_power + pop.colour_bonus + pop.group_bonus;
    game.session.cover_if(bonus > 999, "bonus past 999");
    game.session.cover_if(pop.garbage > 0, "garbage popped");
    game.session.cover_if(pop.group_bonus >= 10, "group bonus of 10 or more");
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.rules.is_standard() {
            writeln!(f, "{}", self.rules)?;
        }
        if self.events.is_empty() {
            return write!(f, "{:#}", self.layout);
        }
        writeln!(f, "{}", Entry::with_events(self.layout, self.events.clone()).puyop_url())
    }
}
