//! Nazo Puyo: the goals, and a search that tries every line.

use std::collections::BTreeSet;
use std::fmt;

use tilefall_core::nazo::{Comparison, Line, Measure, Puzzle, Step, Target};
use tilefall_core::tsu::{Chain, GARBAGE, HEIGHT, Layout, Placement, Rotation, WIDTH};
use tilefall_core::{Colour, EMPTY, Grid, Tiles};

use crate::puyo::groups_of_four;
use crate::tsu::Field;

/// A puzzle, part of the way through its steps.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    puzzle: &'a Puzzle,
    /// A layout has no row 14, so a puyo that lands there is forgotten.
    layout: Layout,
    played: usize,
    /// The colour of every puyo that has popped, garbage too.
    popped: Vec<Colour>,
}

/// What a step did, once its chain had ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The length of its chain.
    pub chain: usize,
    /// The values of the goal's measure. One that fits the target is enough.
    pub measured: Vec<usize>,
    /// The puyos on the field that the goal wants cleared.
    pub left: usize,
    /// Whether the goal holds. That wins even where the field is lost.
    pub is_won: bool,
    /// Whether column 3, row 12 is filled.
    pub is_lost: bool,
}

impl<'a> Game<'a> {
    /// Starts a puzzle. Nothing pops, and the goal is not tested.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, layout: *puzzle.layout(), played: 0, popped: Vec::new() }
    }

    /// Returns the field as it stands.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Returns the different ways to play the next step: the placements that a pair can be steered
    /// to, or only `None` for garbage. There are none after the last step.
    pub fn choices(&self) -> Vec<Option<Placement>> {
        match self.puzzle.steps().get(self.played) {
            None => Vec::new(),
            Some(Step::Garbage(_)) => vec![None],
            Some(&Step::Pair(pair)) => {
                let mut placements = Field::new(&self.layout).reachable();
                if pair.axis == pair.child {
                    placements
                        .retain(|to| [Rotation::Up, Rotation::Right].contains(&to.rotation()));
                }
                placements.into_iter().map(Some).collect()
            }
        }
    }

    /// Plays the next step, wherever a pair is told to land.
    ///
    /// # Panics
    ///
    /// Panics after the last step, and if a pair is given no placement.
    pub fn play(&mut self, choice: Option<Placement>) -> Turn {
        let mut field = Field::new(&self.layout);
        // For each step of the chain, a grid of only the puyos that pop.
        let mut pops = Vec::new();
        match self.puzzle.steps()[self.played] {
            // Garbage joins no group, and the start's groups wait for the first pair.
            Step::Garbage(counts) => field.drop_garbage(counts),
            Step::Pair(pair) => {
                field.drop_pair(pair, choice.expect("a pair has a placement"));
                while let Some(pop) = pop_once(&mut field) {
                    self.popped.extend(colours_in(&pop));
                    pops.push(pop);
                }
            }
        }
        self.played += 1;
        self.layout = Layout::of(field.grid()).expect("a field holds only puyos and garbage");

        let goal = self.puzzle.goal();
        let measured =
            goal.target().map_or(Vec::new(), |target| self.measure(target.measure, &pops));
        let is_on_target =
            goal.target().is_none_or(|target| measured.iter().any(|&value| fits(target, value)));
        let must_go = |&colour: &Colour| goal.clear().is_some_and(|kind| kind.includes(colour));
        let left = colours_in(field.grid()).into_iter().filter(must_go).count();
        let is_won = is_on_target && left == 0;
        Turn { chain: pops.len(), measured, left, is_won, is_lost: field.is_lost() }
    }

    fn measure(&self, measure: Measure, pops: &[Grid]) -> Vec<usize> {
        let kind = measure.kind();
        let puyos = |all: &[Colour]| all.iter().filter(|&&colour| kind.includes(colour)).count();
        let colours = |all: &[Colour]| {
            BTreeSet::from_iter(all.iter().filter(|&&colour| colour != GARBAGE)).len()
        };
        let group_sizes = |pop: &Grid| {
            let mut groups = groups_of_four(pop);
            groups.retain(|group| pop[group[0]] != GARBAGE && kind.includes(pop[group[0]]));
            Vec::from_iter(groups.iter().map(Vec::len))
        };
        match measure {
            Measure::Chain => vec![pops.len()],
            Measure::ColoursAtOnce => pops.iter().map(|pop| colours(&colours_in(pop))).collect(),
            Measure::PuyosAtOnce(_) => pops.iter().map(|pop| puyos(&colours_in(pop))).collect(),
            Measure::GroupsAtOnce(_) => pops.iter().map(|pop| group_sizes(pop).len()).collect(),
            Measure::GroupSize(_) => pops.iter().flat_map(group_sizes).collect(),
            Measure::TotalColours => vec![colours(&self.popped)],
            Measure::TotalPuyos(_) => vec![puyos(&self.popped)],
        }
    }
}

