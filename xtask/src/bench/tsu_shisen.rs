//! Puyo Puyo Tsu and Shisen-Sho through the library, on one thread.

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use tilefall_core::shisen::Deal;
use tilefall_core::tsu::{GARBAGE, HEIGHT, Layout, Puyo, WIDTH};
use tilefall_core::{Colour, Grid, Rng, Tiles};
use tilefall_engine::{Backend, shisen, tsu};
use tilefall_reference as reference;

use super::library::time_both;
use super::{Args, Row, inputs, race};
use crate::workspace;

pub fn rows(args: &Args) -> Result<Vec<Row>> {
    let layouts: Vec<Layout> = match &args.tsu {
        Some(path) => workspace::tsu_fields(path)?.into_iter().map(|entry| entry.layout).collect(),
        None => random_fields(&mut Rng::new(args.seed))?,
    };
    ensure!(!layouts.is_empty(), "--tsu has no field to time");
    let both = |layout| (tsu::Field::new(layout), reference::tsu::Field::new(layout));
    let fields: Vec<_> = layouts.iter().map(both).collect();
    let mut rows = vec![
        time_both(
            "tsu field, scored",
            &fields,
            |&(mut field, _)| field.resolve(),
            |(_, field)| field.clone().resolve(),
        )?,
        time_both(
            "tsu field, counted",
            &fields,
            |&(mut field, _)| field.resolve_count(),
            |(_, field)| field.clone().resolve().links,
        )?,
    ];
    rows.extend(against_portable(&layouts)?);
    rows.extend(search_steps(&fields)?);
    rows.push(pairs(&mut Rng::new(args.seed))?);
    Ok(rows)
}

/// Times the fastest back end beside the portable one, unless they are the same.
fn against_portable(layouts: &[Layout]) -> Result<Option<Row>> {
    let Some(fastest) = Backend::available().next().filter(|&first| first != Backend::Portable)
    else {
        return Ok(None);
    };
    let on = |backend| layouts.iter().map(move |layout| tsu::Field::with_backend(layout, backend));
    let fields: [Vec<_>; 2] =
        [on(fastest).collect::<Result<_, _>>()?, on(Backend::Portable).collect::<Result<_, _>>()?];
    let chains = |rival: usize| fields[rival].iter().map(|field| { *black_box(field) }.resolve());
    ensure!(chains(0).eq(chains(1)), "the back ends disagree on a Tsu field");
    let times = race(2, |rival| {
        black_box(chains(rival).map(black_box).count());
        Ok(())
    })?;
    let each = |rival: usize| times[rival] / layouts.len() as f64;
    let work = format!("tsu field, scored, {}", fastest.name());
    Ok(Some(Row::new(work, each(0), "portable", each(1))))
}

/// Times what a search does to every field, beside resolving it.
fn search_steps(fields: &[(tsu::Field, reference::tsu::Field)]) -> Result<Vec<Row>> {
    fn each<T>(fields: &[tsu::Field], work: impl Fn(usize, tsu::Field) -> T) {
        for (index, field) in fields.iter().enumerate() {
            black_box(work(index, *black_box(field)));
        }
    }
    // A field has room for a puyo once its chain has been played.
    let mut at_rest = Vec::new();
    for (index, (mut field, mut plain)) in fields.iter().cloned().enumerate() {
        let is_same = field.resolve() == plain.resolve();
        at_rest.push(field);
        let is_same = is_same
            && field.reachable().eq(plain.reachable())
            && field.drop_puyo(index % WIDTH, Puyo::Red)
                == plain.drop_puyo(index % WIDTH, Puyo::Red)
            && field.to_grid() == *plain.grid();
        ensure!(is_same, "the engines disagree on field {}", index + 1);
    }
    let fields: Vec<_> = fields.iter().map(|&(field, _)| field).collect();
    let fast = foldhash::fast::RandomState::default();
    let standard = RandomState::new();
    let rivals: [(&str, &dyn Fn()); 6] = [
        ("resolving it", &|| each(&fields, |_, mut field| field.resolve())),
        ("hashed with foldhash", &|| each(&fields, |_, field| fast.hash_one(field))),
        ("hashed with SipHash", &|| each(&fields, |_, field| standard.hash_one(field))),
        ("one puyo dropped", &|| {
            each(&at_rest, |index, mut field| (field.drop_puyo(index % WIDTH, Puyo::Red), field))
        }),
        ("reachable placements", &|| {
            each(&at_rest, |_, field| field.reachable().map(black_box).count())
        }),
        ("resolved with no chain", &|| each(&at_rest, |_, mut field| field.resolve())),
    ];
    let times = race(rivals.len(), |rival| {
        rivals[rival].1();
        Ok(())
    })?;
    let seconds = |rival: usize| times[rival] / fields.len() as f64;
    let row = |rival: usize| {
        Row::new(format!("tsu field, {}", rivals[rival].0), seconds(rival), rivals[0].0, seconds(0))
    };
    Ok((1..rivals.len()).map(row).collect())
}

/// Full fields in three to five colours, with a tenth of garbage.
fn random_fields(rng: &mut Rng) -> Result<Vec<Layout>> {
    let field = |number: usize| {
        let puyo =
            |_| if rng.below(10) == 0 { GARBAGE } else { rng.below(3 + number % 3) as Colour + 1 };
        Layout::of(&Grid::from_fn(WIDTH, HEIGHT, puyo)).context("that is no field")
    };
    (0..1000).map(field).collect()
}

/// Positions from the first third of random games, while the boards are fullest.
fn pairs(rng: &mut Rng) -> Result<Row> {
    let mut positions = Vec::new();
    for number in 0..48 {
        let deal = inputs::shuffled_deal(rng, false)?;
        let mut board = shisen::Board::new(&deal);
        for _ in 0..number / 2 {
            let pairs = board.pairs();
            if let Some(&pair) = pairs.get(rng.below(pairs.len())) {
                ensure!(board.remove(pair), "a listed pair was refused");
            }
        }
        positions.push((
            reference::shisen::Game::new(&Deal::new(board.grid().clone(), deal.rules())?),
            board,
        ));
    }
    let by_engine = |(_, board): &(_, shisen::Board)| {
        let mut pairs = 0;
        board.for_each_pair(|pair| {
            black_box(pair);
            pairs += 1;
        });
        pairs
    };
    time_both("shisen, all pairs of 18x8", &positions, by_engine, |(game, _)| game.pairs().len())
}
