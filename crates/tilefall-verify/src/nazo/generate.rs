//! Makes puzzles that the reference can search to their end, with goals that some line comes close to.

use tilefall_core::nazo::{Comparison, Goal, Kind, Measure, Puzzle, Step, Target};
use tilefall_core::tsu::{Chain, GARBAGE, HEIGHT, Layout, Pair, Puyo, WIDTH};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Tiles};
use tilefall_lockstep::generate::Choices;
use tilefall_reference::nazo::{Game, Turn};
use tilefall_reference::tsu::Field;

use super::Riddle;

pub(super) const MOST_STEPS: usize = 6;
/// A step that can be played in more ways than this, over all lines, is the last.
const MOST_LINES: usize = 40;
/// The lines of the last step that are played to choose a goal.
const SAMPLES: usize = 12;

pub(super) fn riddle(choices: &mut Choices<'_>) -> Riddle {
    let mut palette = Puyo::ALL;
    palette.rotate_left(choices.below(Puyo::ALL.len()));
    // With one colour in a narrow well, many lines meet before they reach a total.
    let merges = choices.one_in(16);
    let palette = &palette[..if merges { 1 } else { choices.pick(&[1, 1, 2, 2, 2, 3, 3, 5]) }];
    // A colour that is not in play can be cleared only by vanishing, on a column 12 high.
    let stranger = Puyo::ALL.into_iter().find(|puyo| !palette.contains(puyo));
    let stranger = stranger.filter(|_| !merges && choices.one_in(16));
    let mut heights = if merges { [0, HEIGHT, 0, 0, HEIGHT, 0] } else { heights(choices) };
    if stranger.is_some() {
        heights[2] = 11;
        heights[choices.pick(&[1, 3])] = 12;
    }
    let layout = layout(choices, heights, palette);
    let count = choices.pick(&[1, 2, MOST_STEPS, MOST_STEPS, MOST_STEPS, MOST_STEPS]);
    let mut steps = Vec::from_iter((0..choices.capped(count)).map(|_| step(choices, palette)));
    if let Some(child) = stranger {
        steps[0] = Step::Pair(Pair { axis: choices.pick(palette), child });
    }

    let one_colour = Kind::Only(choices.pick(palette));
    let kind = choices.pick(&[Kind::Any, Kind::Garbage, Kind::Coloured, one_colour]);
    // A chain is the measure of four goals, and clearing alone is one.
    let form = if merges { 6 } else { choices.below(10) };
    let measure = with_groups(*Measure::all(kind).get(form).unwrap_or(&Measure::Chain));
    let seen = shorten(layout, &mut steps, measure, Some(choices));
    let best = seen.iter().max_by_key(|(turn, _)| turn.measured.iter().max().copied());
    let other = seen.get(choices.below(seen.len()));
    let clears = form >= 7 || choices.one_in(10);
    let clearing =
        seen.iter().filter(|(turn, after)| turn.chain > 0 && !cleared(after, palette).is_empty());
    let clearing =
        clearing.min_by_key(|(_, after)| after.to_grid().tile_count()).filter(|_| clears);
    let aim = clearing.or(if choices.one_in(6) { other } else { best });

    let value = aim.and_then(|(turn, _)| turn.measured.iter().max().copied()).unwrap_or(0);
    let mut comparison = choices.pick(&[Comparison::Exactly, Comparison::AtLeast]);
    let number = match (choices.below(6), measure) {
        (0, Measure::PuyosAtOnce(_) | Measure::TotalPuyos(_)) => value + choices.within(1..=40),
        (0, _) => value + choices.within(1..=4),
        // The first pop passes so small a total.
        (1 | 2, Measure::TotalPuyos(_) | Measure::TotalColours) => {
            comparison = Comparison::Exactly;
            if measure == Measure::TotalColours { 1 } else { choices.within(1..=3) }
        }
        (1, _) => (value + 1).saturating_sub(choices.pick(&[0, 2])),
        _ => value,
    } as u16;
    let target = (form < 9).then_some(Target { measure, comparison, number });
    let clear = match clearing {
        Some((_, after)) if !choices.one_in(4) => choices.pick(&cleared(after, palette)),
        _ => choices.pick(&[Kind::Any, Kind::Garbage, Kind::Coloured, one_colour]),
    };
    let target = target.filter(|_| stranger.is_none() || choices.one_in(2));
    riddle_of(layout, steps, target, stranger.map(Kind::Only).or(clears.then_some(clear)))
}

/// Turns a measure of groups of garbage, which is no goal, into one of any groups.
pub(super) fn with_groups(measure: Measure) -> Measure {
    match measure {
        Measure::GroupsAtOnce(Kind::Garbage) => Measure::GroupsAtOnce(Kind::Any),
        Measure::GroupSize(Kind::Garbage) => Measure::GroupSize(Kind::Any),
        _ => measure,
    }
}

pub(super) fn riddle_of(
    layout: Layout,
    steps: Vec<Step>,
    target: Option<Target>,
    clear: Option<Kind>,
) -> Riddle {
    let goal = Goal::new(target, clear).expect("the generators make only goals");
    Riddle(Puzzle::new(layout, steps, goal).expect("the generators make only puzzles"))
}