fn fits(target: Target, value: usize) -> bool {
    match target.comparison {
        Comparison::Exactly => value == usize::from(target.number),
        Comparison::AtLeast => value >= usize::from(target.number),
    }
}

fn colours_in(grid: &Grid) -> Vec<Colour> {
    grid.tiles().map(|cell| grid[cell]).collect()
}

/// Plays one step of a chain, and returns the puyos that it removes, each where it stood.
fn pop_once(field: &mut Field) -> Option<Grid> {
    let before = field.grid().clone();
    let mut gone = None;
    field.pop(&mut Chain::default(), |step, after: &dyn Tiles| {
        if step == tilefall_core::Step::Pop {
            let removed = |cell| if after.get(cell) == EMPTY { before[cell] } else { EMPTY };
            gone = Some(Grid::from_fn(WIDTH, HEIGHT, removed));
        }
    });
    gone
}

/// Returns every answer, in order. It prunes nothing, so each pair multiplies its time by up to 22.
///
/// # Examples
///
/// ```
/// let puzzle = "https://ishikawapuyo.net/simu/pn.html?w01c01x0490_01__u03".parse()?;
/// assert_eq!(tilefall_reference::nazo::solve(&puzzle).len(), 1);
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Vec<Line> {
    let mut answers = Vec::new();
    search(&Game::new(puzzle), &mut Line::default(), &mut answers);
    answers
}

fn search(game: &Game<'_>, line: &mut Line, answers: &mut Vec<Line>) {
    for choice in game.choices() {
        let mut next = game.clone();
        let turn = next.play(choice);
        line.0.push(choice);
        if turn.is_won {
            answers.push(line.clone());
        } else if !turn.is_lost {
            search(&next, line, answers);
        }
        line.0.pop();
    }
}

/// How a line ends. A step is counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The goal holds after this step.
    Solved(usize),
    /// The pair of this step has no placement.
    Unplaced(usize),
    /// The pair of this step cannot be steered to its placement.
    Unreachable(usize),
    /// This step loses the game.
    Lost(usize),
    /// The goal does not hold after any step, of which this is the last.
    Missed(usize),
}

impl Verdict {
    /// Returns the step at which the line ends.
    pub fn step(self) -> usize {
        match self {
            Self::Solved(step)
            | Self::Unplaced(step)
            | Self::Unreachable(step)
            | Self::Lost(step)
            | Self::Missed(step) => step,
        }
    }

    /// Returns its name in JSON and in Python.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unplaced(_) => "unplaced",
            Self::Unreachable(_) => "unreachable",
            Self::Lost(_) => "lost",
            Self::Missed(_) => "missed",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(step) => write!(f, "the goal is met at step {step}"),
            Self::Unplaced(step) => write!(f, "the pair of step {step} is not placed"),
            Self::Unreachable(step) => {
                write!(f, "the pair of step {step} cannot be steered to its place")
            }
            Self::Lost(step) => write!(f, "step {step} loses the game: column 3, row 12 is filled"),
            Self::Missed(step) => {
                write!(f, "the goal is not met by step {step}, which is the last")
            }
        }
    }
}

/// Plays a line until it wins or fails. Returns how it ends, and each step that was played.
pub fn replay(puzzle: &Puzzle, line: &Line) -> (Verdict, Vec<Turn>) {
    let mut game = Game::new(puzzle);
    let mut turns = Vec::new();
    for (number, step) in (1..).zip(puzzle.steps()) {
        let choice = line.0.get(number - 1).copied().flatten();
        if let Step::Pair(_) = step {
            let Some(placement) = choice else { return (Verdict::Unplaced(number), turns) };
            if !Field::new(&game.layout).reachable().contains(&placement) {
                return (Verdict::Unreachable(number), turns);
            }
        }
        let turn = game.play(choice);
        turns.push(turn.clone());
        if turn.is_won {
            return (Verdict::Solved(number), turns);
        }
        if turn.is_lost {
            return (Verdict::Lost(number), turns);
        }
    }
    (Verdict::Missed(turns.len()), turns)
}
