//! Counts what the games reach, as the reference plays them, and lists what they ought to.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;

use serde::Serialize;
use tilefall_core::link::Point;
use tilefall_core::samegame::Outcome;
use tilefall_core::shisen::{Deal, Rules};
use tilefall_core::tsu::{GARBAGE, HEIGHT, WIDTH};
use tilefall_core::{EMPTY, Game, Grid, Tiles};
use tilefall_engine::shisen::Board;
use tilefall_judge::directed::{Corridor, Heading, shapes};
use tilefall_lockstep::games::{puyo, samegame, shisen, tsu};
use tilefall_lockstep::generate::boards;
use tilefall_lockstep::harness::{Action, EngineUnderTest, Mismatch, ReferenceGame, Session};

use crate::options::Options;
use crate::script::Script;

/// No Tsu field has room for a longer chain.
const LONGEST_CHAIN: usize = 19;
/// The largest Tsu group that has a point. The table of bonuses ends at 11.
const MOST_POPPED: usize = 28;
/// The largest SameGame group that has a point.
pub(crate) const MOST_REMOVED: usize = 32;
/// The most tiles left at an ending that has a point. PopStar's bonus ends at 10.
pub(crate) const MOST_LEFT: usize = 24;
const LONG_GAME: (usize, &str) = (100, "long game");
const SCORES: [&str; 2] = ["score past 8 bits", "score past 16 bits"];

/// Coverage points, each at the index of its number or its shape.
type Points = LazyLock<Vec<String>>;

static CHAINS: Points = LazyLock::new(|| numbered("chain length", LONGEST_CHAIN));
static GROUPS: Points = LazyLock::new(|| numbered("group size", MOST_REMOVED));
static ENDINGS: Points = LazyLock::new(|| numbered("tiles left", MOST_LEFT));
static SHAPES: LazyLock<Vec<(Vec<Heading>, String)>> = LazyLock::new(|| {
    let name = |shape: &[Heading]| Vec::from_iter(shape.iter().map(direction)).join("-");
    shapes().into_iter().map(|shape| (shape.clone(), format!("path {}", name(&shape)))).collect()
});
/// These two are in the order of [`Corridor::EDGES`].
const EDGES: [&str; 4] = [
    "path on the top edge",
    "path on the right edge",
    "path on the bottom edge",
    "path on the left edge",
];
const MARGINS: [&str; 4] = [
    "path in the top margin",
    "path in the right margin",
    "path in the bottom margin",
    "path in the left margin",
];
const UP: Heading = Corridor::EDGES[0];
const DOWN: Heading = Corridor::EDGES[2];

fn numbered(name: &str, most: usize) -> Vec<String> {
    (0..=most).map(|number| format!("{name} {number}")).collect()
}

fn direction(heading: &Heading) -> &'static str {
    match *heading {
        UP => "up",
        DOWN => "down",
        (1, _) => "right",
        _ => "left",
    }
}

/// Lists the points that the directed games reach under these rules, if no limit is in the way.
pub(crate) fn directed_points(options: &Options) -> Vec<&'static str> {
    let names = |points: &'static [String]| points.iter().map(String::as_str);
    let mut points = Vec::new();
    match options.game {
        Game::Samegame | Game::Popstar => {
            points.extend(names(&GROUPS[2..]).chain(names(&ENDINGS)).chain(SCORES));
            points.push("group past 8 bits");
        }
        Game::Tsu => {
            points.extend(names(&CHAINS[1..]).chain(names(&GROUPS[4..=MOST_POPPED])).chain(SCORES));
            points.extend(["2 colours", "3 colours", "4 colours", "5 colours"]);
            let hidden = match options.tsu_rules.hidden_garbage_pops {
                true => "garbage popped in row 13",
                false => "garbage spared in row 13",
            };
            points.extend(["garbage popped", hidden, "all clear"]);
        }
        Game::Puyo => points.extend(names(&CHAINS[1..])),
        Game::Link => {
            let possible = SHAPES.iter().filter(|(shape, _)| is_possible(shape, options));
            points.extend(possible.map(|(_, point)| point.as_str()).chain(EDGES));
            points.extend(MARGINS.into_iter().filter(|_| options.margin));
        }
    }
    points.push(LONG_GAME.1);
    points
}

