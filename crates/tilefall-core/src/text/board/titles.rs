//! Tells titles, headers and comments from rows.
//!
//! There is no list of words. The tiles of a board recur, and its rows have one shape. So a line is
//! text if it is made of letters or words that the rows do not use. A line that merely has the wrong
//! length stays a row, and is refused later.

use foldhash::HashMap;

use super::lines::{Line, Shape};
use super::tokens::{Counts, Kind, Token, Tokens};
use super::{Game, blocks, cells};
use crate::text::{ReadError, colour_named};

/// What the rows of a board are made of.
struct Vocabulary {
    counts: Counts,
    has_letters: bool,
    has_words: bool,
    has_lower_case: bool,
    folds_case: bool,
}

/// How the cells of a line compare with a [`Vocabulary`].
struct Novelty {
    tiles: usize,
    /// The cells whose tokens the rows lack.
    new: usize,
    /// Those of them that occur once in the line, and name no colour.
    unique: usize,
    /// The different tokens among them that name no colour.
    distinct: usize,
    has_new_letter: bool,
    has_new_word: bool,
    starts_new: bool,
}

impl Vocabulary {
    fn of<'a>(rows: impl Iterator<Item = &'a Line<'a>>, game: Game, tokens: &Tokens) -> Self {
        let counts = tokens.count(rows.flat_map(|row| &row.cells));
        let any = |test: &dyn Fn(Token) -> bool| counts.keys().any(|&token| test(token));
        Self {
            has_letters: any(&|token| tokens.has_letter(token)),
            has_words: any(&|token| tokens.kind(token) == Kind::Word),
            has_lower_case: any(&|token| tokens.text(token).contains(char::is_lowercase)),
            folds_case: game != Game::Shisen,
            counts,
        }
    }

    fn has(&self, text: &str, tokens: &Tokens) -> bool {
        let has =
            |text: &str| tokens.find(text).is_some_and(|token| self.counts.contains_key(&token));
        has(text)
            || self.folds_case
                && (has(&text.to_ascii_uppercase()) || has(&text.to_ascii_lowercase()))
    }

    fn compare(&self, cells: &[Token], tokens: &Tokens) -> Novelty {
        let mut new = tokens.count(cells);
        let tiles = new.values().sum();
        new.retain(|&token, _| !self.has(tokens.text(token), tokens));
        let is_unique = |&(&token, &count): &(&Token, &usize)| {
            count == 1 && colour_named(tokens.text(token)).is_none()
        };
        let is_word =
            |&token: &Token| tokens.has_letter(token) && tokens.kind(token) != Kind::Character;
        Novelty {
            tiles,
            new: new.values().sum(),
            unique: new.iter().filter(is_unique).count(),
            distinct: new
                .keys()
                .filter(|&&token| colour_named(tokens.text(token)).is_none())
                .count(),
            has_new_letter: new.keys().any(|&token| tokens.has_letter(token)),
            has_new_word: new.keys().any(is_word),
            starts_new: cells.first().is_some_and(|token| new.contains_key(token)),
        }
    }
}

impl Novelty {
    fn is_mostly_new(&self) -> bool {
        self.has_new_letter && 2 * self.new >= self.tiles
    }
}

