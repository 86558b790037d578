//! The URLs with which players share fields on puyop, Ishikawa, Puyo Nexus, inosendo, pndsng and
//! pon2. The field is encoded in the URL itself, so nothing is fetched.

use percent_encoding::percent_decode_str;

use super::{Event, GARBAGE, HEIGHT, Layout, Move, Pair, Placement, Puyo, Rotation, WIDTH};
use crate::nazo::{Goal, ishikawa, pon2};
use crate::text::quote;

/// The digits of puyop's base-64 code. Ishikawa's ends in `.` and `-` instead.
const ALPHABET: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ[]";
/// The second character of a puyop step that drops garbage, which is `U`.
const PUYOP_GARBAGE: usize = 56;
/// The digit that Puyo Nexus uses for each colour, indexed by the colour.
const NEXUS_DIGITS: &str = "0475681";
/// The letter that pndsng uses for each colour, indexed by the colour.
const PNDSNG_LETTERS: &str = "abecdf";
const HOSTS: [&str; 8] = [
    "puyop.com",
    "ishikawapuyo.net",
    "ips.karou.jp",
    "puyonexus.com",
    "puyonexus.net",
    "inosendo.com",
    "pndsng.com",
    pon2::HOST,
];
pub(crate) const PLAIN_CELLS: &str = "only colours and garbage in the link's field";

/// What a URL holds.
pub(crate) struct Shared {
    pub(crate) layout: Layout,
    pub(crate) events: Vec<Event>,
    /// A puzzle's goal. The field can be played even if that cannot be read.
    pub(crate) goal: Option<Result<Goal, Mismatch>>,
}

impl Shared {
    fn of(layout: Layout) -> Self {
        Self { layout, events: Vec::new(), goal: None }
    }
}

/// The two halves of an error message: what the URL should have had, and what it has.
pub(crate) type Mismatch = (&'static str, String);

/// Returns whether the text is meant as a URL, rather than as cells or a file name.
///
/// That is so if it has a scheme, or starts with the host of a known site. A URL to any other site
/// counts too, so that the reader can say why it cannot be decoded.
pub fn is_share_url(text: &str) -> bool {
    text.contains("://") || HOSTS.contains(&split_host(text).0.as_str())
}

/// Finds the URLs in a line, without the brackets and quotes that chat programs and Markdown add.
pub(crate) fn find_urls(line: &str) -> impl Iterator<Item = &str> {
    // A comma in a Puyo Nexus size belongs to the URL.
    let mut depth = 0;
    let words = line.split(move |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c.is_whitespace() || "<>\"'`;".contains(c) || c == ',' && depth <= 0
    });
    words.filter(|word| is_share_url(word)).map(|word| {
        let start = ["https://", "http://"]
            .iter()
            .filter_map(|scheme| word.rfind(scheme))
            .max()
            .unwrap_or(0);
        if word[..start].ends_with('(') {
            word[start..].trim_end_matches([')', '.'])
        } else {
            &word[start..]
        }
    })
}

/// Returns the puyop URL that shows this field and plays these moves on it.
pub fn puyop_url(layout: &Layout, moves: &[Move]) -> String {
    encode(layout, moves.iter().copied().map(Event::Move))
}

pub(super) fn encode(layout: &Layout, events: impl Iterator<Item = Event>) -> String {
    let colours = |pair: Pair| 5 * (pair.axis as usize - 1) + pair.child as usize - 1;
    let mut steps = Vec::new();
    for event in events {
        match event {
            Event::Move(Move { pair, placement }) => {
                steps.extend([
                    colours(pair),
                    2 * (4 * (placement.column() + 1) + placement.rotation() as usize),
                ]);
            }
            Event::Unplaced(pair) => steps.extend([colours(pair), 0]),
            Event::Garbage(counts) => {
                for row in 0..counts.into_iter().fold(1, u8::max) {
                    let columns = (0..WIDTH).filter(|&column| counts[column] > row);
                    steps.extend([columns.map(|column| 1 << column).sum(), PUYOP_GARBAGE]);
                }
            }
        }
    }
    let symbol = |number: usize| char::from(ALPHABET[number]);
    let mut url = "https://www.puyop.com/s/".to_owned();
    url.extend(field_numbers(layout).map(symbol));
    url.extend((!steps.is_empty()).then_some('_'));
    url.extend(steps.into_iter().map(symbol));
    url
}

