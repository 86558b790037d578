//! What one line of a text of Tsu fields holds.

use std::borrow::Cow;

use super::share::{self, Mismatch};
use super::{Chain, GARBAGE, HEIGHT, Layout, WIDTH};
use crate::ReadError;
use crate::text::cells::{self, DELIMITERS, Token, characters, is_letter};
use crate::text::{Line, colour_named, is_fence, quote};

const CELLS: usize = WIDTH * HEIGHT;
pub(super) const EXPECTED: &str = "a URL, or cells of `RGBYP`, `O` for garbage and `.`";

/// What a line holds.
pub(super) enum Row {
    Blank,
    /// A code fence, a rule or a lone bracket.
    Boundary,
    Title {
        /// Whether one slip in a row that ends early would give it.
        could_be_row: bool,
    },
    Urls(Vec<String>),
    Cells(Cells),
}

/// One row, which may end early, or several whole ones.
pub(super) struct Cells {
    pub(super) marks: Vec<Mark>,
    /// The known answer that follows a whole field.
    pub(super) answer: Option<(Chain, Layout)>,
}

impl Cells {
    pub(super) fn is_short(&self) -> bool {
        self.marks.len() < WIDTH
    }

    pub(super) fn has_spaces(&self) -> bool {
        self.marks.iter().any(|mark| mark.text == " ")
    }

    pub(super) fn has_dots(&self) -> bool {
        self.marks.iter().any(Mark::is_dot)
    }

    fn ends_in_dot(&self) -> bool {
        self.marks.last().is_some_and(Mark::is_dot)
    }
}

/// A cell as it is written.
#[derive(Clone)]
pub(super) struct Mark {
    pub(super) text: Cow<'static, str>,
    meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Colour(u8),
    /// A digit from 1, whose colour depends on the field's other digits.
    Digit(u8),
}

impl Mark {
    const SPACE: Self = Self { text: Cow::Borrowed(" "), meaning: Meaning::Colour(0) };

    fn of(text: &str) -> Option<Self> {
        const USUAL: [&str; 7] = [".", "R", "G", "B", "Y", "P", "O"];
        if let Some(colour) = USUAL.iter().position(|&usual| usual == text) {
            let meaning = Meaning::Colour(colour as u8);
            return Some(Self { text: USUAL[colour].into(), meaning });
        }
        let meaning = match (text, Token::of(text)) {
            (_, Token::Number(0) | Token::Empty(_)) | (" " | "⬛" | "□", _) => {
                Meaning::Colour(0)
            }
            (_, Token::Number(digit @ ..=8)) => Meaning::Digit(digit as u8),
            ("@" | "#" | "⚪" | "garbage" | "ojama", _) => Meaning::Colour(GARBAGE as u8),
            _ => Meaning::Colour(colour_named(text)? as u8),
        };
        Some(Self { text: text.to_owned().into(), meaning })
    }

    pub(super) fn names_colour(&self) -> bool {
        matches!(self.meaning, Meaning::Colour(1..))
    }

    /// Returns whether it is a visible mark for an empty cell.
    fn is_dot(&self) -> bool {
        self.meaning == Meaning::Colour(0) && self.text != " "
    }
}

fn marks<'a>(cells: impl IntoIterator<Item = &'a str>) -> Option<Vec<Mark>> {
    cells.into_iter().map(Mark::of).collect()
}

/// Reads a line, whose first `indent` columns stand for a prefix.
pub(super) fn read(line: Line<'_>, indent: usize) -> Result<Row, ReadError> {
    let unindented = line.text.get(..indent).filter(|prefix| prefix.trim().is_empty());
    let text = without_long_quotes(&line.text[unindented.map_or(0, str::len)..]);
    let urls: Vec<String> = share::find_urls(text).map(str::to_owned).collect();
    let bare = text.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    let is_rule = bare.len() >= 3 && bare.len() != WIDTH && bare.chars().all(|c| c == '-');
    if !urls.is_empty() {
        return Ok(Row::Urls(urls));
    } else if bare.is_empty() {
        return Ok(Row::Blank);
    } else if is_rule || is_fence(bare) || bare.chars().all(|c| "=[]{}()".contains(c)) {
        return Ok(Row::Boundary);
    } else if let Some(cells) = with_answer(line.part(bare))? {
        return Ok(Row::Cells(cells));
    }
    let Some(marks) = cells_in(text) else { return title(line.part(bare)) };
    let is_whole = marks.len().is_multiple_of(WIDTH) && marks.len() <= CELLS + WIDTH;
    // A spreadsheet drops the zeros that start a row of digits, and not those that end it.
    let may_end_early = marks.len() < WIDTH && !text.contains(|c: char| c.is_ascii_digit());
    if marks.is_empty() || !is_whole && !may_end_early {
        return Err(line.error("a row of 6 cells, or a whole field of 78", marks.len()));
    }
    Ok(Row::Cells(Cells { marks, answer: None }))
}