/// Sets [`Line::is_title`] on every line that is text.
pub(super) fn mark(
    lines: &mut [Line<'_>],
    game: Game,
    tokens: &mut Tokens,
) -> Result<(), ReadError> {
    let Some((mut is_row, shape)) = likely_rows(lines, tokens) else { return Ok(()) };
    mark_headers(lines, &mut is_row, game, tokens)?;
    let rows = lines.iter().zip(&is_row).filter(|&(_, &is_row)| is_row).map(|(line, _)| line);
    let vocabulary = Vocabulary::of(rows, game, tokens);
    for (line, _) in lines.iter_mut().zip(is_row).filter(|&(_, is_row)| !is_row) {
        line.is_title = line.is_title || is_text(line, shape, &vocabulary, tokens);
    }
    Ok(())
}

/// Finds the lines that look like rows, and their commonest shape. They are the runs of lines of one
/// shape whose tiles recur, and every other line of the commonest shape.
fn likely_rows(lines: &[Line<'_>], tokens: &Tokens) -> Option<(Vec<bool>, Shape)> {
    let words = tokens.count(
        lines
            .iter()
            .flat_map(|line| &line.cells)
            .filter(|&&token| tokens.kind(token) == Kind::Word),
    );
    let has_few_words =
        2 * words.values().sum::<usize>() < lines.iter().map(|line| line.cells.len()).sum();
    let has_valid_cells =
        |line: &Line<'_>| line.cells.iter().all(|&token| tokens.kind(token) != Kind::Invalid);
    let may_be_row = |line: &Line<'_>| {
        let is_unique_word = |token: &&Token| words.get(token) == Some(&1);
        let is_prose = has_few_words
            && is_unique_word(&&line.cells[0])
            && 2 * line.cells.iter().filter(is_unique_word).count() >= line.cells.len();
        !is_prose && has_valid_cells(line)
    };
    let mut is_row = Vec::new();
    for run in lines.chunk_by(|above, line| line.continues(above)) {
        let is_board = run.len() > 1 && {
            let counts = tokens.count(run.iter().flat_map(|line| &line.cells));
            2 * counts.values().filter(|&&count| count == 1).count() <= counts.values().sum()
        };
        is_row.extend(run.iter().map(|line| is_board && may_be_row(line)));
    }
    let has_run = is_row.contains(&true);
    // Of two shapes that are as common, the one with fewer words wins, and then the later one.
    let mut shapes = HashMap::<Shape, (usize, bool, usize)>::default();
    for (index, line) in lines.iter().enumerate() {
        if is_row[index] || !has_run && may_be_row(line) {
            let entry = shapes.entry(line.shape()).or_default();
            *entry = (entry.0 + 1, !has_capitalized_word(line), index);
        }
    }
    let (shape, _) = shapes.into_iter().max_by_key(|&(_, rank)| rank)?;
    for (line, is_row) in lines.iter().zip(&mut is_row) {
        *is_row |= line.shape() == shape && may_be_row(line);
    }
    // So is a line beside one of its own shape, unless it reads as a title.
    for index in 1..lines.len() {
        if lines[index].shape() == lines[index - 1].shape() && !lines[index].gap.is_boundary {
            for index in [index - 1, index] {
                let line = &lines[index];
                let is_setting = !may_be_row(line)
                    && line.cells.last().is_some_and(|&last| tokens.kind(last).number().is_some());
                is_row[index] |=
                    has_valid_cells(line) && !has_capitalized_word(line) && !is_setting;
            }
        }
    }
    Some((is_row, shape))
}

/// Returns whether a line has a mark for an empty cell that is no dash or full stop of a sentence.
fn has_empty_cell(line: &Line<'_>, tokens: &Tokens) -> bool {
    let count = |kind| line.cells.iter().filter(|&&token| tokens.kind(token) == kind).count();
    let is_prose = count(Kind::Invalid) > 0
        || count(Kind::Word) > 1 && count(Kind::Empty) == 1
        || has_capitalized_word(line);
    count(Kind::Empty) > 0 && !is_prose
}

fn has_capitalized_word(line: &Line<'_>) -> bool {
    line.text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let mut letters = word.chars();
        word.len() > 2
            && letters.next().is_some_and(char::is_uppercase)
            && letters.all(char::is_lowercase)
    })
}

/// Decides whether a line that does not look like a row is text, or a row with a fault.
fn is_text(
    line: &Line<'_>,
    (width, is_packed): Shape,
    rows: &Vocabulary,
    tokens: &mut Tokens,
) -> bool {
    let text = line.text.trim();
    // A spreadsheet's `#N/A` in the first cell of a row is no comment.
    let is_delimited_row = line.shape() == (width, false)
        && text.contains([',', ';', '\t'])
        && line.cells[1..].iter().any(|token| rows.counts.contains_key(token));
    let is_comment = !is_delimited_row
        && (text.starts_with("//") || text.starts_with('#') && !rows.has("#", tokens));
    if is_comment || matches!(text, "{" | "}" | "}," | "};" | ")") {
        return true;
    }
    let is_word =
        |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1 || !word.is_ascii();
    let is_numbers = text.starts_with(|c: char| c.is_ascii_digit())
        && !text.split([' ', '\t', ',', ';']).any(is_word);
    if is_numbers
        || has_empty_cell(line, tokens)
        || rows.has(text.trim_matches(['"', '\'', ',']), tokens)
    {
        return false;
    }
    if is_packed && (text.ends_with(':') || !line.is_packed && has_capitalized_word(line)) {
        return true;
    }
    // Single characters that stand apart are a row of some board, whatever the other boards hold.
    if !line.is_packed
        && line.cells.iter().all(|&token| !matches!(tokens.kind(token), Kind::Word | Kind::Invalid))
    {
        return false;
    }
    let cells = match is_packed {
        true => cells::characters(text).into_iter().map(|cell| tokens.add(cell)).collect(),
        false => line.cells.clone(),
    };
    let novelty = rows.compare(&cells, tokens);
    let is_label = novelty.has_new_letter
        && novelty.starts_new
        && cells.len() != width
        && novelty.tiles - novelty.new < width;
    let is_other_script = !rows.has_letters || novelty.has_new_word && !rows.has_words;
    let is_other_case = has_capitalized_word(line) && !rows.has_lower_case;
    let is_sentence = novelty.is_mostly_new() && (novelty.unique >= 2 || is_other_case);
    // A line as long as a row that starts with a tile is likelier a row with a slip.
    let is_unlike_row = novelty.is_mostly_new() && (novelty.starts_new || cells.len() != width);
    is_sentence || is_other_script && (is_label || is_unlike_row)
}

