//! Judges an output: word by word, or for Puyo by replay.

use std::io::Read;

use tilefall_core::puyo::{Pair, Target, read_plan};
use tilefall_core::text::{Scanner, escape, to_utf8};
use tilefall_core::{Cell, EMPTY, ReadError, Tiles};
use tilefall_engine::puyo::Field;

use super::{Engine, RunError, run};
use crate::Game;
use crate::puyo::Drop;

/// The judge's limit on a plan, which applies to the sizes that the judge has.
const MOST_DROPS: usize = 250;
const JUDGE_PUYO_SIDE: usize = 20;
/// A message quotes this many characters of a line.
const QUOTED: usize = 80;

/// What is wrong with an output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Rejection {
    /// Whether it is not even in the form of an answer.
    pub malformed: bool,
    /// The first wrong line or drop, and why. It is safe to print.
    pub message: String,
    /// The number of the move that is wrong, from 0 through the whole input, if one is.
    pub wrong_move: Option<usize>,
}

/// Judges `output` as an answer to `input`, which fails only if the input is bad.
///
/// Any amount of white space is as good as any other, and any plan that builds a Puyo target is
/// right.
pub fn check(game: Game, input: &[u8], output: &[u8]) -> Result<Result<(), Rejection>, RunError> {
    let mut decoded = Vec::new();
    to_utf8(Box::new(output))
        .and_then(|mut text| text.read_to_end(&mut decoded))
        .map_err(ReadError::Io)?;
    let output = String::from_utf8_lossy(&decoded);
    let output = output.trim_end_matches(|c: char| c.is_whitespace() || c == '\x1a');
    if game == Game::Puyo {
        return Ok(check_plan(&Target::read(input)?, output));
    }
    let mut expected = Vec::new();
    run(game, Engine::Fast, input, &mut expected)?;
    Ok(check_words(game, &String::from_utf8_lossy(&expected), output))
}

fn quote(line: &str) -> String {
    let line = line.trim();
    let shown: String = line.chars().take(QUOTED).collect();
    format!("`{}{}`", escape(&shown), if shown.len() < line.len() { "..." } else { "" })
}

fn check_words(game: Game, expected: &str, output: &str) -> Result<(), Rejection> {
    let mut words = (1..)
        .zip(output.lines())
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, line, word)));
    let (mut moves, mut heading) = (0, String::new());
    for wanted in expected.lines().filter(|line| !line.is_empty()) {
        let is_move = !wanted.starts_with("Game");
        for (position, wanted_word) in wanted.split(' ').enumerate() {
            let (malformed, place, found) = match words.next() {
                Some((_, _, word)) if word == wanted_word => continue,
                Some((number, line, word)) => {
                    let malformed = !could_be_answer(game, position, wanted_word, word);
                    (malformed, format!("line {number}"), quote(line))
                }
                None => (true, "the output ends early".to_owned(), "nothing".to_owned()),
            };
            let subject = match game {
                Game::Popstar => format!(" for click {}", moves + 1),
                Game::Link => format!(" for query {}", moves + 1),
                _ if is_move => heading,
                _ => String::new(),
            };
            let message = format!("{place}: expected `{wanted}`{subject}, found {found}");
            return Err(Rejection { malformed, message, wrong_move: is_move.then_some(moves) });
        }
        match is_move {
            true => moves += 1,
            false => heading = format!(" in {}", wanted.trim_end_matches(':').to_lowercase()),
        }
    }
    words.next().map_or(Ok(()), |(number, line, _)| {
        let message =
            format!("line {number}: expected the end of the output, found {}", quote(line));
        Err(Rejection { malformed: true, message, wrong_move: None })
    })
}

/// Whether `word` could stand, in the answer to some other input, where `wanted` stands here.
fn could_be_answer(game: Game, position: usize, wanted: &str, word: &str) -> bool {
    let form = |word: &str| {
        let mut form: Vec<char> =
            (word.chars()).map(|c| if c.is_ascii_digit() || c == '-' { '0' } else { c }).collect();
        form.dedup_by(|a, b| (*a, *b) == ('0', '0'));
        String::from_iter(form)
    };
    let choices: &[&str] = match (game, position) {
        (Game::Popstar, 0) => &["empty!", "only", "0"],
        (Game::Link, _) => &["YES", "NO"],
        (Game::Samegame, 0) => &["Move", "Final"],
        _ => &["R,", "G,", "B,"],
    };
    let (wanted, word) = (form(wanted), form(word));
    wanted == word || choices.contains(&&*wanted) && choices.contains(&&*word)
}

