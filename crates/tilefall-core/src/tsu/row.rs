//! What one line of a text of Tsu fields holds.

use std::borrow::Cow;

use super::{Chain, GARBAGE, HEIGHT, Layout, WIDTH, share};
use crate::text::board::cells::{Splitter, characters};
use crate::text::board::tokens::Kind;
use crate::text::{colour_named, quote};

const CELLS: usize = WIDTH * HEIGHT;

/// What a line holds.
pub(super) enum Row {
    Blank,
    /// A code fence, a rule or a lone bracket.
    Boundary,
    Title,
    Urls(Vec<String>),
    /// One or more rows, and the known answer that follows a whole field.
    Cells(Vec<Mark>, Option<(Chain, Layout)>),
}

/// A cell as it is written.
#[derive(Clone)]
pub(super) struct Mark {
    pub(super) text: Cow<'static, str>,
    pub(super) meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Colour(u8),
    /// The end of a short row, which is empty unless the field writes that in another way.
    Missing,
    /// A digit from 1, whose colour depends on the field's other digits.
    Digit(u8),
}

/// The text that is wrong, what was expected in its place, and what was found.
pub(super) type Fault = (String, &'static str, String);

fn mark(text: &str) -> Option<Mark> {
    const USUAL: [&str; 7] = [".", "R", "G", "B", "Y", "P", "O"];
    if let Some(colour) = USUAL.iter().position(|&usual| usual == text) {
        return Some(Mark { text: USUAL[colour].into(), meaning: Meaning::Colour(colour as u8) });
    }
    let text = text.trim_end_matches('\u{fe0f}');
    let meaning = match (text, Kind::of(text)) {
        (_, Kind::Number(0) | Kind::Blank | Kind::Empty) | (" " | "⬛" | "□", _) => {
            Meaning::Colour(0)
        }
        (_, Kind::Number(digit @ ..=8)) => Meaning::Digit(digit as u8),
        ("@" | "#" | "⚪" | "garbage" | "ojama", _) => Meaning::Colour(GARBAGE as u8),
        _ => Meaning::Colour(colour_named(text)? as u8),
    };
    Some(Mark { text: text.to_owned().into(), meaning })
}

fn marks<'a>(cells: impl IntoIterator<Item = &'a str>) -> Option<Vec<Mark>> {
    cells.into_iter().map(mark).collect()
}

/// Reads a line. `in_field` says that it stands right under a row, where a slip is likelier than a title.
pub(super) fn read(line: &str, in_field: bool) -> Result<Row, Fault> {
    let urls: Vec<String> = share::find_urls(line).map(str::to_owned).collect();
    let bare = line.trim_matches(|c: char| c.is_whitespace() || ",;\x1a".contains(c));
    let is_rule = bare.len() >= 3 && bare.len() != WIDTH && bare.chars().all(|c| c == '-');
    if !urls.is_empty() {
        return Ok(Row::Urls(urls));
    } else if bare.is_empty() {
        return Ok(Row::Blank);
    } else if is_rule || bare.starts_with("```") || bare.chars().all(|c| "=[]{}()".contains(c)) {
        return Ok(Row::Boundary);
    }
    if let Some(row) = with_answer(bare) {
        return row;
    }
    let cells = cells_in(line);
    match cells.as_ref().map(Vec::len) {
        Some(length) if length % WIDTH == 0 && (1..=CELLS + WIDTH).contains(&length) => {
            Ok(Row::Cells(cells.unwrap_or_default(), None))
        }
        Some(length) => {
            Err((String::new(), "a row of 6 cells, or a whole field of 78", length.to_string()))
        }
        None => title_or_fault(bare, in_field),
    }
}

/// Returns the cells of a line, if it has nothing else but the syntax of source code or of a table.
fn cells_in(line: &str) -> Option<Vec<Mark>> {
    if line.len().is_multiple_of(WIDTH)
        && line.bytes().all(|byte| byte == b'.' || byte.is_ascii_uppercase())
    {
        return marks((0..line.len()).map(|at| &line[at..=at]));
    }
    if let Some((_, strings)) = line.split_once('"') {
        let strings: Vec<&str> = strings.split('"').step_by(2).collect();
        if strings.iter().all(|string| !string.is_empty() && string.chars().count() % WIDTH == 0) {
            return marks(strings.into_iter().flat_map(each_character));
        }
    }
    let unlisted = line.replace(['[', ']', '{', '}', ','], " ");
    let listed = line.replace(['[', ']', '{', '}'], "");
    let is_whole_rows = |marks: &Vec<Mark>| marks.len().is_multiple_of(WIDTH);
    let split = |line: &str| marks(Splitter::of_all().split(line).cells);
    let packed = marks(characters(&line.replace(['\'', '[', ']'], "")));
    let is_delimited = line.contains([',', ';', '\t']);
    let by_cell = [listed.as_str(), listed.trim_end().trim_end_matches(',')]
        .into_iter()
        .chain(line.contains(['[', '{']).then_some(unlisted.as_str()))
        .find_map(|line| split(line).filter(is_whole_rows));
    if let Some(cells) =
        by_cell.or(packed.clone().filter(|marks| is_whole_rows(marks) && !line.contains(",,")))
    {
        // Six cells spread over a longer string could also be rows with spaces for empty cells.
        let is_spread = !is_delimited
            && line.len().is_multiple_of(WIDTH)
            && line.trim().contains("  ")
            && !line.contains('.')
            && !line.contains('0');
        if !is_spread {
            return Some(cells);
        }
    }
    // What is left is a space for each empty cell, in a row that an editor may have trimmed.
    let in_place = marks(each_character(line)).filter(|_| !is_delimited && !line.contains('.'));
    let mut cells = in_place.or(packed)?;
    if cells.len() % WIDTH != 0 {
        let trimmed = cells.iter().rposition(|mark| mark.text != " ").map_or(0, |last| last + 1);
        let is_letters = cells
            .iter()
            .all(|mark| mark.text != "." && !mark.text.starts_with(|c: char| c.is_ascii_digit()));
        if trimmed <= WIDTH && is_letters && !is_delimited {
            cells.resize(WIDTH, Mark { text: "".into(), meaning: Meaning::Missing });
        }
    }
    Some(cells)
}