/// Looks for titles that have the shape of a row, at the top of each board.
fn mark_headers(
    lines: &mut [Line<'_>],
    is_row: &mut [bool],
    game: Game,
    tokens: &Tokens,
) -> Result<(), ReadError> {
    let mut start = 0;
    while start < lines.len() {
        let first = &lines[start];
        // The rows under a title may be set off from it by blank lines, or be double spaced.
        let spacing = lines.get(start + 2).map_or(0, |line| line.gap.blank_lines);
        let belongs = |&index: &usize| {
            let line = &lines[index];
            is_row[index]
                && line.shape() == first.shape()
                && (index <= start + 1 || !line.gap.is_boundary && line.gap.blank_lines <= spacing)
        };
        let end = (start..lines.len()).find(|index| !belongs(index)).unwrap_or(lines.len());
        let is_sized = start > 0 && blocks::size_in(&lines[start - 1], tokens).is_some();
        if end > start + 1 && !is_sized {
            for index in headers(&lines[start..end], game, tokens)? {
                lines[start + index].is_title = true;
                is_row[start + index] = false;
            }
        }
        start = end.max(start + 1);
    }
    Ok(())
}

/// Returns the indices of the first line and its repeats, if it is a title.
fn headers(run: &[Line<'_>], game: Game, tokens: &Tokens) -> Result<Vec<usize>, ReadError> {
    let first = &run[0];
    if !first.cells.iter().any(|&token| tokens.has_letter(token)) || has_empty_cell(first, tokens) {
        return Ok(Vec::new());
    }
    let starts_with_word = tokens.kind(first.cells[0]) == Kind::Word;
    let is_capitalized = first.is_packed
        && has_capitalized_word(first)
        && !first.text.trim().chars().skip(1).any(char::is_uppercase);
    let is_repeat = |line: &Line<'_>| match first.is_packed {
        true => {
            is_capitalized
                && line.cells[..3.min(line.cells.len())] == first.cells[..3.min(first.cells.len())]
        }
        false => starts_with_word && line.cells[0] == first.cells[0],
    };
    // A title has rows under it, so two in a row or one at the end are rows themselves.
    let is_title_at = |index: usize| {
        index == 0 || is_repeat(&run[index]) && !is_repeat(&run[index - 1]) && index + 1 < run.len()
    };
    let others = || (0..run.len()).filter(|&index| !is_title_at(index)).map(|index| &run[index]);
    let rows = Vocabulary::of(others(), game, tokens);
    if rows.counts.is_empty() {
        return Ok(Vec::new());
    }
    let novelty = rows.compare(&first.cells, tokens);

    // Words over tiles that are no words, and letters over tiles that are no letters, are titles.
    let is_label = starts_with_word
        && novelty.starts_new
        && novelty.is_mostly_new()
        && novelty.unique > 0
        && !rows.has_words;
    let is_other_script =
        !rows.has_letters && novelty.is_mostly_new() && 2 * novelty.unique >= novelty.tiles.max(3);
    if is_label || is_other_script {
        return Ok((0..run.len()).filter(|&index| is_title_at(index)).collect());
    }
    // Anything else that reads as a word might be a row of rare tiles.
    let tiles_recur = others().count() > 1 && 2 * rows.counts.len() <= rows.counts.values().sum();
    let has_vowel = first.text.contains(|c| "AEIOUaeiou".contains(c)) || !first.text.is_ascii();
    // One or two words or Han characters make a title, but it takes three letters.
    let enough = if starts_with_word || !first.text.is_ascii() { novelty.tiles.min(3) } else { 3 };
    let rare =
        if first.is_packed && game == Game::Samegame { novelty.distinct } else { novelty.unique };
    let is_prose = tiles_recur && has_vowel && novelty.is_mostly_new() && rare >= enough;
    if game != Game::Unknown && (is_prose || is_capitalized && !rows.has_lower_case) {
        let size = format!("{}x{}", first.cells.len(), run.len());
        let edit =
            format!("delete it if it is a title, or put the size, `{size}`, on a line above it");
        return Err(first.ambiguous("a title or the top row", &edit));
    }
    Ok(Vec::new())
}
