//! A step of a Tsu game in lockstep, and all that each engine is asked after it.

use std::fmt;
use std::sync::LazyLock;

use tilefall_core::tsu::{
    Attack, Chain, Event, HEIGHT, Layout, Move, Pair, Placement, Pop, Puyo, Rotation, Rules, WIDTH,
};
use tilefall_core::{Grid, Step, Tiles, unwatched};
use tilefall_engine::tsu as engine;
use tilefall_reference::tsu as reference;

use crate::generate::boards;
use crate::harness::{Action, OtherGame, Player, Watch, or_no_op};
use tilefall_draw::counted;

/// Columns whose height must be 0, though a narrower index would take some for the first.
const OFF_THE_FIELD: [usize; 3] = [WIDTH, 16, 256];

/// A field or a layout, and the rules that it is played under.
#[derive(Clone)]
pub struct Ruled<F>(pub F, pub Rules);

/// A step of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Nothing happens, and the field is described.
    Look,
    /// A pair lands.
    Drop(Move),
    /// The next step of this chain.
    Pop(Chain),
    /// This many garbage puyos land in each column.
    Garbage([u8; WIDTH]),
}

/// All that an engine can say about a turn and the field after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnReply {
    pub(super) popped: Option<Pop>,
    /// The chain so far.
    pub chain: Chain,
    /// What the chain sends, and what a total too large for 32 bits does.
    attacks: [Attack; 2],
    /// The placements of the pair, if one was dropped.
    placements: Vec<Placement>,
    /// The first step of the field's own chain.
    pub next: Option<Pop>,
    /// That whole chain with its score, and the field after it.
    resolved: (Chain, Grid),
    /// The same from the form that only counts the steps.
    counted: (u32, Grid),
    heights: Vec<usize>,
    /// Whether the game is lost, if the chain ends here.
    pub is_lost: bool,
    pub(super) is_empty: bool,
}

impl Action for Turn {
    type Reply = TurnReply;

    fn sentence(&self, reply: &TurnReply) -> String {
        let follows = match reply.resolved.0.links {
            0 => "nothing pops".to_owned(),
            links => format!("a chain of {links} follows"),
        };
        let ending = match reply.next {
            None if reply.is_lost => ", so the game is lost",
            None if reply.is_empty && reply.popped.is_some() => ", which is an all clear",
            _ => "",
        };
        let done = match *self {
            Self::Look => format!("this is the field, and {follows}"),
            Self::Garbage(counts) => {
                let all: usize = counts.into_iter().map(usize::from).sum();
                format!("garbage falls, {} in all", counted(all, "puyo"))
            }
            Self::Drop(Move { placement, .. }) => {
                let axis = placement.column() + 1;
                let columns = match placement.rotation() {
                    Rotation::Left => format!("columns {} and {axis}", axis - 1),
                    Rotation::Right => format!("columns {axis} and {}", axis + 1),
                    Rotation::Up | Rotation::Down => format!("column {axis}"),
                };
                format!("the pair lands in {columns}, and {follows}")
            }
            Self::Pop(before) => {
                let Pop { puyos, garbage, score, .. } = reply.popped.unwrap_or_default();
                let garbage =
                    if garbage > 0 { format!(" and {garbage} garbage") } else { String::new() };
                let step = before.links + 1;
                format!("chain step {step} pops {puyos} puyos{garbage}, for {score} points")
            }
        };
        done + ending
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Look => f.write_str("the field"),
            Self::Drop(dropped) => write!(f, "{dropped}"),
            Self::Garbage(counts) => write!(f, "{}", Event::Garbage(*counts)),
            Self::Pop(chain) => write!(f, "chain {}", chain.links + 1),
        }
    }
}

impl fmt::Display for TurnReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.popped, self.resolved.0.links) {
            (Some(pop), _) => write!(f, "{pop}")?,
            (None, 0) => f.write_str("nothing pops")?,
            (None, links) => write!(f, "a chain of {links} follows")?,
        }
        match self.next {
            None if self.is_lost => f.write_str("; the game is lost"),
            None if self.is_empty && self.popped.is_some() => f.write_str("; all clear"),
            _ => Ok(()),
        }
    }
}