/// Returns the number of each character in a puyop or Ishikawa field.
pub(crate) fn field_numbers(layout: &Layout) -> impl Iterator<Item = usize> {
    let pairs = layout.0.as_flattened().chunks(2).map(|chunk| usize::from(8 * chunk[0] + chunk[1]));
    pairs.skip_while(|&number| number == 0)
}

/// Splits a URL into its host, in lower case and without `www.`, and what follows the host.
fn split_host(url: &str) -> (String, &str) {
    let address = url.split_once("://").map_or(url, |(_, address)| address);
    let (host, path) = address.split_once('/').unwrap_or((address, ""));
    (host.to_ascii_lowercase().trim_start_matches("www.").to_owned(), path)
}

pub(crate) fn decode(url: &str) -> Result<Shared, Mismatch> {
    let url = percent_decode_str(url.split('#').next().unwrap_or_default()).decode_utf8_lossy();
    let (host, address) = split_host(&url);
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let path = path.trim_end_matches('/');
    match (host.as_str(), path) {
        ("puyop.com", _) if path == "s" || path.starts_with("s/") => {
            let code = path.get(2..).unwrap_or_default();
            let (field, steps) = code.split_once('_').unwrap_or((code, ""));
            let layout = match field.strip_prefix('=') {
                Some(digits) => layout_on_floor(&decode_digits(digits)?),
                None => decode_field(field),
            };
            let layout = layout?;
            let events = join_garbage(decode_steps(steps, puyop_step)?);
            Ok(Shared { layout, events, goal: None })
        }
        (
            "ishikawapuyo.net" | "ips.karou.jp",
            "simu/pe.html" | "simu/ps.html" | "simu/pv.html" | "simu/pn.html",
        ) => {
            // A puzzle's goal may follow the steps, and a site's tracking parameters the goal.
            let mut parts = query.split('&').next().unwrap_or_default().split('_');
            let [field, steps] = [(); 2].map(|()| parts.next().unwrap_or_default());
            let layout =
                field.strip_prefix('~').map_or_else(|| decode_field(field), decode_rows)?;
            let steps = steps.replace('.', "[").replace('-', "]");
            let events = decode_steps(&steps, ishikawa_step)?;
            let goal = parts.find(|part| !part.is_empty()).map(ishikawa::decode_goal);
            Ok(Shared { layout, events, goal })
        }
        (pon2::HOST, _) if path.split('/').next() == Some("pon2") => pon2::decode(query),
        ("puyonexus.com" | "puyonexus.net", _)
            if path.split('/').any(|part| part == "chain" || part == "image") =>
        {
            Err((
                "a Puyo Nexus link that holds its field, with `?chain=`",
                "a key to the site's database, which cannot be read offline".to_owned(),
            ))
        }
        (
            "puyonexus.com" | "puyonexus.net",
            "chainsim" | "chainsim/index.php" | "chainsim/chainimage.php",
        ) => decode_nexus(query).map(Shared::of),
        ("puyonexus.com" | "puyonexus.net", _) if path.starts_with("chainsim/chainimage.php/") => {
            let code = path.rsplit('/').next().unwrap_or_default();
            decode_nexus(code.trim_end_matches(".png")).map(Shared::of)
        }
        ("inosendo.com", "puyo/rensim" | "puyo/rensim/index.html") => {
            decode_nexus(query).map(Shared::of)
        }
        ("pndsng.com", "puyo" | "puyo/index.html") => {
            decode_runs(query.split('&').next().unwrap_or_default()).map(Shared::of)
        }
        _ => Err((
            "a link to a field on puyop, Ishikawa, Puyo Nexus, inosendo, pndsng or pon2",
            "a link to another page".to_owned(),
        )),
    }
}