/// Lists those, and the points that are left to the random games.
pub(crate) fn all_points(options: &Options) -> Vec<&'static str> {
    let random: &[&str] = match options.game {
        Game::Samegame | Game::Popstar => &["column shift", "several columns closed"],
        Game::Tsu => &["puyo spared in row 13", "half a pair vanished", "game lost"],
        Game::Puyo => &["above the top row"],
        Game::Link if options.gravity => &["refused pair", "cleared board", "tiles fell"],
        Game::Link => &["refused pair", "cleared board"],
    };
    let walls = match (options.walls, options.gravity) {
        (false, _) => &[],
        (true, false) => &shisen::WALL_COVERAGE[..2],
        (true, true) => &shisen::WALL_COVERAGE[..],
    };
    [&directed_points(options), random, walls].concat()
}

/// With gravity no tile has an empty cell below it, but for the margin.
fn is_possible(shape: &[Heading], options: &Options) -> bool {
    let down = options.direction.offset();
    let up = (-down.0, -down.1);
    match *shape {
        _ if !options.gravity => true,
        [first, _, last] if (first, last) == (down, up) => options.margin,
        [first, .., last] => first != down && last != up,
        _ => true,
    }
}

/// The most that a run has reached. What a game does not have, or never reached, is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reached {
    /// The steps of the longest chain.
    pub longest_chain: Option<usize>,
    /// The tiles of the largest group that was removed, in SameGame and Tsu.
    pub largest_group: Option<usize>,
    /// The moves of the longest game, without queries and clicks that removed nothing.
    pub longest_game: Option<usize>,
}

/// Follows one game in lockstep, beside the engines under test, and only counts.
#[derive(Clone)]
pub(crate) struct Observer {
    reached: Rc<RefCell<Reached>>,
    link_rules: Rules,
    moves: usize,
}

impl Observer {
    pub(crate) fn new(script: &Script, reached: Rc<RefCell<Reached>>) -> Self {
        let link_rules = match script {
            Script::Link(script) => script.deal.rules(),
            _ => Rules::default(),
        };
        Self { reached, link_rules, moves: 0 }
    }

    fn note_move(&mut self, session: &mut Session) {
        self.moves += 1;
        raise(&mut self.reached.borrow_mut().longest_game, self.moves);
        session.cover_if(self.moves == LONG_GAME.0, LONG_GAME.1);
    }

    fn note_chain(&self, steps: usize, session: &mut Session) {
        if steps > 0 {
            raise(&mut self.reached.borrow_mut().longest_chain, steps);
            cover(&CHAINS, steps, session);
        }
    }

    fn note_group(&self, size: usize, session: &mut Session) {
        raise(&mut self.reached.borrow_mut().largest_group, size);
        cover(&GROUPS, size, session);
    }
}

fn raise(record: &mut Option<usize>, value: usize) {
    *record = Some(value).max(*record);
}

fn cover(points: &'static Points, number: usize, session: &mut Session) {
    if let Some(point) = points.get(number) {
        session.cover(point);
    }
}

/// A move in lockstep that can reach something.
pub(crate) trait Observed: Action {
    /// Counts what it reached, from the reference's answer and the board after it.
    fn observe(&self, answer: &Self::Reply, tiles: &dyn Tiles, by: &mut Observer, _: &mut Session);
}

impl<A: Observed> EngineUnderTest<A> for Observer {
    fn start(&mut self, _: &mut ReferenceGame<'_, A>, _: &mut Session) -> Result<(), Mismatch> {
        Ok(())
    }

