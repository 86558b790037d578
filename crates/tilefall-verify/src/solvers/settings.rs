//! The settings in which a case differs from the shipped solver.

use std::collections::BTreeMap;
use std::fmt;

use arbitrary::Unstructured;
use tilefall_core::ReadError;
use tilefall_core::text::Scanner;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::generate::bytes::record;

/// The word that starts the settings in a case's text.
const KEYWORD: &str = "solver";

/// A number that a case may set.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) name: &'static str,
    /// The values that generators choose from, in ascending order. A text may give any in their range.
    pub(super) values: &'static [usize],
    /// One generated case in this many sets it, of those that set any.
    pub(super) rarity: usize,
}

/// The values that are set. Their text is a last line such as `solver nodes 5 batch 1`.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings(BTreeMap<&'static str, usize>);

impl Settings {
    pub(super) fn get(&self, setting: Setting) -> Option<usize> {
        self.0.get(setting.name).copied()
    }

    pub(super) fn with(mut self, setting: Setting, value: usize) -> Self {
        self.0.insert(setting.name, value);
        self
    }

    pub(super) fn are_shipped(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn any(choices: &mut Choices<'_>, all: &[Setting]) -> Self {
        let mut settings = Self::default();
        for &setting in all {
            if choices.one_in(setting.rarity) {
                settings = settings.with(setting, choices.pick(setting.values));
            }
        }
        settings
    }

    /// Reads a byte for each setting, which is 0 or picks one of its values.
    pub(super) fn from_bytes(bytes: &mut Unstructured<'_>, all: &[Setting]) -> Self {
        let mut settings = Self::default();
        for &setting in all {
            if let Some([byte @ 1..=255]) = record(bytes) {
                let index = usize::from(byte - 1) % setting.values.len();
                settings = settings.with(setting, setting.values[index]);
            }
        }
        settings
    }

    pub(super) fn to_bytes(&self, all: &[Setting]) -> Vec<u8> {
        let index = |setting: Setting| setting.values.binary_search(&self.get(setting)?).ok();
        all.iter().map(|&setting| index(setting).map_or(0, |index| index as u8 + 1)).collect()
    }

    /// Lists the ways to leave one setting as it is shipped.
    pub(super) fn shrinks(&self) -> impl Iterator<Item = Self> {
        self.0.keys().map(|name| {
            let mut fewer = self.clone();
            fewer.0.remove(name);
            fewer
        })
    }

    /// Returns the text before the settings, and the settings.
    pub(super) fn split_off<'a>(
        text: &'a [u8],
        all: &[Setting],
    ) -> Result<(&'a [u8], Self), ReadError> {
        let mut settings = Self::default();
        let start = text.windows(KEYWORD.len()).position(|word| word == KEYWORD.as_bytes());
        let Some(start) = start else { return Ok((text, settings)) };
        // Blanks stand for what has been read, so that an error names its true place.
        let (read, rest) = text.split_at(start + KEYWORD.len());
        let blanks = read.iter().map(|&byte| if byte == b'\n' { byte } else { b' ' });
        let rest = Vec::from_iter(blanks.chain(rest.iter().copied()));
        let mut scanner = Scanner::without_headings(&rest[..])?;
        while !scanner.at_end()? {
            let word = scanner.word()?;
            let Some(&setting) = all.iter().find(|setting| setting.name.as_bytes() == word) else {
                let names = Vec::from_iter(all.iter().map(|setting| setting.name));
                return Err(scanner.unexpected(format!("one of {}", names.join(", "))));
            };
            let range = setting.values[0]..=setting.values[setting.values.len() - 1];
            settings = settings.with(setting, scanner.count(range, setting.name)?);
        }
        Ok((&text[..start], settings))
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.are_shipped() {
            return Ok(());
        }
        f.write_str(KEYWORD)?;
        self.0.iter().try_for_each(|(name, value)| write!(f, " {name} {value}"))?;
        writeln!(f)
    }
}
