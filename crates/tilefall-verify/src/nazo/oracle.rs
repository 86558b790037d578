//! Compares the solver's answers with the reference's, and the moves under them.

use std::fmt;
use std::num::NonZeroUsize;

use tilefall_core::nazo::{self, Entry, Goal, Line, Puzzle, Site, Step, parse_steps};
use tilefall_core::text::Place;
use tilefall_core::tsu::{Layout, Rules};
use tilefall_core::{EMPTY, ReadError, Tiles};
use tilefall_engine::Backend;
use tilefall_engine::nazo::Board;
use tilefall_lockstep::harness::{Case, Mismatch, Session, shrink};
use tilefall_reference::nazo::{self as reference, Game};
use tilefall_solve::Error;
use tilefall_solve::nazo::{Answers, Ending, Solver, internals};

use super::{coverage, generate};

/// The answers that are compared one by one. All are counted.
const LISTED: usize = 6;

/// A puzzle. Its text is its goal on a line, its steps on the next, and then its field. A link
/// reads too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Riddle(pub Puzzle);

/// What a search must give.
#[derive(Debug, PartialEq)]
struct Summary {
    count: u64,
    ending: Ending,
    solutions: Vec<String>,
}

impl Summary {
    fn new(count: u64, ending: Ending, solutions: &[Line], listed: usize) -> Self {
        Self {
            count,
            ending,
            solutions: solutions.iter().take(listed).map(Line::to_string).collect(),
        }
    }
}

pub(super) fn failed(solver: &str, error: &Error) -> Mismatch {
    Mismatch::new(solver, "the search", "its answers", error.to_string())
}

impl Case for Riddle {
    type Subject = dyn Fn(&Solver<'_>, &Puzzle) -> Result<Answers, Error> + Sync;
    const SHIPPED: &'static Self::Subject = &|solver, puzzle| solver.solve(puzzle);

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let text = String::from_utf8_lossy(text);
        let [goal, steps, field] = Vec::from_iter(text.splitn(3, '\n'))[..] else {
            return text.parse().map(Self);
        };
        let place = |line| Place { line, column: 1 };
        let goal: Goal = goal.parse().map_err(|error| ReadError::at(place(1), "a goal", error))?;
        let steps =
            parse_steps(steps).map_err(|_| ReadError::at(place(2), "steps", "other text"))?;
        let read = nazo::read(format!("\n\n{field}").as_bytes(), Some(&steps), Some(goal))?;
        match <[Entry; 1]>::try_from(read.entries) {
            Ok([entry]) => Ok(Self(entry.puzzle)),
            Err(_) => Err(ReadError::at(place(3), "one field", "several")),
        }
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let layout = *self.0.layout();
        let steps = self.0.steps();
        let goal = self.0.goal();
        let fewer = shrink::sublists(steps).map(move |steps| (layout, steps, goal));
        let halves = [Goal::new(goal.target(), None), Goal::new(None, goal.clear())];
        let simpler = halves.into_iter().flatten().map(move |goal| (layout, steps.to_vec(), goal));
        let grid = layout.to_grid();
        let emptier = Vec::from_iter(grid.tiles()).into_iter().rev().map(move |cell| {
            let mut grid = grid.clone();
            grid[cell] = EMPTY;
            (generate::settled(&grid), steps.to_vec(), goal)
        });
        // A lower wall lets more lines through, for which the reference may have no time.
        let affordable = |(layout, mut steps, goal): (Layout, Vec<Step>, Goal)| {
            steps.first()?;
            generate::shorten(layout, &mut steps, nazo::Measure::Chain, None);
            Puzzle::new(layout, steps, goal).ok().map(Self)
        };
        fewer
            .chain(simpler)
            .chain(emptier)
            .filter_map(affordable)
            .filter(move |other| other != self)
    }