    fn follow(
        &mut self,
        action: &A,
        expected: &A::Reply,
        game: &mut ReferenceGame<'_, A>,
        session: &mut Session,
    ) -> Result<Option<A::Reply>, Mismatch> {
        action.observe(expected, game.player.tiles(), self, session);
        Ok(None)
    }
}

impl Observed for samegame::Move {
    fn observe(
        &self,
        answer: &Self::Reply,
        tiles: &dyn Tiles,
        by: &mut Observer,
        session: &mut Session,
    ) {
        let Some((_, Outcome::Removed(group))) = answer.click else { return };
        by.note_move(session);
        by.note_group(group.size, session);
        if answer.is_over {
            cover(&ENDINGS, tiles.to_grid().tile_count(), session);
        }
    }
}

impl Observed for tsu::Turn {
    fn observe(
        &self,
        answer: &Self::Reply,
        tiles: &dyn Tiles,
        by: &mut Observer,
        session: &mut Session,
    ) {
        if matches!(self, Self::Drop(_)) {
            by.note_move(session);
        }
        if answer.next.is_none() {
            return by.note_chain(answer.chain.links as usize, session);
        }
        for size in group_sizes(tiles).into_iter().filter(|&size| size >= 4) {
            by.note_group(size, session);
        }
    }
}

/// Lists the sizes of the coloured groups below a Tsu field's hidden row.
pub(crate) fn group_sizes(tiles: &dyn Tiles) -> Vec<usize> {
    let mut unseen = Grid::from_fn(WIDTH, HEIGHT - 1, |cell| tiles.get(cell));
    let mut sizes = Vec::new();
    let mut pending = Vec::new();
    for start in unseen.cells() {
        let colour = unseen[start];
        if colour == EMPTY || colour == GARBAGE {
            continue;
        }
        let mut size = 0;
        pending.push(start);
        while let Some(cell) = pending.pop() {
            if unseen.get(cell) == colour {
                unseen[cell] = EMPTY;
                size += 1;
                pending.extend(boards::neighbours(cell));
            }
        }
        sizes.push(size);
    }
    sizes
}

impl Observed for puyo::DropMove {
    fn observe(
        &self,
        answer: &Self::Reply,
        _: &dyn Tiles,
        by: &mut Observer,
        session: &mut Session,
    ) {
        by.note_move(session);
        by.note_chain(answer.0.map_or(0, |chain| chain.links), session);
    }
}

impl Observed for shisen::Turn {
    fn observe(
        &self,
        answer: &Self::Reply,
        tiles: &dyn Tiles,
        by: &mut Observer,
        session: &mut Session,
    ) {
        match self.step {
            shisen::Move::Remove(_) if answer.done => by.note_move(session),
            shisen::Move::Query(pair) if answer.done => {
                // The reference gives no path, so our own engine says what kind it is.
                let deal = Deal::new(tiles.to_grid(), by.link_rules).ok();
                if let Some(path) = deal.and_then(|deal| Board::new(&deal).path(pair)) {
                    cover_path(path.points(), tiles, session);
                }
            }
            _ => {}
        }
    }
}

fn cover_path(corners: &[Point], tiles: &dyn Tiles, session: &mut Session) {
    // How far a point is beyond each edge, where 0 is on it.
    let beyond = |Point { column, row }| {
        [row + 1 - tiles.height() as isize, column + 1 - tiles.width() as isize, -row, -column]
    };
    let mut headings = Vec::new();
    for leg in corners.windows(2) {
        headings
            .push(((leg[1].column - leg[0].column).signum(), (leg[1].row - leg[0].row).signum()));
        for (edge, ends) in beyond(leg[0]).into_iter().zip(beyond(leg[1])).enumerate() {
            session.cover_if(ends == (0, 0), EDGES[edge]);
            session.cover_if(ends == (1, 1), MARGINS[edge]);
        }
    }
    if let Some((_, point)) = SHAPES.iter().find(|(shape, _)| *shape == headings) {
        session.cover(point);
    }
}
