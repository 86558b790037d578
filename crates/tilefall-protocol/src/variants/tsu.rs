//! Proposes Tsu rules for an engine: row 13 either way, and the tables that explain its scores.
//!
//! A chain's score never falls as one entry grows. So a chain in which only one entry is still
//! open confines that entry to a range, and settling it leaves other chains with only one.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::Range;

use tilefall_core::tsu::{Bonus, Chain, Move, Rules, Table};
use tilefall_core::unwatched;
use tilefall_reference::tsu::Field;

use super::{Variant, interview};
use crate::client::Client;
use crate::options::Options;
use crate::reach::group_sizes;
use crate::script::{self, Script};

/// The most that the bonuses of a step count for.
const MOST_BONUS: u16 = 999;

/// A table, and an index into it.
type Entry = (Bonus, usize);
/// The entries of the three tables, in the order of [`Bonus::ALL`].
type Tables = [[u16; Table::MOST_ENTRIES]; 3];

/// A chain, and what the engine scored for it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Scored {
    /// For each step, the puyos that pop and the entries that add up to its bonus.
    steps: Vec<(u32, Vec<Entry>)>,
    score: i64,
}

impl Scored {
    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.steps.iter().flat_map(|(_, entries)| entries).copied()
    }

    fn score_under(&self, tables: &Tables) -> i64 {
        let value = |&(bonus, index): &Entry| i64::from(tables[bonus as usize][index]);
        let step = |(puyos, entries): &(u32, Vec<Entry>)| {
            let bonus: i64 = entries.iter().map(value).sum();
            10 * i64::from(*puyos) * bonus.clamp(1, MOST_BONUS.into())
        };
        self.steps.iter().map(step).sum()
    }

    /// Returns the values of one entry that give the engine's score.
    fn allows(&self, (bonus, index): Entry, mut tables: Tables) -> Range<u16> {
        let mut first_to_reach = |score| {
            let mut range = 0..MOST_BONUS + 1;
            while !range.is_empty() {
                let middle = range.start.midpoint(range.end);
                tables[bonus as usize][index] = middle;
                match self.score_under(&tables) < score {
                    true => range.start = middle + 1,
                    false => range.end = middle,
                }
            }
            range.start
        };
        first_to_reach(self.score)..first_to_reach(self.score.saturating_add(1))
    }
}

/// Lists the other rules that explain the engine's scores, with the smaller change first.
pub(super) fn propose(client: &Client, options: Options) -> io::Result<Vec<Variant>> {
    let given = options.tsu_rules;
    let mut starts = vec![options];
    if !options.no_garbage {
        starts.push(Options { tsu_rules: given.with_hidden_garbage_pops(true), ..options });
        starts.dedup();
        // Many simulators have no garbage, which would hide their tables.
        starts.push(Options { no_garbage: true, ..options });
    }
    let mut variants = Vec::new();
    for start in starts {
        let Some(chains) = ask(client, start)? else { continue };
        if let Some(tsu_rules) = fit(&start.tsu_rules, &chains).filter(|&rules| rules != given) {
            let mut flags = flags(&given, &tsu_rules);
            if start.no_garbage != options.no_garbage {
                flags += " --no-garbage";
            }
            variants.push(Variant { options: Options { tsu_rules, ..start }, flags });
        }
    }
    Ok(variants)
}

fn table_of(rules: &Rules, bonus: Bonus) -> Table {
    rules.table(bonus).copied().unwrap_or_else(|| bonus.standard())
}

/// Writes the options in which `found` differs from `given`.
fn flags(given: &Rules, found: &Rules) -> String {
    let mut flags = Vec::new();
    if found.hidden_garbage_pops != given.hidden_garbage_pops {
        flags.push(Rules::HIDDEN_GARBAGE_FLAG.to_owned());
    }
    for bonus in Bonus::ALL.into_iter().filter(|&bonus| found.table(bonus) != given.table(bonus)) {
        flags.push(format!("{} {}", bonus.flag(), table_of(found, bonus)));
    }
    flags.join(" ")
}

