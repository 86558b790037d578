//! The URLs with which players share fields on puyop, Ishikawa and Puyo Nexus. The field is encoded
//! in the URL itself, so nothing is fetched.

use super::{Entry, GARBAGE, HEIGHT, Layout, Move, Pair, Placement, Puyo, Rotation, WIDTH};
use crate::text::escape;

/// The digits of the base-64 code that puyop and Ishikawa use.
const ALPHABET: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ[]";
/// The digit that Puyo Nexus uses for each colour, indexed by the colour.
const NEXUS_DIGITS: &str = "0475681";
const HOSTS: [&str; 3] = ["puyop.com", "ishikawapuyo.net", "puyonexus.com"];

/// The two halves of an error message: what the URL should have had, and what it has.
pub(super) type Mismatch = (&'static str, String);

/// Returns whether the text is meant as a URL, rather than as cells or a file name.
///
/// That is so if it has a scheme, or starts with the host of a known site. A URL to any other site
/// counts too, so that the reader can say why it cannot be decoded.
pub fn is_share_url(text: &str) -> bool {
    text.contains("://") || HOSTS.contains(&split_host(text).0.as_str())
}

/// Returns the puyop URL that shows this field and plays these moves on it.
pub fn puyop_url(layout: &Layout, moves: &[Move]) -> String {
    let symbol = |number: usize| char::from(ALPHABET[number % ALPHABET.len()]);
    let pairs = layout.0.as_flattened().chunks(2).map(|chunk| usize::from(8 * chunk[0] + chunk[1]));
    let mut url = "https://www.puyop.com/s/".to_owned();
    url.extend(pairs.skip_while(|&number| number == 0).map(symbol));
    url.extend((!moves.is_empty()).then_some('_'));
    for Move { pair, placement } in moves {
        let colours = 5 * (pair.axis as usize - 1) + pair.child as usize - 1;
        let number = colours + 128 * (4 * (placement.column() + 1) + placement.rotation as usize);
        url.extend([number, number / 64].map(symbol));
    }
    url
}

/// Splits a URL into its host, in lower case and without `www.`, and what follows the host.
fn split_host(url: &str) -> (String, &str) {
    let address = url.split_once("://").map_or(url, |(_, address)| address);
    let (host, path) = address.split_once('/').unwrap_or((address, ""));
    (host.to_ascii_lowercase().trim_start_matches("www.").to_owned(), path)
}

pub(super) fn decode(url: &str) -> Result<Entry, Mismatch> {
    // Chat programs wrap URLs in angle brackets, and escape the square brackets in them.
    let url = url.trim_matches(['<', '>', '"', '\'']);
    let url = url.replace("%5B", "[").replace("%5b", "[").replace("%5D", "]").replace("%5d", "]");
    let (host, address) = split_host(url.split('#').next().unwrap_or_default());
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let path = path.trim_end_matches('/');
    match (host.as_str(), path) {
        ("puyop.com", _) if path == "s" || path.starts_with("s/") => {
            let code = path.get(2..).unwrap_or_default();
            let (field, moves) = code.split_once('_').unwrap_or((code, ""));
            Ok(Entry { moves: decode_moves(moves)?, ..Entry::of(decode_field(field)?) })
        }
        ("ishikawapuyo.net", "simu/pe.html" | "simu/ps.html" | "simu/pv.html" | "simu/pn.html") => {
            let (field, steps) = query.split_once('_').unwrap_or((query, ""));
            Ok(Entry {
                has_unread_steps: !steps.trim_matches('_').is_empty(),
                ..Entry::of(decode_field(field)?)
            })
        }
        ("puyonexus.com", _) if path.split('/').any(|part| part == "chain") => Err((
            "a Puyo Nexus link that holds its field, with `?chain=`",
            "a key to the site's database, which cannot be read offline".to_owned(),
        )),
        ("puyonexus.com", "chainsim" | "chainsim/index.php") => decode_nexus(query).map(Entry::of),
        _ => Err((
            "a link to a field on puyop, Ishikawa or Puyo Nexus",
            "a link to another page".to_owned(),
        )),
    }
}

/// Quotes the start of some text safely, for an error message.
fn quote(text: impl ToString) -> String {
    format!("`{}`", escape(&text.to_string().chars().take(20).collect::<String>()))
}

fn number_of(symbol: char) -> Result<usize, Mismatch> {
    let number = ALPHABET.iter().position(|&known| char::from(known) == symbol);
    number.ok_or_else(|| {
        ("only digits, letters and square brackets in the link's code", quote(symbol))
    })
}

/// Makes a layout of cells in reading order, of which the last is the bottom right one.
fn layout_on_floor(cells: &[u8]) -> Result<Layout, Mismatch> {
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
                "only colours and garbage in the link's field",
                format!("{}, which holds another kind of puyo", quote(symbol)),
            ));
        }
        cells.extend([number / 8, number % 8]);
    }
    layout_on_floor(&cells)
}

/// Decodes puyop moves. Each is two characters, with the colours in the low seven bits and the
/// placement in the high five.
fn decode_moves(code: &str) -> Result<Vec<Move>, Mismatch> {
    let numbers: Vec<usize> = code.chars().map(number_of).collect::<Result<_, _>>()?;
    let decode = |(index, chunk): (usize, &[usize])| {
        let mismatch = |expected, found| (expected, format!("{found} as move {}", index + 1));
        let &[low, high] = chunk else {
            return Err(mismatch("two characters for each move", "one"));
        };
        let (colours, place) = (low + high % 2 * 64, high / 2);
        let axis = *Puyo::ALL
            .get(colours / 5)
            .ok_or_else(|| mismatch("a pair of two colours", "something else"))?;
        let placement = (place / 4)
            .checked_sub(1)
            .and_then(|column| Placement::new(column, Rotation::ALL[place % 4]));
        let placement = placement
            .ok_or_else(|| mismatch("a pair over columns 1 to 6", "one that misses the field"))?;
        Ok(Move { pair: Pair { axis, child: Puyo::ALL[colours % 5] }, placement })
    };
    numbers.chunks(2).enumerate().map(decode).collect()
}

fn decode_nexus(query: &str) -> Result<Layout, Mismatch> {
    let mut digits = None;
    for setting in query.split('&') {
        match setting.split_once('=') {
            Some(("w", "6") | ("h", "12") | ("hr", "1")) => {}
            Some(("w" | "h" | "hr", _)) => {
                return Err(("a field with w=6, h=12 and one hidden row", quote(setting)));
            }
            Some(("chain", cells)) => digits = Some(cells),
            _ => {}
        }
    }
    let digits = digits.ok_or(("`chain=` in the Puyo Nexus link", "none".to_owned()))?;
    let colour = |digit| {
        let code = NEXUS_DIGITS.find(digit).map(|code| code as u8);
        code.ok_or_else(|| ("only colours and garbage in the link's field", quote(digit)))
    };
    layout_on_floor(&digits.chars().map(colour).collect::<Result<Vec<_>, _>>()?)
}
