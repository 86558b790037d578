//! Answers a judge's input with either engine, a case at a time.

use std::io::{self, Read, Write};

use tilefall_core::samegame::{Group, Line, Rules};
use tilefall_core::{ReadError, link, popstar, puyo, samegame, unwatched};
use tilefall_engine as fast;
use tilefall_reference::{self as reference, Errata, Erratum, Mode, Undefined};

use crate::Game;

/// Finished cases are written out once they fill this many bytes.
const FLUSH_AT: usize = 64 << 10;
/// An unfinished case is held back up to this many bytes, in case its input proves bad.
const HOLD_AT_MOST: usize = 2 * FLUSH_AT;

/// Which engine answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The optimized engine.
    Fast,
    /// The reference, with the originals' faults mended.
    Reference,
    /// The reference, with the originals' faults.
    Literal,
}

/// Why a run stopped early. The cases before it have been written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The input is bad.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Write(#[source] io::Error),
    /// Literal mode has no answer.
    #[error("case {case}: {cause}, so the literal engine has no answer")]
    #[expect(missing_docs, reason = "the message explains both")]
    Undefined { case: usize, cause: Undefined },
}

/// Writes the judge's output for an input, and returns the errata that changed a decision.
pub fn run(
    game: Game,
    engine: Engine,
    mut input: impl Read,
    mut output: impl Write,
) -> Result<Vec<Erratum>, RunError> {
    let input: &mut dyn Read = &mut input;
    let mut out = Output { sink: &mut output, text: Vec::new(), finished: 0, cases: 0 };
    let mode = match engine {
        Engine::Fast => None,
        Engine::Reference => Some(Mode::Corrected),
        Engine::Literal => Some(Mode::Literal),
    };
    let result = match game {
        Game::Popstar => run_popstar(mode, input, &mut out),
        Game::Samegame => run_samegame(mode, input, &mut out),
        Game::Puyo => run_puyo(mode, input, &mut out),
        Game::Link => run_link(mode, input, &mut out),
    };
    out.text.truncate(out.finished);
    let flushed = out.flush();
    result.and_then(|errata| flushed.map(|()| errata))
}

struct Output<'a> {
    sink: &'a mut dyn Write,
    text: Vec<u8>,
    /// The bytes of `text` that belong to finished cases.
    finished: usize,
    cases: usize,
}

impl Output<'_> {
    fn flush(&mut self) -> Result<(), RunError> {
        let result = self.sink.write_all(&self.text).and_then(|()| self.sink.flush());
        self.text.clear();
        self.finished = 0;
        result.map_err(RunError::Write)
    }

    #[inline]
    fn end_line(&mut self) -> Result<(), RunError> {
        if self.text.len() < HOLD_AT_MOST { Ok(()) } else { self.flush() }
    }

    fn end_case(&mut self) -> Result<(), RunError> {
        self.cases += 1;
        self.finished = self.text.len();
        if self.text.len() < FLUSH_AT { Ok(()) } else { self.flush() }
    }

    fn undefined(&self, cause: Undefined) -> RunError {
        RunError::Undefined { case: self.cases + 1, cause }
    }
}

type Fired = Result<Vec<Erratum>, RunError>;

fn run_popstar(mode: Option<Mode>, input: &mut dyn Read, out: &mut Output<'_>) -> Fired {
    let mut reader = popstar::Reader::new(input)?;
    let mut original = mode.map(reference::popstar::Game::new);
    while let Some(position) = reader.next_board()? {
        if let Some(game) = &mut original {
            game.load(&position).map_err(|cause| out.undefined(cause))?;
            while let Some(click) = reader.next_click()? {
                game.click(click, unwatched)
                    .map_err(|cause| out.undefined(cause))?
                    .write(&mut out.text);
                out.end_line()?;
            }
        } else {
            let mut board = fast::samegame::Board::new(&position);
            drop(position);
            while let Some(click) = reader.next_click()? {
                fast::popstar::click(&mut board, click).write(&mut out.text);
                out.end_line()?;
            }
        }
        out.end_case()?;
    }
    Ok(original.iter().flat_map(|game| game.errata().fired()).collect())
}

fn run_samegame(mode: Option<Mode>, input: &mut dyn Read, out: &mut Output<'_>) -> Fired {
    let mut reader = samegame::Reader::new(input)?;
    while let Some((game_number, position)) = reader.next_game()? {
        Line::Game(game_number).write(&mut out.text);
        let (mut number, mut before) = (0, 0);
        let mut report = |group: Group, score: i64| {
            number += 1;
            Line::Move { number, group, points: score - before }.write(&mut out.text);
            before = score;
        };
        let (score, remaining) = if mode.is_some() {
            let mut game = reference::samegame::Game::new(&position, Rules::Standard);
            while let Some(group) = game.play_largest(unwatched) {
                report(group, game.score());
            }
            (game.final_score(), game.grid().tile_count())
        } else {
            let mut board = fast::samegame::Board::new(&position);
            while let Some(group) = board.largest_group() {
                board.click(group.anchor);
                report(group, board.score());
            }
            (board.final_score(), board.remaining())
        };
        Line::End { score, remaining }.write(&mut out.text);
        out.end_case()?;
    }
    Ok(Vec::new())
}

fn run_puyo(mode: Option<Mode>, input: &mut dyn Read, out: &mut Output<'_>) -> Fired {
    let target = puyo::Target::read(input)?;
    let mut errata = mode.map(Errata::new);
    let plan = match &mut errata {
        Some(errata) => {
            reference::puyo::plan(&target, errata).map_err(|cause| out.undefined(cause))?
        }
        None => fast::puyo::plan(&target),
    };
    puyo::write_plan(&plan, &mut out.text);
    out.end_case()?;
    Ok(errata.iter().flat_map(Errata::fired).collect())
}

fn run_link(mode: Option<Mode>, input: &mut dyn Read, out: &mut Output<'_>) -> Fired {
    let mut reader = link::Reader::new(input)?;
    while let Some(grid) = reader.next_board()? {
        let is_joined: Box<dyn Fn(link::Query) -> bool> = if let Some(mode) = mode {
            reference::link::check_board(&grid, &Errata::new(mode))
                .map_err(|cause| out.undefined(cause))?;
            Box::new(move |query| reference::link::is_joined(&grid, query))
        } else {
            let board = fast::link::Board::new(grid);
            Box::new(move |query| board.is_joined(query))
        };
        while let Some(query) = reader.next_query()? {
            out.text.extend_from_slice(link::answer(is_joined(query)).as_bytes());
            out.text.push(b'\n');
            out.end_line()?;
        }
        out.end_case()?;
    }
    Ok(Vec::new())
}