    fn compare(&self, solve: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        let puzzle = &self.0;
        let all = reference::solve(puzzle);
        let count = all.len() as u64;
        coverage::cover_answers(puzzle, &all, session);
        check_first_step(puzzle, session)?;
        check_texts(puzzle, &all.first().cloned().unwrap_or_default(), session)?;

        let mut check = |name: &str, solver: Solver<'_>, expected: Summary| {
            let found = solve(&solver, puzzle).map_err(|error| failed(name, &error))?;
            let actual = Summary::new(found.count, found.ending, &found.solutions, usize::MAX);
            session.expect_equal(name, "the answers", &expected, &actual).map(|()| found)
        };
        let complete = |listed| Summary::new(count, Ending::Complete, &all, listed);
        let counting = Solver::new().solutions(0);
        let counted = check("the solver", counting, complete(0))?;
        for backend in backends() {
            check(backend.name(), internals::on_backend(counting, backend), complete(0))?;
        }
        let listing = Solver::new().solutions(LISTED);
        let two = NonZeroUsize::MIN.saturating_add(1);
        check("the solver with no memory", listing.memory(0), complete(LISTED))?;
        check("the solver on two threads", listing.threads(two), complete(LISTED))?;
        let unique = if count < 2 { complete(2) } else { Summary::new(2, Ending::Enough, &all, 2) };
        check("the solver that stops at two", listing.threads(two).stop_at(Some(two)), unique)?;
        coverage::cover_cuts(puzzle, &counted, session);
        Ok(())
    }

    /// Draws the first answer, or only the field if there is none.
    fn story(&self, _: std::ops::Range<usize>) -> Result<tilefall_draw::Story, Mismatch> {
        self.check(Self::SHIPPED, &mut Session::default())?;
        let line = reference::solve(&self.0).into_iter().next().unwrap_or_default();
        let events = super::events_played(&self.0, &line, line.0.len());
        super::story(self.0.layout(), &events, Rules::default())
    }
}

fn backends() -> impl Iterator<Item = Backend> {
    Backend::available().filter(|&backend| backend != Backend::Large)
}

/// Holds the engine's field to the reference on every way to play the first step.
fn check_first_step(puzzle: &Puzzle, session: &mut Session) -> Result<(), Mismatch> {
    let start = Game::new(puzzle);
    let choices = start.choices();
    let play = |&choice| {
        let mut game = start.clone();
        let turn = game.play(choice);
        (choice, turn, game.layout().to_string())
    };
    let played = Vec::from_iter(choices.iter().map(play));
    session.tally.moves += played.len() as u64;
    for backend in backends() {
        let name = backend.name();
        let board = Board::with_backend(puzzle.layout(), backend);
        let board =
            board.map_err(|error| Mismatch::new(name, "loading", "a field", error.to_string()))?;
        let step = puzzle.steps()[0];
        if let Step::Pair(pair) = step {
            let placements = Vec::from_iter(board.placements(pair).map(Some));
            session.expect_equal(name, "the placements", &choices, &placements)?;
        }
        for (choice, turn, layout) in &played {
            let mut after = board;
            let mut links = 0;
            match (step, *choice) {
                (Step::Pair(pair), Some(to)) => {
                    (after, links) = board.play(pair, to, |_| {});
                    let is_trigger = board.triggers(pair).any(|trigger| trigger == to);
                    if turn.chain > 0 || pair.axis != pair.child {
                        let what = format_args!("whether {to:?} pops");
                        session.expect_equal(name, what, &(turn.chain > 0), &is_trigger)?;
                    }
                }
                (Step::Garbage(counts), _) => after.drop_garbage(counts),
                (Step::Pair(_), None) => {}
            }
            let field = Layout::of(&after).map(|layout| layout.to_string()).unwrap_or_default();
            let expected = (layout, turn.chain, turn.is_lost);
            let actual = (&field, links as usize, after.is_lost());
            session.expect_equal(name, format_args!("the move {choice:?}"), &expected, &actual)?;
        }
    }
    Ok(())
}

/// Checks that the goal's words, a line's text and both sites' links read back.
fn check_texts(puzzle: &Puzzle, line: &Line, session: &mut Session) -> Result<(), Mismatch> {
    const READER: &str = "the reader";
    let words = puzzle.goal().to_string();
    session.expect_equal(READER, &words, &Ok(puzzle.goal()), &words.parse())?;
    session.expect_equal(READER, line, &Some(line), &line.to_string().parse().ok().as_ref())?;
    let mut placed = line.clone();
    placed.0.resize(puzzle.steps().len(), None);
    for site in [Site::Ishikawa, Site::Pon2] {
        let link = puzzle.link(site, line);
        let entries = nazo::read(link.as_bytes(), None, None).unwrap_or_default().entries;
        let read = Vec::from_iter(entries.iter().map(|entry| (&entry.puzzle, &entry.placed)));
        session.expect_equal(READER, &link, &vec![(puzzle, &placed)], &read)?;
    }
    Ok(())
}

impl fmt::Display for Riddle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = Vec::from_iter(self.0.steps().iter().map(Step::to_string));
        write!(f, "{}\n{}\n{:#}", self.0.goal(), steps.join(","), self.0.layout())
    }
}
