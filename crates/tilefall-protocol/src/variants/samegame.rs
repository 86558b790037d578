//! Proposes SameGame rules for an engine: the named ones, with polynomials fitted to its scores.

use std::collections::BTreeMap;
use std::io;

use tilefall_core::samegame::{Outcome, Polynomial, Rules};
use tilefall_core::{Game, Position, unwatched};
use tilefall_reference::samegame::{self as reference, move_score};

use super::{Variant, interview};
use crate::cases::Sample;
use crate::client::Client;
use crate::message::Reply;
use crate::options::Options;
use crate::script::{Move, Script};

/// What an engine has scored.
#[derive(Default)]
struct Scores {
    /// The points of a move, by the size of its group.
    moves: BTreeMap<usize, i128>,
    endings: Vec<Ending>,
}

/// A finished game.
struct Ending {
    /// The size of each group that was removed.
    groups: Vec<usize>,
    board: Position,
    total: i128,
}

impl Ending {
    /// Returns the points that the engine gave for the ending itself, and those that the rules give.
    fn points(&self, rules: Rules) -> (i128, i128) {
        let moves: i64 = self.groups.iter().map(|&size| move_score(rules, size)).sum();
        let right = reference::Game::new(&self.board, rules).final_score();
        (self.total - i128::from(moves), right.into())
    }
}

impl Scores {
    fn add(&mut self, sample: &Sample, replies: &[Reply]) {
        let Script::Samegame(script) = &sample.script else { return };
        let mut game = reference::Game::new(&script.board, script.rules);
        let mut groups = Vec::new();
        let mut total = 0;
        for (step, reply) in sample.script.moves().into_iter().zip(&replies[1..]) {
            let Move::Click(cell) = step else { continue };
            let Outcome::Removed(group) = game.click(cell, unwatched) else { continue };
            groups.push(group.size);
            let before = std::mem::replace(&mut total, reply.total.unwrap_or(0).into());
            let is_over = game.groups().is_empty();
            let gain = (reply.total.is_some() && !is_over).then_some(total - before);
            self.moves.extend(reply.score.map(i128::from).or(gain).map(|gain| (group.size, gain)));
            if is_over
                && reply.total.is_some()
                && let Ok(board) = Position::new(game.grid().clone())
            {
                self.endings.push(Ending { groups: groups.clone(), board, total });
            }
        }
    }

    /// Replaces each part of these rules that does not give the engine's scores, if it can be fitted.
    fn explained_from(&self, mut rules: Rules, most_tiles: usize) -> Option<Rules> {
        let is_right = |rules| {
            self.moves.iter().all(|(&size, &points)| points == move_score(rules, size).into())
        };
        if !is_right(rules) {
            rules = rules.with_score(interpolate(&self.moves)?);
            rules.check_tiles(most_tiles).ok().filter(|()| is_right(rules))?;
        }
        let mut cleared = None;
        let mut penalties = BTreeMap::new();
        let mut has_wrong_penalty = false;
        for ending in &self.endings {
            match (ending.board.grid().tile_count(), ending.points(rules)) {
                (0, (given, right)) => cleared = cleared.or((given != right).then_some(given)),
                (left, (given, right)) => {
                    penalties.insert(left, -given);
                    has_wrong_penalty |= given != right;
                }
            }
        }
        if let Some(bonus) = cleared {
            rules = rules.with_clear_bonus(bonus.try_into().ok()?);
        }
        if has_wrong_penalty {
            rules = rules.with_leftover_penalty(interpolate(&penalties)?);
        }
        rules.check_tiles(most_tiles).ok()?;
        let is_explained = |(given, right)| given == right;
        self.endings.iter().all(|ending| is_explained(ending.points(rules))).then_some(rules)
    }
}

/// Returns the polynomial through the first four points, by Newton's divided differences. Six times a
/// cubic with whole values has whole coefficients, so those differences are whole too.
fn interpolate(points: &BTreeMap<usize, i128>) -> Option<Polynomial> {
    let places = Vec::from_iter(points.keys().take(4).map(|&n| n as i128));
    let mut differences = Vec::from_iter(points.values().take(4).map(|value| 6 * value));
    for order in 1..places.len() {
        for at in (order..places.len()).rev() {
            let rise = differences[at] - differences[at - 1];
            differences[at] = rise / (places[at] - places[at - order]);
        }
    }
    let mut coefficients = [0; 4];
    for (place, difference) in places.into_iter().zip(differences).rev() {
        let [a, b, c, d] = coefficients;
        coefficients = [difference - place * a, a - place * b, b - place * c, c - place * d];
    }
    Polynomial::over(coefficients, 6).ok()
}

/// Returns the rules that explain the engine's scores with the fewest formulas, if any do.
pub(super) fn propose(client: &Client, options: Options) -> io::Result<Vec<Variant>> {
    let mut scores = Scores::default();
    for (sample, replies) in interview(client, options)?.unwrap_or_default() {
        scores.add(&sample, &replies);
    }
    let given = options.samegame_rules();
    let (width, height) = options.bounds().largest;
    let others = if options.game == Game::Popstar { &[] } else { Rules::ALL };
    let starts = [given].into_iter().chain(others.iter().map(|named| named.with_parts_of(given)));
    let fitted = starts.filter_map(|start| scores.explained_from(start, width * height));
    let simplest = fitted.min_by_key(|rules| rules.options().count());
    let variant = |rules| Variant {
        options: Options { rules: Some(rules), ..options },
        flags: flags(given, rules),
    };
    Ok(Vec::from_iter(simplest.filter(|&rules| rules != given).map(variant)))
}

/// Writes the options in which `found` differs from `given`.
fn flags(given: Rules, found: Rules) -> String {
    let name = (found.base() != given.base()).then(|| format!("--rules {}", found.name()));
    let changed = found.options().filter(|option| !given.options().any(|own| own == *option));
    let typed = changed.map(|(option, value)| match value.parse::<i64>() {
        Ok(_) => format!("{option} {value}"),
        Err(_) => format!("{option} '{value}'"),
    });
    Vec::from_iter(name.into_iter().chain(typed)).join(" ")
}
