//! The Tsu bot, held to the reference engine on crowded fields with garbage and five colours.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tilefall_core::Rng;
use tilefall_engine::tsu::{Field, MatchField, Pair, Placement, Puyo, WIDTH, esports_pairs};
use tilefall_reference::tsu as reference;
use tilefall_solve::tsu::{Bot, trial};
use tilefall_solve::{Budget, Error};

fn any_puyo(rng: &mut Rng) -> Puyo {
    Puyo::ALL[rng.below(Puyo::ALL.len())]
}

fn crowded_field(rng: &mut Rng) -> MatchField {
    let mut field = Field::default();
    for column in 0..WIDTH {
        let height = if column == 2 { 9 + rng.below(3) } else { 10 + rng.below(4) };
        for _ in 0..height {
            match rng.below(4) {
                0 => field.drop_garbage(std::array::from_fn(|at| u8::from(at == column))),
                _ => _ = field.drop_puyo(column, any_puyo(rng)),
            }
        }
    }
    if rng.below(8) > 0 {
        field.resolve();
    }
    MatchField::new(field, std::array::from_fn(|_| rng.below(2) == 0))
}

fn survives(field: &reference::MatchField, placement: Placement, pairs: &[Pair]) -> bool {
    let mut next = field.clone();
    next.play(pairs[0], placement);
    let later = &pairs[1..];
    !next.field.is_lost()
        && (later.is_empty() || next.reachable().into_iter().any(|at| survives(&next, at, later)))
}

#[test]
fn a_placement_is_legal_and_loses_only_if_all_do() {
    let rng = &mut Rng::new(1);
    let mut doomed = 0;
    let mut narrow_escapes = 0;
    let mut guessed_plans = 0;
    for _ in 0..600 {
        let field = crowded_field(rng);
        let pairs = [(); 3].map(|()| Pair { axis: any_puyo(rng), child: any_puyo(rng) });
        let pairs = &pairs[..1 + rng.below(3)];
        let bot = Bot::new(Budget::Nodes([0, 300, 3000][rng.below(3)]));
        let advice = bot.best_move(&field, pairs).unwrap();

        let plain = reference::Field::new(&field.field.layout());
        let mut plain = reference::MatchField { field: plain, row_14: field.row_14() };
        let legal = plain.reachable();
        let safe = Vec::from_iter(legal.iter().filter(|&&at| survives(&plain, at, pairs)));
        assert!(legal.contains(&advice.placement), "{field:?}");
        assert_eq!(advice.is_doomed, safe.is_empty(), "{field:?}");
        assert!(safe.is_empty() || safe.contains(&&advice.placement), "{field:?}");
        doomed += usize::from(safe.is_empty());
        narrow_escapes += usize::from((1..legal.len()).contains(&safe.len()));

        let plan = advice.plan;
        let known = plan.moves.len() - plan.guessed;
        assert!(plan.moves[..known].iter().map(|each| &each.pair).eq(&pairs[..known]));
        let chains = Vec::from_iter(plan.moves.iter().map(|at| plain.play(at.pair, at.placement)));
        assert_eq!(chains.last(), Some(&plan.chain));
        guessed_plans += usize::from(plan.guessed > 0);
    }
    assert!(doomed > 5 && narrow_escapes > 50 && guessed_plans > 50);
}

#[test]
fn more_nodes_build_larger_chains() {
    let total = |nodes| -> u32 {
        let bot = Bot::new(Budget::Nodes(nodes));
        (1000..1006).map(|seed| trial(&bot, seed).unwrap().best.score).sum()
    };
    let strong = total(15_000);
    assert!(strong > 6 * 60_000 && strong > total(1), "{strong}");
}

#[test]
fn a_budget_in_nodes_is_kept_and_repeats() {
    let field = MatchField::from("G.....\nRRR...\nGGGB..".parse::<Field>().unwrap());
    let bot = Bot::new(Budget::Nodes(20_000));
    for visible in [1, 2, 3, 10, 128] {
        let pairs = &esports_pairs(1000)[..visible];
        let advice = bot.best_move(&field, pairs).unwrap();
        assert_eq!(bot.best_move(&field, pairs).unwrap(), advice);
        assert!((10_000..30_000).contains(&advice.nodes), "{visible}: {}", advice.nodes);
        assert!(advice.plan.chain.links > 3, "{advice:?}");
    }
}

#[test]
fn a_search_that_has_no_time_or_is_stopped_still_answers() {
    let stop = AtomicBool::new(true);
    let bots = [
        Bot::new(Budget::Time(Duration::ZERO)),
        Bot::new(Budget::Time(Duration::MAX)).stop_on(&stop),
        Bot::new(Budget::Nodes(u64::MAX)).stop_on(&stop),
    ];
    for bot in bots {
        let advice = bot.best_move(&MatchField::default(), &esports_pairs(1000)[..3]).unwrap();
        assert!((1..=22 + 22 * 22).contains(&advice.nodes), "{advice:?}");
    }
}

#[test]
fn there_must_be_a_move() {
    let lost = MatchField::from("..O...\n".repeat(12).parse::<Field>().unwrap());
    let bot = Bot::default();
    assert!(matches!(bot.best_move(&lost, &esports_pairs(1)), Err(Error::NoMove(_))));
    assert!(matches!(bot.best_move(&MatchField::default(), &[]), Err(Error::NoMove(_))));
}
