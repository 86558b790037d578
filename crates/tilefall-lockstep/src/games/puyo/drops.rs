//! Compares any drops on any stable field: every landing, and the pop and the fall of every chain
//! step.

use std::fmt;

use tilefall_core::puyo::{BadPair, Chain, MAX_SIDE, Pair, Target};
use tilefall_core::text::Scanner;
use tilefall_core::{Cell, EMPTY, Grid, ReadError, Tiles, unwatched};
use tilefall_engine::puyo::Field;
use tilefall_formats::puyo::{read_plan, scan_target, write_plan};
use tilefall_reference::puyo::Field as Reference;

use super::shrink::smaller_targets;
use crate::harness::coverage::{CHAIN, HEIGHT, POPPED};
use crate::harness::{
    Action, Case, Engines, InProcess, Lockstep, Mismatch, OtherGame, Player, Session, Watch,
    or_no_op, shrink,
};
use tilefall_draw::Style;

pub(crate) const CHAIN_COVERAGE: [&str; 6] = [
    "chain of 1",
    "chain of 2",
    "chain of 3",
    "chain of 4",
    "chain of 5 to 9",
    "chain of 10 or more",
];

/// Returns the coverage point for a chain of this length, unless that is 0.
pub(crate) fn chain_coverage(length: usize) -> Option<&'static str> {
    Some(CHAIN_COVERAGE[if length >= 10 { 5 } else { length.min(5).checked_sub(1)? }])
}

/// A field and pairs to drop on it. Its text is a judge's input and then a judge's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The field before the first drop.
    pub start: Target,
    /// The pairs, which all fit it.
    pub pairs: Vec<Pair>,
}

/// A pair, as a move in lockstep.
pub struct DropMove(pub Pair);

/// What a [`DropMove`] set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropReply(pub Result<Chain, BadPair>);

impl Replay {
    /// Makes a replay with no drops yet.
    pub(super) fn on(start: Target) -> Self {
        Self { start, pairs: Vec::new() }
    }

    /// Makes the replay of a plan for this target, on the empty field that it starts from.
    #[expect(clippy::missing_panics_doc, reason = "an empty field is always stable")]
    pub fn of_plan(target: &Target, pairs: Vec<Pair>) -> Self {
        let empty = Grid::new(target.grid().width(), target.grid().height());
        let start = Target::new(empty, target.colours()).expect("nothing is there to pop");
        Self { start, pairs }
    }

    /// Plays the drops in lockstep, and returns the field that they leave.
    pub(super) fn play(
        &self,
        engines: &Engines<Target, DropMove>,
        session: &mut Session,
    ) -> Result<Grid, Mismatch> {
        let start = self.start.grid();
        let mut reference = Reference::from_target(&self.start);
        let mut game =
            Lockstep::new(start, Style::Numbers, &mut reference, engines(&self.start), session)?;
        for &pair in &self.pairs {
            let chain = game.play(&DropMove(pair))?.0.unwrap_or_default();
            if let Some(point) = chain_coverage(chain.links) {
                game.session.cover_bits(CHAIN, chain.links);
                game.session.cover_bits(POPPED, chain.popped);
                game.session.cover(point);
                game.session.cover_if(game.board().tile_count() == 0, "emptied field");
            }
            game.session.cover_if(game.board().height() > start.height(), "above the top row");
        }
        game.session.cover_bits(HEIGHT, game.board().height());
        Ok(game.board().clone())
    }
}

