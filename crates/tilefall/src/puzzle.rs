//! What `solve`, `replay` and `deal` share: reading a board, and drawing a line on it.

use anyhow::{Context, Result};
use tilefall_core::link::Query;
use tilefall_core::samegame::{Puzzle, Rules};
use tilefall_core::shisen::{self, Deal};
use tilefall_core::text::{Symbols, Zero, read_text};
use tilefall_core::{Cell, EMPTY, Game, Grid};
use tilefall_lockstep::games::samegame::Script;
use tilefall_lockstep::harness::Case;

use crate::files::Source;
use crate::page::{self, Html};
use crate::reading::{self, ZeroMeans};
use crate::rules::SamegameRules;
use crate::{levels, options};

#[derive(clap::Args)]
pub struct BoardOptions {
    #[command(flatten)]
    scoring: SamegameRules,
    /// What `0` is in a plain grid [default: worked out from where the zeros lie]
    #[arg(long, value_enum)]
    zero: Option<ZeroMeans>,
    #[arg(skip)]
    is_popstar: bool,
}

impl BoardOptions {
    pub fn puzzles(&self, source: &Source) -> Result<Vec<Puzzle>> {
        read(source, self.zero)
    }

    /// Makes the game `popstar` stand for `--rules popstar`, unless `--rules` names others.
    pub fn set_game(&mut self, game: Game) {
        self.is_popstar = game == Game::Popstar;
    }

    /// Returns whether an option says how the game is scored.
    pub fn has_rules(&self) -> bool {
        self.is_popstar || self.scoring.given().next().is_some()
    }

    /// Returns the rules of a board: its own, changed by the options.
    pub fn rules(&self, puzzle: &Puzzle) -> Result<Rules> {
        self.applied_to(puzzle.rules.unwrap_or_default(), puzzle)
    }

    /// Returns `own`, or the rule set that `--rules` names, with the parts that were given. It fails if
    /// a score on the board could then overflow.
    pub fn applied_to(&self, own: Rules, puzzle: &Puzzle) -> Result<Rules> {
        // `tatham` stands for both of Simon Tatham's scoring rules, and the ID says which.
        let named = |given| puzzle.rules.filter(|_| given == Rules::Tatham).unwrap_or(given);
        let rules = match self.scoring.rules.map(named) {
            Some(named) => named,
            None if self.is_popstar && own.base() != Rules::Popstar => Rules::Popstar,
            None => own,
        };
        let rules = self.scoring.parts_applied_to(rules);
        rules.check_tiles(puzzle.position.grid().tile_count())?;
        Ok(rules)
    }
}

/// Reads every board of a source, and prints the reader's notes. There is at least one board.
pub fn read(source: &Source, zero: Option<ZeroMeans>) -> Result<Vec<Puzzle>> {
    let text = source.read_boards()?;
    let zero = zero.map(Zero::from);
    let puzzles = Puzzle::read_all(&text, zero).map_err(|error| source.error(error))?;
    anyhow::ensure!(!puzzles.is_empty(), "{} announces no games", source.name());
    // Only a game ID brings rules.
    let is_overruled = zero == Some(Zero::Colour) && puzzles[0].rules.is_some();
    options::refuse_unused("a game ID, in which 0 is empty", &[("--zero colour", is_overruled)])?;
    reading::print_notes(&puzzles[0].notes, puzzles[0].inferred_zero);
    Ok(puzzles)
}

pub fn write_page(
    html: &Html,
    source: &Source,
    puzzle: &Puzzle,
    rules: Rules,
    moves: &[Cell],
) -> Result<()> {
    let title = format!("samegame, {rules} rules: {}", source.name());
    html.write_game(&title, &puzzle.symbols, || {
        Script::story_of_clicks(&puzzle.position, rules, page::shown_moves(moves))
    })
}

/// A Shisen-Sho board as a file has it.
pub struct ShisenBoard {
    pub grid: Grid,
    /// The file's token for each kind, and for the wall.
    pub symbols: Symbols,
    /// A level's own rules, or else the default ones with the board's wall.
    pub rules: shisen::Rules,
}

/// Reads every Shisen-Sho board of a source, and prints the reader's notes. There is at least one.
pub fn read_shisen(
    source: &Source,
    zero: Option<ZeroMeans>,
    has_walls: bool,
) -> Result<Vec<ShisenBoard>> {
    let bytes = source.read_boards()?;
    if let Some(levels) = read_text(&bytes[..]).ok().and_then(|text| levels::read(&text)) {
        let is_overruled = matches!(zero, Some(ZeroMeans::Colour));
        options::refuse_unused("levels, in which 0 is empty", &[("--zero colour", is_overruled)])?;
        return levels.with_context(|| source.name());
    }
    let read =
        if has_walls { shisen::Puzzle::read_all_with_walls } else { shisen::Puzzle::read_all };
    let puzzles = read(&bytes, zero.map(Zero::from)).map_err(|error| source.error(error))?;
    reading::print_notes(&puzzles[0].notes, puzzles[0].inferred_zero);
    let board = |shisen::Puzzle { grid, symbols, wall, .. }| ShisenBoard {
        grid,
        symbols,
        rules: shisen::Rules::default().with_wall(wall),
    };
    Ok(puzzles.into_iter().map(board).collect())
}

/// Makes a deal of each board, with its own walls, under the rules for its index.
pub fn deals(
    source: &Source,
    puzzles: &[ShisenBoard],
    rules: impl Fn(usize) -> shisen::Rules,
) -> Result<Vec<Deal>> {
    let deal = |(index, puzzle): (usize, &ShisenBoard)| {
        Deal::new(puzzle.grid.clone(), rules(index).with_wall(puzzle.rules.wall))
            .with_context(|| name_of_board(source, index + 1, puzzles.len()))
    };
    puzzles.iter().enumerate().map(deal).collect()
}

/// Names this board of `count` in an error.
pub fn name_of_board(source: &Source, number: usize, count: usize) -> String {
    match count {
        1 => source.name(),
        _ => format!("{}: board {number}", source.name()),
    }
}

pub fn write_shisen_page(
    html: &Html,
    title: &str,
    puzzle: &ShisenBoard,
    deal: &Deal,
    pairs: &[Query],
) -> Result<()> {
    html.write_game(title, &puzzle.symbols, || {
        tilefall_lockstep::games::shisen::Script::of_pairs(deal.clone(), page::shown_moves(pairs))
            .story(0..usize::MAX)
    })
}

/// Returns a deal's board with its walls left out, so that they count as no colour.
pub fn tiles_of(deal: &Deal) -> Grid {
    let grid = deal.grid();
    let tile = |cell| if deal.rules().is_tile(grid[cell]) { grid[cell] } else { EMPTY };
    Grid::from_fn(grid.width(), grid.height(), tile)
}