/// Takes off the triple quotes of a Python string, and the name that it is given to.
fn without_long_quotes(line: &str) -> &str {
    let Some((before, after)) = line.split_once("\"\"\"").or_else(|| line.split_once("'''")) else {
        return line;
    };
    match before.trim_end().chars().last() {
        None | Some('=' | '(') => after.trim_end_matches(['\\', '"', '\'', ')']),
        _ if after.trim_matches([')', ',', ';', ' ']).is_empty() => before,
        _ => line,
    }
}

/// Returns the cells of a line, in the first notation that takes all of it.
fn cells_in(line: &str) -> Option<Vec<Mark>> {
    if line.bytes().all(|byte| byte == b'.' || byte.is_ascii_uppercase()) {
        return marks(characters(line));
    }
    // Rows as strings in source code, or between slashes.
    let are_quotes_paired = line.matches('"').count().is_multiple_of(2);
    let strings = line.split('"').skip(1).step_by(2).filter(|_| are_quotes_paired);
    let slashed = line.trim().split('/').map(str::trim).filter(|_| line.contains('/'));
    for rows in [Vec::from_iter(strings), Vec::from_iter(slashed)] {
        let is_whole = |row: &&str| !row.is_empty() && characters(row).len().is_multiple_of(WIDTH);
        if !rows.is_empty() && rows.iter().all(is_whole) {
            return marks(rows.into_iter().flat_map(characters));
        }
    }
    let is_whole = |marks: &Vec<Mark>| marks.len().is_multiple_of(WIDTH);
    let is_delimited = line.contains([',', ';', '\t']);
    // With a space for each empty cell, a row may look like cells that are spaced out.
    let in_place = marks(characters(line)).filter(|marks| !marks.iter().any(Mark::is_dot));
    if let Some(marks) =
        in_place.clone().filter(|marks| is_whole(marks) && line.trim().contains("  "))
    {
        return Some(marks);
    }
    // The fields of a table or the items of a list, perhaps with a closing delimiter.
    let items = line.replace(['[', ']', '{', '}'], " ");
    let unclosed = items.trim_end_matches(' ').strip_suffix(DELIMITERS).unwrap_or(&items);
    let fields = |line| marks(cells::split(line, &DELIMITERS).1).filter(is_whole);
    if let Some(marks) =
        fields(&items).or_else(|| fields(unclosed)).filter(|marks| !marks.is_empty())
    {
        return Some(marks);
    }
    let (_, words) = cells::split(&items, &[]);
    let packed = marks(words.iter().flat_map(|word| characters(word)));
    match (packed, in_place) {
        (Some(packed), _) if is_whole(&packed) && (words.len() == 1 || !is_delimited) => {
            Some(packed)
        }
        (_, Some(mut marks)) => {
            let filled = marks.iter().rposition(|mark| mark.text != " ").map_or(0, |last| last + 1);
            marks.truncate(if filled <= WIDTH { WIDTH } else { marks.len() });
            Some(marks)
        }
        (packed, None) => {
            packed.filter(|_| words.len() == 1 && !is_delimited || words.len() > WIDTH)
        }
    }
}

/// Reads `FIELD CHAINS SCORE FINAL`, if the line starts with a whole field and goes on.
fn with_answer(line: Line<'_>) -> Result<Option<Cells>, ReadError> {
    let mut words = line.text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let [first, chains, score, last, extra] = [(); 5].map(|()| words.next().unwrap_or_default());
    let field = |word: &str| marks(characters(word)).filter(|marks| marks.len() == CELLS);
    let Some(marks) = Some(first).filter(|_| !chains.is_empty()).and_then(field) else {
        return Ok(None);
    };
    let fault = |word: &str, expected: &str| match word {
        "" => line.error(expected, "the end of the line"),
        _ => line.at(word).error(expected, quote(word)),
    };
    let links = chains.parse().ok().filter(|&links| links < 100);
    let links = links
        .ok_or_else(|| fault(chains, "the end of the line, or the field's number of chains"))?;
    let score = score.parse().map_err(|_| fault(score, "the field's score"))?;
    let end = field(last).and_then(|marks| colours(&marks).ok());
    let end = end.ok_or_else(|| fault(last, "a final field of 78 cells"))?;
    if !extra.is_empty() {
        return Err(fault(extra, "the end of the line"));
    }
    let answer = Some((Chain { links, score }, Layout::from_last_cells(&end)));
    Ok(Some(Cells { marks, answer }))
}