impl Case for Replay {
    type Subject = Engines<Target, DropMove>;
    const SHIPPED: &'static Self::Subject =
        &|start| InProcess::watched_and_unwatched("engine", Field::from_target(start));

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let mut scanner = Scanner::new(text)?;
        let start = scan_target(&mut scanner)?;
        Ok(Self { pairs: read_plan(&mut scanner, &start)?, start })
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let fewer = shrink::sublists(&self.pairs).map(|pairs| Self { pairs, ..self.clone() });
        let first_played = self.pairs.split_first().and_then(|(&first, rest)| {
            let mut field = Reference::from_target(&self.start);
            field.drop_pair(first, unwatched).ok()?;
            let start = Target::new(field.to_grid(), self.start.colours()).ok()?;
            // The reader would refuse a field that has grown past its limit.
            (start.grid().height() <= MAX_SIDE).then(|| Self { start, pairs: rest.to_vec() })
        });
        let smaller = smaller_targets(&self.start).filter_map(|(start, cut)| {
            let refit = |&(mut pair): &Pair| {
                let (column, halves, span) = match &mut pair {
                    Pair::Horizontal { column, left, right } => (column, [*left, *right], 2),
                    Pair::Vertical { column, top, bottom } => (column, [*top, *bottom], 1),
                };
                *column =
                    cut.as_ref().map_or(*column, |cut| cut.map_cell(Cell::new(*column, 0)).column);
                let fits = *column + span <= start.grid().width();
                (fits && halves[0].max(halves[1]) <= start.colours()).then_some(pair)
            };
            Some(Self { pairs: self.pairs.iter().map(refit).collect::<Option<_>>()?, start })
        });
        fewer.chain(first_played).chain(smaller)
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        self.play(engines, session)?;
        if session.is_outside_engine {
            return Ok(());
        }
        // The text cannot hold a pair that misses the field, so each field is offered the same ones.
        let last = self.start.grid().width().saturating_sub(1);
        let misses = [
            Pair::Vertical { column: last + 1, top: 1, bottom: 1 },
            Pair::Horizontal { column: last, left: 1, right: 1 },
            Pair::Horizontal { column: 0, left: 1, right: EMPTY },
            Pair::Vertical { column: 0, top: EMPTY, bottom: 1 },
        ];
        let mut field = Field::from_target(&self.start);
        let mut reference = Reference::from_target(&self.start);
        for pair in misses {
            let expected = reference.drop_pair(pair, unwatched);
            let actual = field.drop_pair(pair);
            session.expect_equal("engine", DropMove(pair), &expected, &actual)?;
        }
        let what = "the field after refused drops";
        session.expect_equal("engine", what, self.start.grid(), &field.to_grid())
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut plan = Vec::new();
        write_plan(&self.pairs, &mut plan);
        write!(f, "{}{}", self.start, String::from_utf8_lossy(&plan))
    }
}

impl Action for DropMove {
    type Reply = DropReply;

    fn sentence(&self, reply: &DropReply) -> String {
        let pair = match self.0 {
            Pair::Horizontal { column, left, right } => {
                format!("{left} and {right} drop in columns {} and {}", column + 1, column + 2)
            }
            Pair::Vertical { column, top, bottom } => {
                format!("{top} drops on top of {bottom} in column {}", column + 1)
            }
        };
        format!("{pair}, and {reply}")
    }
}

impl fmt::Display for DropMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Pair::Horizontal { column, left, right } => {
                write!(f, "drop {left} and {right} on columns {} and {}", column + 1, column + 2)
            }
            Pair::Vertical { column, top, bottom } => {
                write!(f, "drop {top} over {bottom} on column {}", column + 1)
            }
        }
    }
}

impl fmt::Display for DropReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Ok(Chain { links: 0, .. }) => f.write_str("nothing pops"),
            Ok(Chain { links, popped }) => write!(f, "a chain of {links} pops {popped} tiles"),
            Err(refusal) => write!(f, "{refusal}"),
        }
    }
}

impl Player<DropMove> for Reference {
    fn play(&mut self, &DropMove(pair): &DropMove, watch: Option<Watch<'_>>) -> DropReply {
        DropReply(self.drop_pair(pair, or_no_op(watch)))
    }

    fn tiles(&self) -> &dyn Tiles {
        self
    }
}

impl OtherGame for Field {
    fn other_game(&self) -> Self {
        let mut other = Self::new(2, 1);
        for top in [900, 900, 901] {
            _ = other.drop_pair(Pair::Vertical { column: 1, top, bottom: 900 });
        }
        other
    }
}

impl Player<DropMove> for Field {
    fn play(&mut self, &DropMove(pair): &DropMove, watch: Option<Watch<'_>>) -> DropReply {
        DropReply(match watch {
            Some(watch) => self.drop_pair_with(pair, watch),
            None => self.drop_pair(pair),
        })
    }

    fn tiles(&self) -> &dyn Tiles {
        self
    }
}
