//! Writes out the sum behind a score, as the reference adds it up.

use tilefall_core::samegame::{Outcome, Rules};
use tilefall_core::tsu::{Chain, Event, Pop};
use tilefall_core::unwatched;
use tilefall_draw::counted;
use tilefall_lockstep::games::{samegame, tsu};
use tilefall_reference as reference;

use crate::message::Request;
use crate::script::{Move, Script};

/// Lists the terms of `score` or `total` in the reply to a game's last request, and then their sum.
pub(crate) fn behind(key: &str, requests: &[Request]) -> Vec<String> {
    let [Request::Load(load), moves @ ..] = requests else { return Vec::new() };
    let Ok(mut script) = Script::of(load) else { return Vec::new() };
    for request in moves {
        if let Ok(step) = script.move_of(request) {
            script.push(step);
        }
    }
    let terms = match (key, &script) {
        ("score", Script::Tsu(round)) => chain(round),
        ("score" | "total", Script::Samegame(game)) => clicks(game, script.moves(), key == "total"),
        _ => Vec::new(),
    };
    let sum: i64 = terms.iter().map(|(_, points)| points).sum();
    let last = (terms.len() > 1).then(|| format!("in all: {sum}"));
    terms.iter().map(|(term, points)| format!("{term} = {points}")).chain(last).collect()
}

/// Lists the steps of the last chain.
fn chain(round: &tsu::Round) -> Vec<(String, i64)> {
    let mut field = reference::tsu::Field::new(&round.layout);
    let mut terms = Vec::new();
    for event in &round.events {
        let Event::Move(dropped) = event else { continue };
        field.drop_pair(dropped.pair, dropped.placement);
        terms.clear();
        let mut chain = Chain::default();
        while let Some(pop) = field.pop_under(&round.rules, &mut chain, unwatched) {
            let Pop { puyos, chain_power, colour_bonus, group_bonus, score, .. } = pop;
            let limit = match chain_power + colour_bonus + group_bonus {
                0 => ", raised to 1",
                1..=999 => "",
                _ => ", cut to 999",
            };
            let term = format!(
                "step {}: 10 x {puyos} puyos x (chain power {chain_power} + colour bonus \
                {colour_bonus} + group bonus {group_bonus}{limit})",
                chain.links
            );
            terms.push((term, score.into()));
        }
    }
    terms
}

/// Lists the last click, or for a total all of them and the ending.
fn clicks(script: &samegame::Script, moves: Vec<Move>, is_total: bool) -> Vec<(String, i64)> {
    let mut game = reference::samegame::Game::new(&script.board, script.rules);
    let mut terms = Vec::new();
    for (number, step) in (1..).zip(moves) {
        let Move::Click(cell) = step else { continue };
        if !is_total {
            terms.clear();
        }
        let before = game.score();
        if let Outcome::Removed(group) = game.click(cell, unwatched) {
            let formula = formula(script.rules, group.size);
            terms.push((format!("move {number}: {formula}"), game.score() - before));
        }
    }
    if is_total && game.groups().is_empty() {
        let left = counted(game.grid().tile_count(), "tile");
        let rule = match (game.grid().tile_count(), script.rules) {
            (0, rules) if rules.clear_bonus().is_some() => "--clear-bonus".to_owned(),
            (1.., rules) if rules.leftover_penalty().is_some() => "--leftover-penalty".to_owned(),
            (_, rules) => format!("the {} rules", rules.name()),
        };
        let term = format!("the end, with {left} left, under {rule}");
        terms.push((term, game.final_score() - game.score()));
    }
    terms
}

fn formula(rules: Rules, tiles: usize) -> String {
    match rules {
        Rules::Standard | Rules::Schadd | Rules::Tatham => format!("({tiles} tiles - 2)^2"),
        Rules::TathamS1 => format!("({tiles} tiles - 1)^2"),
        Rules::Popstar => format!("5 x ({tiles} tiles)^2"),
        Rules::Custom(_) => match rules.score() {
            Some(score) => format!("{score} for n = {tiles} tiles"),
            None => formula(rules.base(), tiles),
        },
    }
}