/// A line that is not all cells is a title, unless it could be a row with a slip or with a remark.
fn title(line: Line<'_>) -> Result<Row, ReadError> {
    let text = line.text;
    // The small letters of a line that has capitals are not cells.
    let has_capitals = text.contains(|c: char| c.is_ascii_uppercase());
    let is_cell = |cell: &&str| {
        Mark::of(cell).is_some()
            && !(has_capitals && cell.contains(|c: char| c.is_ascii_lowercase()))
    };
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation() && !".@#_-".contains(c);
    let words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty()));
    let all = Vec::from_iter(words.iter().flat_map(|word| characters(word)));
    let cells = all.iter().copied().filter(is_cell).count();
    let holds_row = |(index, word): (usize, &&str)| {
        let all = characters(word);
        let cells = all.iter().copied().filter(is_cell).count();
        let is_figure = index > 0 && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        cells >= WIDTH - 1 && cells + 1 >= all.len() && !is_figure
    };
    let has_letter = text.contains(is_letter);
    let spaced_cells = words.iter().filter(|word| Mark::of(word).is_some()).count();
    let is_damaged = !has_letter
        || all.len() >= WIDTH - 1
            && 2 * cells > all.len()
            && (text.contains("..") || cells + 2 >= all.len())
        || words.iter().enumerate().any(holds_row)
        || spaced_cells >= WIDTH - 2 && spaced_cells + 2 >= words.len()
        || words.get(..WIDTH).is_some_and(|row| marks(row.iter().copied()).is_some());
    if !is_damaged {
        return Ok(Row::Title { could_be_row: all.len() <= WIDTH && cells + 1 >= all.len() });
    }
    let is_odd = |cell: &&str| Mark::of(cell).is_none() && !cell.contains(DELIMITERS);
    Err(match characters(text).into_iter().find(is_odd) {
        Some(odd) => line.at(odd).error(EXPECTED, quote(odd)),
        None => line.error("a row of 6 cells", quote(text)),
    })
}

/// Returns the cells of a field's rows, with empty ones at the end of each row that ends early.
pub(super) fn fill_rows(rows: &[(Line<'_>, &Cells)]) -> Result<Vec<Mark>, ReadError> {
    let short_rows = rows.iter().filter(|(_, cells)| cells.is_short()).count();
    let has_dots = rows.iter().any(|(_, cells)| cells.has_dots());
    // A field whose other rows are written out to their ends has lost a cell from this one.
    let is_written_out =
        rows.len() > 1 && short_rows == 1 && rows.iter().any(|(_, cells)| cells.ends_in_dot());
    let mut marks = Vec::new();
    for (line, cells) in rows {
        if cells.is_short() && (is_written_out || has_dots && cells.has_spaces()) {
            let readings = "a row that ends early, or one that has lost cells";
            return Err(line.ambiguous(readings, "write all 6 cells, with `.` for an empty one"));
        }
        marks.extend_from_slice(&cells.marks);
        marks.resize(marks.len().next_multiple_of(WIDTH), Mark::SPACE);
    }
    Ok(marks)
}

/// Returns the colours of a field's cells.
///
/// Digits are either the colours themselves, or those of puyoai and Puyo Nexus. Each of the two has
/// digits that the other lacks, and without garbage they differ only in the colours' names.
pub(super) fn colours(cells: &[Mark]) -> Result<Vec<u8>, Mismatch> {
    let has = |digits: &[u8]| {
        digits.iter().any(|&digit| cells.iter().any(|mark| mark.meaning == Meaning::Digit(digit)))
    };
    let is_own_numbering = match (has(&[2, 3]), has(&[7, 8])) {
        (true, false) => true,
        (false, true) => false,
        (false, false) if !has(&[1, 6]) => false,
        _ => {
            let found = "digits that could count `RGBYPO` from 1, or be puyoai's, where 1 is garbage and 6 yellow";
            return Err(("the letters `RGBYP`, with `O` for garbage", found.to_owned()));
        }
    };
    let colour = |mark: &Mark| match mark.meaning {
        Meaning::Colour(colour) => colour,
        Meaning::Digit(digit) if is_own_numbering => digit,
        Meaning::Digit(digit) => share::nexus_colour(char::from(b'0' + digit)).unwrap_or(0),
    };
    Ok(cells.iter().map(colour).collect())
}
