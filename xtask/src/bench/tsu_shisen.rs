//! Puyo Puyo Tsu and Shisen-Sho through the library, on one thread.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use tilefall_core::shisen::Deal;
use tilefall_core::tsu::{GARBAGE, HEIGHT, Layout, WIDTH};
use tilefall_core::{Colour, Grid, Rng};
use tilefall_engine::{shisen, tsu};
use tilefall_reference as reference;

use super::library::time_both;
use super::{Args, Row, inputs};
use crate::workspace;

pub fn rows(args: &Args) -> Result<Vec<Row>> {
    let layouts: Vec<Layout> = match &args.tsu {
        Some(path) => workspace::tsu_fields(path)?.into_iter().map(|entry| entry.layout).collect(),
        None => random_fields(&mut Rng::new(args.seed))?,
    };
    ensure!(!layouts.is_empty(), "--tsu has no field to time");
    let both = |layout| (tsu::Field::new(layout), reference::tsu::Field::new(layout));
    let fields: Vec<_> = layouts.iter().map(both).collect();
    Ok(vec![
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
        pairs(&mut Rng::new(args.seed))?,
    ])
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
