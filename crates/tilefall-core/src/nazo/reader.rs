//! The reader of puzzles, which are links, or fields that are given their steps and goal.

use std::io::Read;
use std::str::FromStr;

use super::{Goal, Line, Puzzle, Site, Step, pon2};
use crate::ReadError;
use crate::text::{self, Place, is_fence, quote, read_text};
use crate::tsu::{self, Event, Layout, share};

const START: Place = Place { line: 1, column: 1 };
const PUZZLE: &str = "a puzzle of Nazo Puyo";

/// A puzzle as a text gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The placement that its link has for each step. It is `None` for a pair that is not placed.
    pub placed: Line,
    /// The site of its link.
    pub site: Site,
    /// The line of the text on which it starts, from 1.
    pub line: u64,
}

/// All that a text holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entries {
    /// The puzzles, of which there is at least one.
    pub entries: Vec<Entry>,
    /// What a person should be told about the reading, such as that a title was left out.
    pub notes: Vec<String>,
}

/// Reads every Ishikawa or pon2 link of a text, and leaves out the words around them.
///
/// If `steps` or a `goal` is given, the text is any fields that [`tsu::Reader`] takes. What is given
/// then replaces what a link has.
///
/// # Errors
///
/// Fails if the source fails, if there is no puzzle, or if a link or a field is not one. Hard puyos,
/// floating puyos and other rules than Tsu are refused by name.
pub fn read(
    source: impl Read,
    steps: Option<&[Step]>,
    goal: Option<Goal>,
) -> Result<Entries, ReadError> {
    if steps.is_none() && goal.is_none() {
        read_links(&read_text(source)?)
    } else {
        read_fields(source, steps, goal)
    }
}

fn read_links(text: &str) -> Result<Entries, ReadError> {
    let mut read = Entries::default();
    let mut first_left_out = None;
    let mut left_out = 0;
    for (number, text) in (1..).zip(text.lines()) {
        let line = text::Line::new(text, number);
        let before = read.entries.len();
        for url in share::find_urls(text) {
            // Finding a column takes a pass over the line, which may have very many links.
            let fault = |(expected, found)| line.part(url).error(expected, found);
            let shared = share::decode(url).map_err(fault)?;
            let goal = shared.goal.transpose().map_err(fault)?;
            let entry = entry(shared.layout, &shared.events, goal, number).map_err(fault)?;
            let site = if url.contains(pon2::HOST) { Site::Pon2 } else { Site::Ishikawa };
            read.entries.push(Entry { site, ..entry });
        }
        if read.entries.len() == before && !text.trim().is_empty() && !is_fence(text) {
            first_left_out.get_or_insert(line);
            left_out += 1;
        }
    }
    if read.entries.is_empty() {
        let expected = "a link to a puzzle, or a field that is given pairs and a goal";
        return Err(match first_left_out {
            Some(line) => line.error(expected, quote(line.text.trim())),
            None => ReadError::at(START, expected, "the end of the input"),
        });
    }
    read.notes.extend(first_left_out.map(|line| {
        let first = format!("line {}, {},", line.place().line, quote(line.text.trim()));
        match left_out {
            1 => format!("{first} has no link"),
            all => format!("{first} and {} more have no link", all - 1),
        }
    }));
    Ok(read)
}

fn read_fields(
    source: impl Read,
    steps: Option<&[Step]>,
    goal: Option<Goal>,
) -> Result<Entries, ReadError> {
    let unplaced = |step: &Step| match *step {
        Step::Pair(pair) => Event::Unplaced(pair),
        Step::Garbage(counts) => Event::Garbage(counts),
    };
    let mut read = Entries::default();
    let mut reader = tsu::Reader::new(source)?;
    while let Some(field) = reader.next_entry()? {
        let place = Place { line: reader.line_of_entry, column: 1 };
        let events = steps.map_or(field.events, |steps| steps.iter().map(unplaced).collect());
        let entry = entry(field.layout, &events, goal.or(field.goal), place.line);
        read.entries
            .push(entry.map_err(|(expected, found)| ReadError::at(place, expected, found))?);
        let unchecked = field.goal.map(tsu::note_on_goal);
        read.notes.extend(field.notes.into_iter().filter(|note| Some(note) != unchecked.as_ref()));
    }
    read.notes.extend(reader.take_notes());
    Ok(read)
}

fn entry(
    layout: Layout,
    events: &[Event],
    goal: Option<Goal>,
    line: u64,
) -> Result<Entry, share::Mismatch> {
    let goal = goal.ok_or_else(|| (PUZZLE, "a field with no goal".to_owned()))?;
    let steps = events.iter().copied().map(Step::from).collect();
    let puzzle = Puzzle::new(layout, steps, goal);
    let placement = |event: &Event| match event {
        Event::Move(dropped) => Some(dropped.placement),
        Event::Garbage(_) | Event::Unplaced(_) => None,
    };
    Ok(Entry {
        puzzle: puzzle.map_err(|error| (PUZZLE, error.to_string()))?,
        placed: Line(events.iter().map(placement).collect()),
        site: Site::default(),
        line,
    })
}

/// A puzzle parses from a text with one link. Any placements in it are left out.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match <[Entry; 1]>::try_from(read(text.as_bytes(), None, None)?.entries) {
            Ok([entry]) => Ok(entry.puzzle),
            Err(entries) => Err(ReadError::at(START, "one puzzle", entries.len())),
        }
    }
}
