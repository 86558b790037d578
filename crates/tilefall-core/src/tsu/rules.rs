//! The ways in which real Puyo games differ from Tsu, as data.

use std::fmt;
use std::str::FromStr;

use crate::text::quote;

/// Why a table, or a text of rules, is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A table is empty, or too long.
    #[error("a table has 1 to {} entries", Table::MOST_ENTRIES)]
    Length,
    /// An entry is no number, or is so large that a sum of bonuses could overflow.
    #[error("an entry is a whole number from 0 to {most}, and not {}", quote(.0), most = u16::MAX)]
    Entry(String),
    /// A word names no rule.
    #[error("{} is no rule of Tsu", quote(.0))]
    Unknown(String),
}

/// A list of bonuses whose last entry repeats. It prints and parses as `0,8,16`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Table([u16; Table::MOST_ENTRIES]);

impl Table {
    /// The most entries that a table has.
    pub const MOST_ENTRIES: usize = 24;

    /// Creates the table that starts with these entries.
    ///
    /// # Errors
    ///
    /// It fails if there are none, or more than [`Table::MOST_ENTRIES`].
    pub fn new(entries: &[u16]) -> Result<Self, RulesError> {
        match entries.len() {
            1..=Self::MOST_ENTRIES => Ok(Self::padded(entries)),
            _ => Err(RulesError::Length),
        }
    }

    fn padded(entries: &[u16]) -> Self {
        Self(std::array::from_fn(|index| entries[index.min(entries.len() - 1)]))
    }

    /// Returns the entry at any index, counted from 0.
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        self.0[index.min(Self::MOST_ENTRIES - 1)].into()
    }

    /// Returns the entries, without the repeats of the last.
    pub fn entries(&self) -> &[u16] {
        let last_change = self.0.windows(2).rposition(|pair| pair[0] != pair[1]);
        &self.0[..last_change.map_or(1, |index| index + 2)]
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.entries().iter().map(u16::to_string)).join(","))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries().fmt(f)
    }
}

impl FromStr for Table {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let entry = |word: &str| word.trim().parse().map_err(|_| RulesError::Entry(word.into()));
        Self::new(&text.split(',').map(entry).collect::<Result<Vec<_>, _>>()?)
    }
}

/// One of the three tables that score a chain step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bonus {
    /// By the step's place in its chain, from the first.
    ChainPower,
    /// By the number of colours that pop, from one.
    Colour,
    /// By the size of each group, from four.
    Group,
}

impl Bonus {
    /// All three, in the order of their numbers.
    pub const ALL: [Self; 3] = [Self::ChainPower, Self::Colour, Self::Group];

    /// Returns the option that sets its table.
    pub const fn flag(self) -> &'static str {
        match self {
            Self::ChainPower => "--chain-power",
            Self::Colour => "--colour-bonus",
            Self::Group => "--group-bonus",
        }
    }

    /// Returns its table in Tsu, as far as a field can reach.
    pub fn standard(self) -> Table {
        Table::padded(match self {
            Self::ChainPower => &[
                0, 8, 16, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448, 480,
                512,
            ],
            Self::Colour => &[0, 3, 6, 12, 24],
            Self::Group => &[0, 2, 3, 4, 5, 6, 7, 10],
        })
    }
}

/// What pops, and how it scores. The default is Tsu itself.
///
/// Rules print and parse as the options that set them, so the standard ones are the empty text.
///
/// # Examples
///
/// ```
/// use tilefall_core::tsu::{Bonus, Rules};
///
/// let fever = Rules::default().with_table(Bonus::Colour, "0,2,4,8,16".parse()?);
/// assert_eq!(fever.to_string(), "--colour-bonus 0,2,4,8,16");
/// assert!("--colour-bonus 0,3,6,12,24".parse::<Rules>()?.is_standard());
/// # Ok::<(), tilefall_core::tsu::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    /// Whether garbage in row 13 pops with a group right under it.
    pub hidden_garbage_pops: bool,
    /// The tables that are not the standard ones.
    tables: [Option<Table>; 3],
}

impl Rules {
    /// The option that sets [`Rules::hidden_garbage_pops`].
    pub const HIDDEN_GARBAGE_FLAG: &str = "--hidden-garbage-pops";

    /// Returns these rules, with garbage in row 13 popping or not.
    #[must_use]
    pub fn with_hidden_garbage_pops(self, hidden_garbage_pops: bool) -> Self {
        Self { hidden_garbage_pops, ..self }
    }

    /// Returns these rules with another table.
    #[must_use]
    pub fn with_table(mut self, bonus: Bonus, table: Table) -> Self {
        self.tables[bonus as usize] = (table != bonus.standard()).then_some(table);
        self
    }

    /// Returns a table, unless it is the standard one.
    #[inline]
    pub fn table(&self, bonus: Bonus) -> Option<&Table> {
        self.tables[bonus as usize].as_ref()
    }

    /// Returns whether these are the rules of Tsu itself.
    #[inline]
    pub fn is_standard(&self) -> bool {
        !self.hidden_garbage_pops && self.tables.iter().all(Option::is_none)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hidden = self.hidden_garbage_pops.then(|| Self::HIDDEN_GARBAGE_FLAG.to_owned());
        let option = |bonus: Bonus| Some(format!("{} {}", bonus.flag(), self.table(bonus)?));
        let tables = Bonus::ALL.into_iter().filter_map(option);
        f.write_str(&Vec::from_iter(hidden.into_iter().chain(tables)).join(" "))
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut rules = Self::default();
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            rules = match Bonus::ALL.into_iter().find(|bonus| bonus.flag() == word) {
                Some(bonus) => {
                    rules.with_table(bonus, words.next().ok_or(RulesError::Length)?.parse()?)
                }
                None if word == Self::HIDDEN_GARBAGE_FLAG => rules.with_hidden_garbage_pops(true),
                None => return Err(RulesError::Unknown(word.into())),
            };
        }
        Ok(rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_entry_repeats() {
        let table: Table = "0, 8,8,65535,65535".parse().unwrap();
        assert_eq!([0, 2, 3, usize::MAX].map(|index| table.get(index)), [0, 8, 65535, 65535]);
        assert_eq!(table.to_string(), "0,8,8,65535");
        assert_eq!(Table::new(&[7, 7]).unwrap().entries(), [7]);
    }

    #[test]
    fn rules_read_back_and_bad_ones_are_refused() {
        let text = "--hidden-garbage-pops --chain-power 4,12 --colour-bonus 1 --group-bonus 0,1";
        assert_eq!(text.parse::<Rules>().unwrap().to_string(), text);
        for table in ["", "65536", "-1", "1,,2", &["1"; 25].join(",")] {
            assert!(format!("--group-bonus {table}").parse::<Rules>().is_err(), "{table}");
        }
        assert_eq!("--fever".parse::<Rules>(), Err(RulesError::Unknown("--fever".into())));
    }
}
