//! Splits one line into the texts of its cells.

use csv_core::{ReadFieldResult, ReaderBuilder};
use unicode_segmentation::UnicodeSegmentation;

use super::tokens::Kind;
use crate::MAX_SIDE;

/// The most cells that are taken from a line. It leaves room for a row number and padding, and is
/// enough to tell that a row is too long.
const MOST_CELLS: usize = 2 * MAX_SIDE;

/// The delimiters, with the one that wins in a line that has several first.
const DELIMITERS: [char; 4] = ['|', ';', ',', '\t'];

/// The cells of a line.
pub(crate) struct Split<'a> {
    pub(crate) cells: Vec<&'a str>,
    /// Whether the line is one word, in which each character is a cell.
    pub(crate) is_packed: bool,
}

/// Splits lines at the delimiters that a text uses.
pub(crate) struct Splitter {
    /// Each delimiter in use, with its CSV reader once a line has needed it.
    delimiters: Vec<(char, Option<csv_core::Reader>)>,
}

impl Splitter {
    /// Finds the delimiters of these lines. A character that only ends or indents lines is none.
    pub(super) fn new<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Self {
        let is_used = |&delimiter: &char| {
            let mut lines = lines.clone().map(|line| line.trim_matches(' '));
            let is_inside = |line: &str| line.trim_matches([delimiter, ' ']).contains(delimiter);
            lines.clone().any(is_inside)
                || lines.clone().any(|line| line.starts_with(delimiter) && line.len() > 1)
                    && (delimiter != '\t'
                        || lines.any(|line| line.ends_with('\t') && !line.starts_with('\t')))
        };
        Self { delimiters: DELIMITERS.into_iter().filter(is_used).map(|d| (d, None)).collect() }
    }

    /// Takes every delimiter for one, where the lines are not known in advance.
    pub(crate) fn of_all() -> Self {
        Self { delimiters: DELIMITERS.map(|delimiter| (delimiter, None)).into() }
    }

    pub(crate) fn split<'a>(&mut self, line: &'a str) -> Split<'a> {
        let mut line = line.trim_matches([' ', '\n']);
        if let Some(inside) = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'))
        {
            line = inside;
        }
        if line.contains(',') {
            line = line.trim_end_matches(';');
        }
        let delimited = self.delimiters.iter_mut().find(|(delimiter, _)| line.contains(*delimiter));
        let cells: Vec<&str> = match delimited {
            // Only quotes need the CSV reader, which is slow to set up.
            Some((delimiter, _)) if !line.contains('"') => {
                line.split(*delimiter).flat_map(cells_of_field).take(MOST_CELLS).collect()
            }
            Some((delimiter, reader)) => {
                let build = || {
                    ReaderBuilder::new()
                        .delimiter(*delimiter as u8)
                        .terminator(csv_core::Terminator::Any(0xFF))
                        .build()
                };
                fields(line, reader.get_or_insert_with(build))
                    .flat_map(cells_of_field)
                    .take(MOST_CELLS)
                    .collect()
            }
            None => words(line).take(MOST_CELLS).collect(),
        };
        match cells[..] {
            [word] => Split { cells: characters(word), is_packed: true },
            _ => Split { cells, is_packed: false },
        }
    }
}

/// Returns each character of a line as a cell, and leaves out the spaces and delimiters.
pub(crate) fn characters(line: &str) -> Vec<&str> {
    line.graphemes(true).filter(|part| !part.starts_with(is_separator)).take(MOST_CELLS).collect()
}

fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\n') || DELIMITERS.contains(&character)
}

/// Splits a line at its spaces. A line that is one quotation is split inside the quotes.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim_matches(is_separator);
    let inside = Some(unquote(line)).filter(|inside| !inside.contains(['"', '\''])).unwrap_or(line);
    inside.split(is_separator).filter(|word| !word.is_empty()).map(unquote)
}

fn unquote(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).map_or(text, str::trim)
}

/// Returns the fields of a CSV record as they are written, with their quotes.
fn fields<'a>(line: &'a str, reader: &mut csv_core::Reader) -> impl Iterator<Item = &'a str> {
    reader.reset();
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let mut length = 0;
        while length < text.len() {
            let (result, read, _) = reader.read_field(&text.as_bytes()[length..], &mut [0; 64]);
            length += read;
            if let ReadFieldResult::Field { .. } = result {
                rest = Some(&text[length..]);
                return Some(&text[..length - 1]);
            }
        }
        Some(text)
    })
}

/// A field is one cell, even with spaces as in `red dragon`, unless it is several short ones.
fn cells_of_field(field: &str) -> impl Iterator<Item = &str> {
    let field = unquote(field.trim());
    let is_short = |word| !matches!(Kind::of(word), Kind::Word | Kind::Invalid);
    let is_several = field.contains([' ', '\t']) && field.split_whitespace().all(is_short);
    field
        .split(move |c: char| is_several && c.is_whitespace())
        .filter(move |cell| !is_several || !cell.is_empty())
}