fn totals(chain: Chain) -> [u64; 2] {
    [chain.score.into(), u64::from(chain.score) * 1_000_000_007]
}

/// The reference's placements for each axis and child. They never change, and are slow to find.
static PLACEMENTS: LazyLock<[[Vec<Placement>; 5]; 5]> = LazyLock::new(|| {
    Puyo::ALL.map(|axis| Puyo::ALL.map(|child| reference::placements(Pair { axis, child })))
});

impl Player<Turn> for Ruled<reference::Field> {
    fn play(&mut self, turn: &Turn, watch: Option<Watch<'_>>) -> TurnReply {
        let Self(field, rules) = self;
        let mut popped = None;
        let mut chain = Chain::default();
        let mut placements = Vec::new();
        match *turn {
            Turn::Look => {}
            Turn::Drop(Move { pair, placement }) => {
                placements.clone_from(&PLACEMENTS[pair.axis as usize - 1][pair.child as usize - 1]);
                field.drop_pair(pair, placement);
                or_no_op(watch)(Step::Land, field.grid());
            }
            Turn::Garbage(counts) => {
                field.drop_garbage(counts);
                or_no_op(watch)(Step::Land, field.grid());
            }
            Turn::Pop(before) => {
                chain = before;
                popped = field.pop_under(rules, &mut chain, or_no_op(watch));
            }
        }
        let next = field.clone().pop_under(rules, &mut Chain::default(), unwatched);
        let mut heights = boards::heights(field.grid());
        heights.extend(OFF_THE_FIELD.map(|_| 0));
        let mut end = field.clone();
        let whole = if next.is_some() { end.resolve_under(rules) } else { Chain::default() };
        TurnReply {
            popped,
            chain,
            attacks: totals(chain).map(reference::attack),
            placements,
            next,
            resolved: (whole, end.grid().clone()),
            counted: (whole.links, end.grid().clone()),
            heights,
            is_lost: field.is_lost(),
            is_empty: *field.grid() == Grid::new(WIDTH, HEIGHT),
        }
    }

    fn tiles(&self) -> &dyn Tiles {
        self.0.grid()
    }
}

impl OtherGame for Ruled<engine::Field> {
    fn other_game(&self) -> Self {
        let grid = Grid::from_fn(WIDTH, HEIGHT, |cell| (cell.row / 2 % 5 + 1) as u32);
        let mut other = engine::Field::new(&Layout::of(&grid).unwrap_or_default());
        other.pop(&mut Chain::default());
        Self(other, Rules::default())
    }
}

impl Player<Turn> for Ruled<engine::Field> {
    fn play(&mut self, turn: &Turn, watch: Option<Watch<'_>>) -> TurnReply {
        let Self(field, rules) = self;
        let mut popped = None;
        let mut chain = Chain::default();
        let mut placements = Vec::new();
        match *turn {
            Turn::Look => {}
            Turn::Drop(Move { pair, placement }) => {
                placements.extend(engine::placements(pair));
                field.drop_pair(pair, placement);
                or_no_op(watch)(Step::Land, field);
            }
            Turn::Garbage(counts) => {
                field.drop_garbage(counts);
                or_no_op(watch)(Step::Land, field);
            }
            Turn::Pop(before) => {
                chain = before;
                popped = match watch {
                    Some(watch) => field.pop_under_with(rules, &mut chain, watch),
                    None => field.pop_under(rules, &mut chain),
                };
            }
        }
        let mut next = *field;
        let mut scored = *field;
        let mut counted = *field;
        let columns = (0..WIDTH).chain(OFF_THE_FIELD);
        TurnReply {
            popped,
            chain,
            attacks: totals(chain).map(engine::attack),
            placements,
            next: next.pop_under(rules, &mut Chain::default()),
            resolved: (scored.resolve_under(rules), scored.to_grid()),
            counted: (counted.resolve_count_under(rules), counted.to_grid()),
            heights: columns.map(|column| field.column_height(column)).collect(),
            is_lost: field.is_lost(),
            is_empty: field.is_empty(),
        }
    }

    fn tiles(&self) -> &dyn Tiles {
        &self.0
    }
}