/// Collects the engine's scores for many chains. It returns nothing if the engine stops answering.
fn ask(client: &Client, options: Options) -> io::Result<Option<BTreeSet<Scored>>> {
    let Some(games) = interview(client, options)? else { return Ok(None) };
    let mut chains = BTreeSet::new();
    for (sample, replies) in games {
        let Script::Tsu(round) = &sample.script else { continue };
        let mut field = Field::new(&round.layout);
        for (request, reply) in sample.requests.iter().zip(replies) {
            if let Ok(script::Move::Tsu(dropped)) = sample.script.move_of(request) {
                let steps = play(&mut field, dropped, &round.rules);
                chains.extend(reply.score.map(|score| Scored { steps, score }));
            }
        }
    }
    Ok(Some(chains))
}

/// Plays a move, and lists the puyos and the entries of each step.
fn play(field: &mut Field, dropped: Move, rules: &Rules) -> Vec<(u32, Vec<Entry>)> {
    let entry = |bonus, index: usize| (bonus, index.min(Table::MOST_ENTRIES - 1));
    field.drop_pair(dropped.pair, dropped.placement);
    // Under this table, a step's colour bonus is its own index.
    let indices = Table::new(&[0, 1, 2, 3, 4]).expect("five entries are a table");
    let rules = rules.with_table(Bonus::Colour, indices);
    let mut steps = Vec::new();
    loop {
        let sizes = group_sizes(field.grid());
        let Some(pop) = field.pop_under(&rules, &mut Chain::default(), unwatched) else {
            return steps;
        };
        let groups = sizes.iter().filter_map(|size| size.checked_sub(4));
        let mut entries = Vec::from_iter(groups.map(|index| entry(Bonus::Group, index)));
        entries.push(entry(Bonus::ChainPower, steps.len()));
        entries.push(entry(Bonus::Colour, pop.colour_bonus as usize));
        steps.push((pop.puyos, entries));
    }
}

/// Returns `start` with the tables that give every score, if any are found.
fn fit(start: &Rules, chains: &BTreeSet<Scored>) -> Option<Rules> {
    let tables: Tables = Bonus::ALL
        .map(|bonus| std::array::from_fn(|index| table_of(start, bonus).get(index) as u16));
    let used = BTreeSet::from_iter(chains.iter().flat_map(Scored::entries));
    let those = |is_open: &dyn Fn(Entry) -> bool| {
        BTreeSet::from_iter(used.iter().copied().filter(|&entry| is_open(entry)))
    };
    let one_table = Bonus::ALL.map(|open| those(&|(bonus, _)| bonus == open));
    // Every step adds an entry of each table, so two of the first entries must be taken as they are.
    let all_tables = Bonus::ALL.map(|open| those(&|(bonus, index)| bonus == open || index > 0));
    let mut attempts = one_table.into_iter().chain(all_tables);
    let fitted = attempts.find_map(|open| settle(tables, open, chains))?;

    let mut rules = *start;
    for bonus in Bonus::ALL {
        let entries = &fitted[bonus as usize];
        if *entries != tables[bonus as usize] {
            let (_, last) = used.iter().rfind(|(table, _)| *table == bonus)?;
            rules = rules.with_table(bonus, Table::new(&entries[..=*last]).ok()?);
        }
    }
    Some(rules)
}

/// Gives the open entries values, one at a time, and returns the tables if they give every score.
fn settle(
    mut tables: Tables,
    mut open: BTreeSet<Entry>,
    chains: &BTreeSet<Scored>,
) -> Option<Tables> {
    loop {
        let mut ranges = BTreeMap::new();
        for chain in chains {
            let mut unknown = chain.entries().filter(|entry| open.contains(entry));
            if let Some(entry) = unknown.next()
                && unknown.all(|other| other == entry)
            {
                let allowed = chain.allows(entry, tables);
                let range = ranges.entry(entry).or_insert(0..MOST_BONUS + 1);
                *range = range.start.max(allowed.start)..range.end.min(allowed.end);
            }
        }
        // A bonus of 0 scores as 1 does, so an entry with a choice waits for more chains.
        let Some(((bonus, index), range)) = ranges.into_iter().min_by_key(|(_, range)| range.len())
        else {
            let explains = |chain: &Scored| chain.score_under(&tables) == chain.score;
            return chains.iter().all(explains).then_some(tables);
        };
        let value = &mut tables[bonus as usize][index];
        if !range.contains(&(*value).min(MOST_BONUS)) {
            *value = range.last()?;
        }
        open.remove(&(bonus, index));
    }
}
