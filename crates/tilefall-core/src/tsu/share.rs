//! The links that players share. Everything is in the link itself, so nothing is fetched.

use super::{Entry, GARBAGE, HEIGHT, Layout, Move, Pair, Placement, Puyo, Rotation, WIDTH};
use crate::text::escape;

const ALPHABET: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ[]";
/// The Puyo Nexus digit of each colour.
const NEXUS_DIGITS: &str = "0475681";
const HOSTS: [&str; 3] = ["puyop.com", "ishikawapuyo.net", "puyonexus.com"];

/// What a link should have had, and what it has.
pub(super) type Fault = (&'static str, String);

/// Whether the text is meant as a link, to any site.
pub fn is_link(text: &str) -> bool {
    text.contains("://") || HOSTS.contains(&split_host(text).0.as_str())
}

/// The puyop link to a field and moves on it.
pub fn puyop_link(layout: &Layout, moves: &[Move]) -> String {
    let symbol = |number: usize| char::from(ALPHABET[number % ALPHABET.len()]);
    let pairs = layout.0.as_flattened().chunks(2).map(|two| usize::from(8 * two[0] + two[1]));
    let mut link = "https://www.puyop.com/s/".to_owned();
    link.extend(pairs.skip_while(|&number| number == 0).map(symbol));
    link.extend((!moves.is_empty()).then_some('_'));
    for Move { pair, placement } in moves {
        let colours = 5 * (pair.axis as usize - 1) + pair.child as usize - 1;
        let number = colours + 128 * (4 * (placement.column() + 1) + placement.rotation as usize);
        link.extend([number, number / 64].map(symbol));
    }
    link
}

fn split_host(link: &str) -> (String, &str) {
    let address = link.split_once("://").map_or(link, |(_, address)| address);
    let (host, path) = address.split_once('/').unwrap_or((address, ""));
    (host.to_ascii_lowercase().trim_start_matches("www.").to_owned(), path)
}

pub(super) fn decode(link: &str) -> Result<Entry, Fault> {
    // Chat programs wrap links in angle brackets, and escape the square ones.
    let link = link.trim_matches(['<', '>', '"', '\'']);
    let link = link.replace("%5B", "[").replace("%5b", "[").replace("%5D", "]").replace("%5d", "]");
    let (host, address) = split_host(link.split('#').next().unwrap_or_default());
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let path = path.trim_end_matches('/');
    match (host.as_str(), path) {
        ("puyop.com", _) if path == "s" || path.starts_with("s/") => {
            let code = path.get(2..).unwrap_or_default();
            let (field, moves) = code.split_once('_').unwrap_or((code, ""));
            Ok(Entry { moves: decode_moves(moves)?, ..Entry::of(decode_pairs(field)?) })
        }
        ("ishikawapuyo.net", "simu/pe.html" | "simu/ps.html" | "simu/pv.html" | "simu/pn.html") => {
            let (field, steps) = query.split_once('_').unwrap_or((query, ""));
            Ok(Entry {
                has_unread_steps: !steps.trim_matches('_').is_empty(),
                ..Entry::of(decode_pairs(field)?)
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

fn shown(text: impl ToString) -> String {
    format!("`{}`", escape(&text.to_string().chars().take(20).collect::<String>()))
}

fn number_of(symbol: char) -> Result<usize, Fault> {
    let number = ALPHABET.iter().position(|&known| char::from(known) == symbol);
    number.ok_or_else(|| {
        ("only digits, letters and square brackets in the link's code", shown(symbol))
    })
}

fn resting(cells: &[u8]) -> Result<Layout, Fault> {
    let cells = &cells[cells.iter().take_while(|&&code| code == 0).count()..];
    match cells.len().div_ceil(WIDTH) {
        0..=HEIGHT => Ok(Layout::ending_in(cells)),
        rows => Err(("a field of at most 13 rows", format!("{rows} rows"))),
    }
}

fn decode_pairs(code: &str) -> Result<Layout, Fault> {
    let mut cells = Vec::new();
    for symbol in code.chars() {
        let number = number_of(symbol)? as u8;
        if (number / 8).max(number % 8) > GARBAGE as u8 {
            return Err((
                "only colours and garbage in the link's field",
                format!("{}, which holds another kind of puyo", shown(symbol)),
            ));
        }
        cells.extend([number / 8, number % 8]);
    }
    resting(&cells)
}

fn decode_moves(code: &str) -> Result<Vec<Move>, Fault> {
    let numbers: Vec<usize> = code.chars().map(number_of).collect::<Result<_, _>>()?;
    let decode = |(index, two): (usize, &[usize])| {
        let fault = |expected, found| (expected, format!("{found} as move {}", index + 1));
        let &[low, high] = two else { return Err(fault("two characters for each move", "one")) };
        let (colours, place) = (low + high % 2 * 64, high / 2);
        let axis = *Puyo::ALL
            .get(colours / 5)
            .ok_or_else(|| fault("a pair of two colours", "something else"))?;
        let placement = (place / 4)
            .checked_sub(1)
            .and_then(|column| Placement::new(column, Rotation::ALL[place % 4]));
        let placement = placement
            .ok_or_else(|| fault("a pair over columns 1 to 6", "one that misses the field"))?;
        Ok(Move { pair: Pair { axis, child: Puyo::ALL[colours % 5] }, placement })
    };
    numbers.chunks(2).enumerate().map(decode).collect()
}

fn decode_nexus(query: &str) -> Result<Layout, Fault> {
    let mut digits = None;
    for setting in query.split('&') {
        match setting.split_once('=') {
            Some(("w", "6") | ("h", "12") | ("hr", "1")) => {}
            Some(("w" | "h" | "hr", _)) => {
                return Err(("a field with w=6, h=12 and one hidden row", shown(setting)));
            }
            Some(("chain", cells)) => digits = Some(cells),
            _ => {}
        }
    }
    let digits = digits.ok_or(("`chain=` in the Puyo Nexus link", "none".to_owned()))?;
    let colour = |digit| {
        let code = NEXUS_DIGITS.find(digit).map(|code| code as u8);
        code.ok_or_else(|| ("only colours and garbage in the link's field", shown(digit)))
    };
    resting(&digits.chars().map(colour).collect::<Result<Vec<_>, _>>()?)
}