fn check_plan(target: &Target, output: &str) -> Result<(), Rejection> {
    let reject = |malformed, message, wrong_move| Err(Rejection { malformed, message, wrong_move });
    // The reader takes these for spaces, but a judge would not.
    if let Some((number, line)) =
        (1..).zip(output.lines()).find(|(_, line)| line.contains([',', ';', '，']))
    {
        return reject(
            true,
            format!("line {number}: expected only numbers, found {}", quote(line)),
            None,
        );
    }
    let plan = Scanner::without_headings(output.as_bytes())
        .and_then(|mut text| read_plan(&mut text, target));
    let plan = match plan {
        Ok(plan) => plan,
        Err(ReadError::Input(error)) => {
            return reject(!error.out_of_range, error.to_string(), None);
        }
        Err(error) => return reject(true, error.to_string(), None),
    };
    let grid = target.grid();
    if grid.width().max(grid.height()) <= JUDGE_PUYO_SIDE && plan.len() > MOST_DROPS {
        return reject(
            false,
            format!("line 1: expected at most {MOST_DROPS} drops, found {}", plan.len()),
            None,
        );
    }

    let (field, blame) = replay(target, &plan);
    let built = field.to_grid();
    let Some(cell) = built.cells().find(|&cell| built[cell] != grid.get(cell)) else {
        return Ok(());
    };
    let colour =
        |colour| if colour == EMPTY { "nothing".to_owned() } else { format!("colour {colour}") };
    let cause = match blame {
        Some((index, fault)) => format!("drop {} ({}) {fault}", index + 1, Drop(plan[index])),
        None => format!("the plan stops short after {} drop(s)", plan.len()),
    };
    let (column, row) = (cell.column + 1, cell.row + 1);
    let (found, wanted) = (colour(built[cell]), colour(grid.get(cell)));
    let effect =
        format!("column {column}, row {row} from the bottom ends with {found}, not {wanted}");
    reject(
        false,
        format!("{cause}: {effect}"),
        blame.map(|(index, _)| index).or(plan.len().checked_sub(1)),
    )
}

/// Plays a plan, and finds the drop to blame if it fails: the one from which the field always has a
/// tile that the target lacks, or else the last to pop a finished tile of an unfinished column.
fn replay(target: &Target, plan: &[Pair]) -> (Field, Option<(usize, &'static str)>) {
    #[derive(Clone, Copy, Default)]
    struct Column {
        /// Its tiles from the bottom that are the target's, and whether others lie on those.
        right: usize,
        spoilt: bool,
        lost_tiles_at: Option<usize>,
    }
    let grid = target.grid();
    let mut field = Field::new(grid.width(), grid.height());
    let mut columns = vec![Column::default(); grid.width()];
    let mut spoilt_since = None;
    for (index, &pair) in plan.iter().enumerate() {
        let (Pair::Horizontal { column, .. } | Pair::Vertical { column, .. }) = pair;
        let changed = match field.drop_pair(pair) {
            Ok(chain) if chain.links > 0 => 0..grid.width(),
            _ => column..grid.width().min(column + 2),
        };
        for column in changed {
            let tiles = |row| (field.get(Cell::new(column, row)), grid.get(Cell::new(column, row)));
            let right = (0..).map(tiles).take_while(|&(a, b)| a == b && a != EMPTY).count();
            let before = columns[column];
            let lost_tiles_at =
                if right < before.right { Some(index) } else { before.lost_tiles_at };
            let (extra, missing) = tiles(right);
            let lost_tiles_at = lost_tiles_at.filter(|_| missing != EMPTY);
            columns[column] = Column { right, spoilt: extra != EMPTY, lost_tiles_at };
        }
        spoilt_since =
            spoilt_since.or(Some(index)).filter(|_| columns.iter().any(|column| column.spoilt));
    }
    let lost = columns.iter().filter_map(|column| column.lost_tiles_at).min();
    let blames = [
        spoilt_since.map(|index| (index, "leaves a tile that the target lacks")),
        lost.map(|index| (index, "pops tiles that the target needs")),
    ];
    (field, blames.into_iter().flatten().min())
}