/// Lets the tiles of a grid fall.
pub(super) fn settled(grid: &Grid) -> Layout {
    let layout = Layout::of(grid).and_then(|layout| Layout::of(Field::new(&layout).grid()));
    layout.expect("the grid is a field's size, in its colours")
}

/// Lists the kinds of puyo that a field lacks, of those in play.
fn cleared(layout: &Layout, palette: &[Puyo]) -> Vec<Kind> {
    let grid = layout.to_grid();
    let colours = palette.iter().copied().map(Kind::Only);
    let kinds = [Kind::Any, Kind::Garbage, Kind::Coloured].into_iter().chain(colours);
    kinds.filter(|kind| !grid.tiles().any(|cell| kind.includes(grid[cell]))).collect()
}

/// Leaves out the steps that the reference has no time for, whatever the goal. Returns the moves
/// that it played to find that out, and with `choices` some of the last step's too.
pub(super) fn shorten(
    layout: Layout,
    steps: &mut Vec<Step>,
    measure: Measure,
    mut choices: Option<&mut Choices<'_>>,
) -> Vec<(Turn, Layout)> {
    let never = Target { measure, comparison: Comparison::Exactly, number: Goal::LARGEST_NUMBER };
    let Riddle(puzzle) = riddle_of(layout, steps.clone(), Some(never), None);
    let mut games = vec![Game::new(&puzzle)];
    let mut seen = Vec::new();
    for played in 1..=steps.len() {
        let ways = |game| Game::choices(game).into_iter().map(move |choice| (game, choice));
        let mut moves = Vec::from_iter(games.iter().flat_map(ways));
        let is_last = moves.len() > MOST_LINES;
        if is_last {
            let sample = |choices: &mut &mut Choices<'_>| {
                Vec::from_iter((0..SAMPLES).map(|_| choices.pick(&moves)))
            };
            moves = choices.as_mut().map(sample).unwrap_or_default();
        }
        let mut next = Vec::new();
        for (game, choice) in moves {
            let mut game = game.clone();
            let turn = game.play(choice);
            seen.push((turn.clone(), *game.layout()));
            next.extend((!turn.is_lost).then_some(game));
        }
        if is_last {
            steps.truncate(played);
            break;
        }
        games = next;
    }
    seen
}

fn step(choices: &mut Choices<'_>, palette: &[Puyo]) -> Step {
    if choices.one_in(7) {
        let most = choices.pick(&[1, 1, 2, 6]);
        return Step::Garbage(std::array::from_fn(|_| choices.within(0..=most) as u8));
    }
    let axis = choices.pick(palette);
    Step::Pair(Pair { axis, child: if choices.one_in(4) { axis } else { choices.pick(palette) } })
}

/// Chooses the heights of a low field, of a tall one, or of a well, in which a pair has few
/// placements and so a puzzle can have many steps.
fn heights(choices: &mut Choices<'_>) -> [usize; WIDTH] {
    let shape = choices.below(6);
    let range = match shape {
        0 => 0..=1,
        1 => 0..=4,
        2 => 9..=HEIGHT,
        _ => choices.pick(&[0, 0, 3, 9])..=choices.pick(&[1, 9]),
    };
    let mut heights = std::array::from_fn(|_| choices.within(range.clone()));
    if shape >= 3 {
        for wall in choices.pick(&[[1, 4], [1, 4], [0, 3], [0, 4], [1, 3]]) {
            heights[wall] = choices.pick(&[12, HEIGHT, HEIGHT]);
        }
    }
    if !choices.one_in(20) {
        heights[2] = heights[2].min(11);
    }
    heights
}

fn layout(choices: &mut Choices<'_>, heights: [usize; WIDTH], palette: &[Puyo]) -> Layout {
    let garbage_in_ten = choices.pick(&[0, 0, 1, 3, 8]);
    let mut grid = Grid::new(WIDTH, HEIGHT);
    for (column, height) in heights.into_iter().enumerate() {
        for row in 0..height {
            let is_garbage = choices.below(10) < garbage_in_ten;
            let colour = if is_garbage { GARBAGE } else { choices.pick(palette) as Colour };
            grid[Cell::new(column, row)] = colour;
        }
    }
    if choices.one_in(5) {
        return settled(&grid);
    }
    // Garbage breaks up the groups, until none would pop.
    loop {
        let mut popping = Vec::new();
        Field::new(&settled(&grid)).pop(&mut Chain::default(), |step, after: &dyn Tiles| {
            if step == tilefall_core::Step::Pop {
                popping.extend(grid.tiles().filter(|&cell| after.get(cell) == EMPTY));
            }
        });
        popping.retain(|&cell| grid[cell] != GARBAGE);
        if popping.is_empty() {
            return settled(&grid);
        }
        for _ in 0..popping.len() / 4 {
            grid[choices.pick(&popping)] = GARBAGE;
        }
    }
}