fn number_of(symbol: char) -> Result<usize, Mismatch> {
    let number = ALPHABET.iter().position(|&known| char::from(known) == symbol);
    number.ok_or_else(|| {
        ("only digits, letters and square brackets in the link's code", quote(symbol))
    })
}

/// Makes a layout of cells in reading order, of which the last is the bottom right one.
pub(crate) fn layout_on_floor(cells: &[u8]) -> Result<Layout, Mismatch> {
    let cells = &cells[cells.iter().take_while(|&&code| code == 0).count()..];
    match cells.len().div_ceil(WIDTH) {
        0..=HEIGHT => Ok(Layout::from_last_cells(cells)),
        rows => Err(("a field of at most 13 rows", format!("{rows} rows"))),
    }
}

/// Decodes a puyop or Ishikawa field, in which each character holds two cells of three bits.
fn decode_field(code: &str) -> Result<Layout, Mismatch> {
    let mut cells = Vec::new();
    for symbol in code.chars() {
        let number = number_of(symbol)? as u8;
        if (number / 8).max(number % 8) > GARBAGE as u8 {
            return Err((
                PLAIN_CELLS,
                format!("{}, which holds another kind of puyo", quote(symbol)),
            ));
        }
        cells.extend([number / 8, number % 8]);
    }
    layout_on_floor(&cells)
}

/// Decodes the long form of a field, which has a digit for each cell.
fn decode_digits(digits: &str) -> Result<Vec<u8>, Mismatch> {
    let colour = |digit: char| {
        let colour = digit.to_digit(GARBAGE + 1).map(|colour| colour as u8);
        let name = if digit == '9' { ", a hard puyo" } else { "" };
        colour.ok_or_else(|| (PLAIN_CELLS, quote(digit) + name))
    };
    digits.chars().map(colour).collect()
}

/// Decodes Ishikawa's long form, in which `.` ends a row early. It may also follow the last row.
fn decode_rows(code: &str) -> Result<Layout, Mismatch> {
    let mut cells = Vec::new();
    for part in code.split_inclusive('.') {
        let digits = decode_digits(part.trim_end_matches('.'))?;
        cells.extend(&digits);
        cells.resize(
            cells.len().next_multiple_of(WIDTH) + if digits.is_empty() { WIDTH } else { 0 },
            0,
        );
    }
    layout_on_floor(&cells)
}

/// Decodes pndsng's runs. Each is a letter and a count, which is 1 if it is absent.
fn decode_runs(code: &str) -> Result<Layout, Mismatch> {
    const WHOLE_FIELD: &str = "runs that add up to the field's 78 cells";
    let mut cells = Vec::new();
    let mut rest = code;
    while let Some(letter) = rest.chars().next() {
        let colour = PNDSNG_LETTERS.find(letter);
        let colour =
            colour.ok_or_else(|| ("only `a` to `f` in the link's field", quote(letter)))?;
        let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let count = match &rest[1..rest.len() - after.len()] {
            "" => 1,
            digits => digits.parse::<u8>().map_err(|_| (WHOLE_FIELD, quote(digits)))?,
        };
        cells.resize(cells.len() + usize::from(count), colour as u8);
        rest = after;
    }
    if cells.len() != WIDTH * HEIGHT {
        return Err((WHOLE_FIELD, cells.len().to_string()));
    }
    layout_on_floor(&cells)
}

/// Decodes steps of two characters each.
fn decode_steps(
    code: &str,
    step: fn(usize, usize) -> Result<Event, &'static str>,
) -> Result<Vec<Event>, Mismatch> {
    let numbers: Vec<usize> = code.chars().map(number_of).collect::<Result<_, _>>()?;
    let decode = |(index, chunk): (usize, &[usize])| {
        let (expected, found) = match *chunk {
            [first, second] => match step(first, second) {
                Ok(event) => return Ok(event),
                Err(expected) => (expected, "something else"),
            },
            _ => ("two characters for each move", "one"),
        };
        Err((expected, format!("{found} as move {}", index + 1)))
    };
    numbers.chunks(2).enumerate().map(decode).collect()
}

