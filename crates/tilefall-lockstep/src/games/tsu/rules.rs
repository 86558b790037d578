//! Makes the rules of a Tsu case, for the generator and the fuzzer alike.

use tilefall_core::tsu::{Bonus, Rules, Table};

/// Reads rules from pairs of bytes. The first picks a table, or else row 13, and the second is the
/// table's next entry. The highest values stand for entries far past the most that a step counts.
pub(super) fn of_records(records: impl Iterator<Item = [u8; 2]>) -> Rules {
    let mut rules = Rules::default();
    let mut lists = Bonus::ALL.map(|_| Vec::new());
    for [kind, value] in records.take(Table::MOST_ENTRIES) {
        match lists.get_mut(usize::from(kind % 4)) {
            Some(list) => list.push(u16::from(value) * if value < 0xF0 { 1 } else { 257 }),
            None => rules.hidden_garbage_pops = true,
        }
    }
    for (bonus, list) in Bonus::ALL.into_iter().zip(lists) {
        rules = Table::new(&list).map_or(rules, |table| rules.with_table(bonus, table));
    }
    rules
}
