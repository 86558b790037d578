//! Compares every landing and every step of a Tsu chain, with its bonuses.

use std::fmt;

use tilefall_core::text::Place;
use tilefall_core::tsu::{Chain, Entry, Event, GARBAGE, HEIGHT, Layout, Move, Pop, Reader, WIDTH};
use tilefall_core::{Cell, Colour, EMPTY, Grid, ReadError, Step, Tiles, unwatched};
use tilefall_engine::Backend;
use tilefall_engine::tsu::Field;
use tilefall_reference::tsu::Field as Reference;

use super::bot_api;
use super::layouts::{PLACEMENTS, layout_of};
use super::turn::Turn;
use crate::draw::Style;
use crate::games::puyo::drops::chain_coverage;
use crate::harness::coverage::SCORE;
use crate::harness::{Case, Engines, InProcess, Lockstep, Mismatch, Player, Session, shrink};

/// The coverage point for each colour bonus.
pub(super) const COLOUR_COVERAGE: [(u32, &str); 4] =
    [(3, "2 colours"), (6, "3 colours"), (12, "4 colours"), (24, "5 colours")];

/// No field has room for a chain longer than these.
pub(super) const LONGEST_CHAINS: [&str; 3] = ["chain of 17", "chain of 18", "chain of 19"];

/// A field, and pairs and garbage to drop on it until the game is lost. Its text is what `tilefall chain`
/// reads: rows, or a puyop URL if there are moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// The field at the start.
    pub layout: Layout,
    /// What falls on it.
    pub events: Vec<Event>,
}

impl Round {
    /// Makes the round of these moves on a field.
    pub fn new(layout: Layout, moves: Vec<Move>) -> Self {
        Self::with_events(layout, moves.into_iter().map(Event::Move).collect())
    }

    /// Makes the round of these events on a field.
    pub fn with_events(layout: Layout, events: Vec<Event>) -> Self {
        Self { layout, events }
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
    type Subject = Engines<Layout, Turn>;
    const SHIPPED: &'static Self::Subject = &|layout| {
        let picked = Field::new(layout);
        let fields = Backend::available().enumerate().filter_map(|(rank, backend)| match rank {
            0 => Some((backend, picked)),
            _ => Some((backend, Field::with_backend(layout, backend).ok()?)),
        });
        fields
            .flat_map(|(backend, field)| InProcess::watched_and_unwatched(backend.name(), field))
            .collect()
    };

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text)?;
        match (reader.next_entry()?, reader.next_entry()?) {
            (Some(entry), None) => Ok(Self::with_events(entry.layout, entry.events)),
            _ => Err(ReadError::at(Place { line: 1, column: 1 }, "one field", "several")),
        }
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let fewer =
            shrink::sublists(&self.events).map(|events| Self::printable(self.layout, events));
        let mut field = Reference::new(&self.layout);
        let settled = field.grid().clone();
        let mut rest = &self.events[..];
        if field.pop(&mut Chain::default(), unwatched).is_none()
            && let Some(first) = rest.split_off_first()
        {
            turn_of(first).inspect(|turn| _ = field.play(turn, None));
        }
        let one_step_on =
            Layout::of(field.grid()).map(|layout| Self::with_events(layout, rest.to_vec()));
        let layouts: Vec<_> =
            shrink::repaints(&settled).filter_map(|grid| Layout::of(&grid)).collect();
        let simpler = layouts.into_iter().map(|layout| Self { layout, ..self.clone() });
        let elsewhere = self.dropped_elsewhere(&settled);
        fewer.chain(one_step_on.filter(|later| later != self)).chain(simpler).chain(elsewhere)
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        let mut reference = Reference::new(&self.layout);
        let start = reference.grid().clone();
        session.cover_if(start != self.layout.to_grid(), "floating field");
        let mut game =
            Lockstep::new(&start, Style::Letters, &mut reference, engines(&self.layout), session)?;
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
                cover_pop(&mut game, status.popped.unwrap_or_default());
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

fn cover_pop(game: &mut Lockstep<'_, Turn>, pop: Pop) {
    let popped = game.board_after(Step::Pop).cloned().unwrap_or_default();
    for column in 0..WIDTH {
        let top = Cell::new(column, HEIGHT - 2);
        let gone = game.board_before()[top];
        let hidden = game.board_before()[Cell::new(column, HEIGHT - 1)];
        if popped.get(top) == EMPTY && ![EMPTY, GARBAGE].contains(&gone) {
            game.session.cover_if(hidden == GARBAGE, "garbage spared in row 13");
            game.session.cover_if(hidden == gone, "puyo spared in row 13");
        }
    }
    for (bonus, point) in COLOUR_COVERAGE {
        game.session.cover_if(pop.colour_bonus == bonus, point);
    }
    game.session.cover_if(pop.garbage > 0, "garbage popped");
    game.session.cover_if(pop.group_bonus >= 10, "group bonus of 10 or more");
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.events.is_empty() {
            return write!(f, "{:#}", self.layout);
        }
        writeln!(f, "{}", Entry::with_events(self.layout, self.events.clone()).puyop_url())
    }
}
