//! What the text of one cell stands for.

use foldhash::HashMap;
use unicode_segmentation::UnicodeSegmentation;

use crate::Colour;

/// The marks and words for an empty cell, in lower case. The number -1 is one too.
const EMPTY_MARKS: [&str; 13] =
    [".", "-", "_", "·", "・", "–", "—", "空", "null", "none", "nil", "nan", "empty"];

/// What kind of text a cell has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// There is nothing between two delimiters.
    Blank,
    /// A mark for an empty cell.
    Empty,
    Number(Colour),
    /// One character as a reader sees it: a letter, a Han character, a sign or an emoji.
    Character,
    /// A name of several characters.
    Word,
    /// Text that cannot be a cell.
    Invalid,
}

impl Kind {
    pub(crate) fn of(text: &str) -> Self {
        let is_numeric =
            text.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit());
        match text.parse::<f64>() {
            Ok(-1.0) => return Self::Empty,
            Ok(number) if is_numeric && f64::from(number as Colour) == number => {
                return Self::Number(number as Colour);
            }
            Ok(_) if is_numeric => return Self::Invalid,
            _ => {}
        }
        let is_syntax = |c: char| c.is_control() || "[]{}()\"'`:,;\u{fffd}".contains(c);
        let is_in_name =
            |part: &str| part.starts_with(char::is_alphanumeric) || "_-. ".contains(part);
        match text.graphemes(true).take(2).count() {
            0 => Self::Blank,
            _ if EMPTY_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(text)) => Self::Empty,
            // Some programs pad their marks to the width of a two-digit tile.
            _ if matches!(text, ".." | "--" | "__") => Self::Empty,
            _ if text.contains(is_syntax) => Self::Invalid,
            1 if text.contains(char::is_alphanumeric) || crate::text::escape(text) == text => {
                Self::Character
            }
            // An emoji may have invisible joiners inside it.
            1 if text.chars().count() > 2 => Self::Character,
            _ if text.starts_with(|c: char| c.is_alphanumeric() || c == '#')
                && text.contains(char::is_alphabetic)
                && text.graphemes(true).skip(1).all(is_in_name) =>
            {
                Self::Word
            }
            _ => Self::Invalid,
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        matches!(self, Self::Blank | Self::Empty)
    }

    pub(super) fn number(self) -> Option<Colour> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

/// A cell's text, as an index into [`Tokens`]. All spellings of a number are one token.
pub(super) type Token = u32;

/// The different cells of a text, each kept once.
#[derive(Default)]
pub(super) struct Tokens {
    by_text: HashMap<String, Token>,
    all: Vec<(String, Kind)>,
}

impl Tokens {
    pub(super) fn add(&mut self, text: &str) -> Token {
        if let Some(token) = self.find(text) {
            return token;
        }
        let kind = Kind::of(text);
        // An emoji is the same tile with its variation selector and without.
        let usual = kind.number().map_or_else(|| text.replace('\u{fe0f}', ""), |n| n.to_string());
        let token = *self.by_text.entry(usual.clone()).or_insert_with(|| {
            self.all.push((usual, kind));
            self.all.len() as Token - 1
        });
        self.by_text.insert(text.to_owned(), token);
        token
    }

    pub(super) fn find(&self, text: &str) -> Option<Token> {
        self.by_text.get(text).copied()
    }

    pub(super) fn text(&self, token: Token) -> &str {
        &self.all[token as usize].0
    }

    pub(super) fn kind(&self, token: Token) -> Kind {
        self.all[token as usize].1
    }

    /// Returns whether a token has a letter of any script. Bytes in another encoding count as one.
    pub(super) fn has_letter(&self, token: Token) -> bool {
        let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
        !self.kind(token).is_empty() && self.text(token).contains(is_letter)
    }

    /// Counts how often each tile occurs in some cells.
    pub(super) fn count<'a>(&self, cells: impl IntoIterator<Item = &'a Token>) -> Counts {
        let mut counts = Counts::default();
        for &token in cells.into_iter().filter(|&&token| !self.kind(token).is_empty()) {
            *counts.entry(token).or_default() += 1;
        }
        counts
    }
}

pub(super) type Counts = HashMap<Token, usize>;