fn each_character(text: &str) -> impl Iterator<Item = &str> {
    unicode_segmentation::UnicodeSegmentation::graphemes(text, true)
}

/// Reads `FIELD CHAINS SCORE FINAL`, if the line starts with a whole field and goes on.
fn with_answer(line: &str) -> Option<Result<Row, Fault>> {
    let mut words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let field = |word: &str| marks(each_character(word)).filter(|cells| cells.len() == CELLS);
    let first = words.next()?;
    let chains = words.next()?;
    let cells = field(first)?;
    let [score, last, extra] = [(); 3].map(|()| words.next().unwrap_or_default());
    let fault = |word: &str, expected| {
        let found = if word.is_empty() { "the end of the line".to_owned() } else { quote(word) };
        (word.to_owned(), expected, found)
    };
    let answer = || {
        let links = chains.parse().ok().filter(|&links| links < 100);
        let links = links
            .ok_or_else(|| fault(chains, "the end of the line, or the field's number of chains"))?;
        let score = score.parse().map_err(|_| fault(score, "the field's score"))?;
        let layout = field(last).and_then(|cells| colours(&cells).ok());
        let layout = layout.ok_or_else(|| fault(last, "a final field of 78 cells"))?;
        match extra {
            "" => Ok((Chain { links, score }, Layout::from_last_cells(&layout))),
            _ => Err(fault(extra, "the end of the line")),
        }
    };
    Some(answer().map(|answer| Row::Cells(cells, Some(answer))))
}

/// A line that is not all cells is a title if it reads as words. Otherwise it is a row with a slip.
fn title_or_fault(line: &str, in_field: bool) -> Result<Row, Fault> {
    let cells = characters(line);
    let unknown: Vec<&str> = cells.iter().copied().filter(|cell| mark(cell).is_none()).collect();
    let letters = unknown
        .iter()
        .filter(|cell| cell.contains(|c: char| c.is_alphabetic() || c == '\u{fffd}'))
        .count();
    let has_both_cases = line.contains(char::is_lowercase) && line.contains(char::is_uppercase);
    let is_words = letters >= 2
        && (has_both_cases && !line.contains("..")
            || 2 * unknown.len() >= cells.len() && !line.contains(".."));
    if is_words || letters > 0 && !in_field && cells.len() < WIDTH && !line.contains('.') {
        return Ok(Row::Title);
    }
    let first = unknown.first().copied().unwrap_or(line);
    Err((first.to_owned(), "a URL, or cells of `RGBYP`, `O` for garbage and `.`", quote(first)))
}

/// Returns the colours of a field's cells. An error is what was expected, and what was found.
///
/// Digits are either the colours themselves, or those of puyoai and Puyo Nexus. Each of the two has
/// digits that the other lacks, and without garbage they differ only in the colours' names.
pub(super) fn colours(cells: &[Mark]) -> Result<Vec<u8>, (&'static str, &'static str)> {
    let has = |digits: &[u8]| {
        digits.iter().any(|&digit| cells.iter().any(|mark| mark.meaning == Meaning::Digit(digit)))
    };
    let is_own_numbering = match (has(&[2, 3]), has(&[7, 8])) {
        (true, false) => true,
        (false, true) => false,
        (false, false) if !has(&[1, 6]) => false,
        _ => {
            let found = "digits that could count `RGBYPO` from 1, or be puyoai's, where 1 is garbage and 6 yellow";
            return Err(("the letters `RGBYP`, with `O` for garbage", found));
        }
    };
    if cells.iter().any(|mark| mark.meaning == Meaning::Missing)
        && cells.iter().any(|mark| mark.text == ".")
    {
        return Err(("rows of 6 cells", "a shorter one in a field that has `.` for empty cells"));
    }
    let colour = |mark: &Mark| match mark.meaning {
        Meaning::Colour(colour) => colour,
        Meaning::Missing => 0,
        Meaning::Digit(digit) if is_own_numbering => digit,
        Meaning::Digit(digit) => share::nexus_colour(char::from(b'0' + digit)).unwrap_or(0),
    };
    Ok(cells.iter().map(colour).collect())
}