fn pair_of(axis: usize, child: usize) -> Result<Pair, &'static str> {
    let halves = Puyo::ALL.get(axis).zip(Puyo::ALL.get(child));
    halves.map(|(&axis, &child)| Pair { axis, child }).ok_or("a pair of two colours")
}

/// Both sites double the number of a placement, which `column_and_rotation` then splits.
fn move_of(
    pair: Pair,
    number: usize,
    column_and_rotation: fn(usize) -> (usize, usize),
) -> Result<Event, &'static str> {
    let (column, rotation) = column_and_rotation(number / 2);
    let rotation = Rotation::ALL.get(rotation).filter(|_| number.is_multiple_of(2));
    let placement = rotation.and_then(|&rotation| Placement::new(column, rotation));
    placement
        .map(|placement| Event::Move(Move { pair, placement }))
        .ok_or("a pair over columns 1 to 6")
}

fn puyop_step(first: usize, second: usize) -> Result<Event, &'static str> {
    if second == PUYOP_GARBAGE {
        return Ok(Event::Garbage(std::array::from_fn(|column| (first >> column & 1) as u8)));
    }
    let pair = pair_of(first / 5, first % 5)?;
    match second {
        0 => Ok(Event::Unplaced(pair)),
        _ => move_of(pair, second, |place| ((place / 4).wrapping_sub(1), place % 4)),
    }
}

/// A puyop step drops at most one row of garbage, so steps that follow each other are one fall.
fn join_garbage(mut events: Vec<Event>) -> Vec<Event> {
    events.dedup_by(|next, previous| {
        let (Event::Garbage(more), Event::Garbage(counts)) = (next, previous) else { return false };
        *counts = std::array::from_fn(|column| (counts[column] + more[column]).min(HEIGHT as u8));
        true
    });
    events
}

fn ishikawa_step(first: usize, second: usize) -> Result<Event, &'static str> {
    let axis = first / 2 % 6;
    let child = first / 12;
    if first % 2 == 1 {
        return Err("a pair of two colours");
    }
    // A sixth colour of the axis stands for garbage, and the child then for its whole rows.
    if axis == 5 {
        let count = |column| (child + (second >> (WIDTH - 1 - column) & 1)) as u8;
        return Ok(Event::Garbage(std::array::from_fn(count)));
    }
    let pair = pair_of(axis, child)?;
    match second {
        1 => Ok(Event::Unplaced(pair)),
        _ => move_of(pair, second, |place| (place % WIDTH, place / WIDTH)),
    }
}

pub(super) fn nexus_colour(digit: char) -> Option<u8> {
    NEXUS_DIGITS.find(digit).map(|colour| colour as u8)
}

/// Decodes `w=6&h=12&chain=CELLS`, or the older `?(6,12)CELLS`. Either may leave out the size, and
/// `chain=` may have it in brackets too.
fn decode_nexus(query: &str) -> Result<Layout, Mismatch> {
    const SIZE: &str = "a field with w=6, h=12 and one hidden row";
    let mut code = None;
    for setting in query.split('&') {
        match setting.split_once('=') {
            Some(("w", "6") | ("h", "12") | ("hr", "1")) => {}
            Some(("w" | "h" | "hr", _)) => return Err((SIZE, quote(setting))),
            Some(("chain", cells)) => code = Some(cells),
            None if !setting.is_empty() => code = code.or(Some(setting.trim_start_matches('?'))),
            _ => {}
        }
    }
    let code = code.ok_or(("`chain=` or `??` in the link", "none".to_owned()))?;
    let (size, digits) = code.split_at(code.find(')').map_or(0, |end| end + 1));
    if !["", "(6,12)", "(6,12,1)"].contains(&size) {
        return Err((SIZE, quote(size)));
    }
    let colour = |digit| nexus_colour(digit).ok_or_else(|| (PLAIN_CELLS, quote(digit)));
    layout_on_floor(&digits.chars().map(colour).collect::<Result<Vec<_>, _>>()?)
}
