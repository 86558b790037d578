//! The inputs that the readers are tried on, and what copying and saving do to them.

use tilefall_judge::{AnyInput, Description, InputSpec, PROBLEMS, Problem, Scope};
use tilefall_lockstep::generate::Choices;

/// Makes a small input of any problem.
pub(super) fn any_input(choices: &mut Choices<'_>) -> (&'static dyn Problem, AnyInput) {
    let problem = choices.pick(PROBLEMS);
    let side = choices.pick(&[2, 1, 3, 5, 9, 20]);
    let spec = InputSpec {
        scope: Scope::Wide,
        size: Some(problem.description().size_near(choices.capped(side))),
        boards: problem.description().has_many_boards.then(|| choices.within(1..=3)),
        ..InputSpec::default()
    };
    (problem, problem.generate(&spec, choices))
}

/// Something that copying or saving does to a text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mangling {
    pub(super) name: &'static str,
    change: fn(&Description, &str) -> Vec<u8>,
    pub(super) refusal: Refusal,
}

/// When a reader refuses a mangled text. It must never read one as another input.
#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
    Never,
    /// It may where spaces are data, since the mangling would move the tiles.
    IfDrawn,
    /// It must, with this cause.
    Always(&'static str),
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// Puts a prefix on every line, and trims the lines as an editor does.
fn behind(prefix: &str, text: &str) -> Vec<u8> {
    text.lines()
        .map(|line| format!("{prefix}{line}").trim_end().to_owned() + "\n")
        .collect::<String>()
        .into()
}

impl Mangling {
    /// Every mangling. Saved cases name them, so none is ever removed.
    pub(super) const ALL: &[Self] = &[
        Self::new("clean", |_, text| text.into()),
        Self::new("crlf", |_, text| text.replace('\n', "\r\n").into()),
        Self::new("cr", |_, text| text.replace('\n', "\r").into()),
        Self::new("byte-order-mark", |_, text| format!("\u{feff}{text}").into()),
        Self::new("utf-16le", |_, text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)),
        Self::new("utf-16be", |_, text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        Self::new("utf-16-unmarked", |_, text| utf16(text, u16::to_le_bytes))
            .refused(Refusal::Always("UTF-16 without a byte-order mark")),
        Self::new("tabs", |_, text| text.replace(' ', "\t").into()),
        Self::new("commas", |_, text| text.replace(' ', ", ").into()).refused(Refusal::IfDrawn),
        Self::new("no-break-spaces", |_, text| text.replace(' ', "\u{a0}").into()),
        Self::new("full-width-spaces", |_, text| text.replace(' ', "\u{3000}").into()),
        Self::new("padded-lines", |_, text| text.replace('\n', "  \n\n ").into())
            .refused(Refusal::IfDrawn),
        Self::new("ctrl-z", |_, text| format!("{text}\x1a").into()),
        Self::new("no-final-newline", |_, text| text.trim_end().into()),
        Self::new("heading", |_, text| format!("Sample Input\n{text}").into()),
        Self::new("chinese-heading", |_, text| format!("输入样例 1：\n\n{text}").into()),
        Self::new("any-title", |_, text| [b"Stars\n\xb2\xe2\xca\xd4\n", text.as_bytes()].concat()),
        Self::new("code-fence", |_, text| format!("```\n{text}```\n").into()),
        Self::new("pasted-output", |_, text| format!("{text}Sample Output\nYES\n2\n").into()),
        Self::new("full-width-digits", |_, text| {
            let widen = |c: char| c.to_digit(10).and_then(|digit| char::from_u32(0xFF10 + digit));
            text.chars().map(|c| widen(c).unwrap_or(c)).collect::<String>().into()
        }),
        Self::new("lower-case", |_, text| text.to_lowercase().into()),
        Self::new("spaced-letters", |_, text| text.replace('R', "R ").replace('G', " g").into()),
        Self::new("no-closing-zeros", |problem, text| {
            text.strip_suffix(problem.terminator).unwrap_or(text).into()
        }),
        Self::new("block-count", |problem, text| match problem.allows_leading_count {
            true => format!("1\n\n{text}").into(),
            false => text.into(),
        }),
        Self::new("trimmed-lines", |_, text| {
            text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>().into()
        }),
        Self::new("indented", |_, text| format!(" {}", text.replace('\n', "\n ")).into())
            .refused(Refusal::IfDrawn),
        Self::new("blank-second-line", |_, text| text.replacen('\n', "\n\n", 1).into())
            .refused(Refusal::IfDrawn),
        Self::new("hash-comment", |_, text| behind("# ", text)),
        Self::new("slash-comment", |_, text| behind("  // ", text)),
        Self::new("quotation", |_, text| [b"You wrote:\n", &behind("> ", text)[..]].concat()),
        Self::new("tilde-fence", |_, text| format!("~~~text\n{text}~~~\nThanks\n").into()),
        Self::new("full-width", |_, text| {
            let widen =
                |c: char| char::from_u32(c as u32 + 0xFEE0).filter(|_| c.is_ascii_graphic());
            text.chars().map(|c| widen(c).unwrap_or(c)).collect::<String>().into()
        }),
    ];

    const fn new(name: &'static str, change: fn(&Description, &str) -> Vec<u8>) -> Self {
        Self { name, change, refusal: Refusal::Never }
    }

    const fn refused(self, refusal: Refusal) -> Self {
        Self { refusal, ..self }
    }

    /// Messes up a clean input of a problem.
    pub(super) fn apply(self, problem: &Description, text: &str) -> Vec<u8> {
        (self.change)(problem, text)
    }
}
