//! These benches are for tuning one function. `cargo xtask bench` gives the checked ratios.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use tilefall_engine::samegame::Board;
use tilefall_engine::{Backend, Cell, Colour, Grid, Position, Rng, link, puyo};

fn noise(rng: &mut Rng, side: usize, colours: usize) -> Position {
    let grid = Grid::from_fn(side, side, |_| rng.below(colours) as Colour + 1);
    Position::new(grid).expect("a full grid is at rest")
}

fn samegame(criterion: &mut Criterion) {
    let rng = &mut Rng::new(1);
    let position = noise(rng, 15, 5);
    for backend in Backend::available() {
        let board = Board::with_backend(&position, backend).expect("15x15 fits every back end");
        let mut group = criterion.benchmark_group(backend.name());
        group.bench_function("playout", |b| b.iter(|| board.clone().playout(rng)));
        group.bench_function("8 playouts", |b| b.iter(|| board.playouts(rng).take(8).last()));
        group.bench_function("groups", |b| b.iter(|| black_box(&board).groups().count()));
        group.bench_function("largest group", |b| b.iter(|| black_box(&board).largest_group()));
    }
    let large = Board::new(&noise(rng, 200, 3));
    criterion.bench_function("1000 clicks on 200x200", |b| {
        let play = |board: &mut Board| {
            for _ in 0..1000 {
                board.click(Cell::new(rng.below(200), rng.below(200)));
            }
        };
        b.iter_batched_ref(|| large.clone(), play, BatchSize::LargeInput);
    });
}

fn puyo(criterion: &mut Criterion) {
    let stripes = Grid::from_fn(20, 20, |cell| (cell.column + cell.row / 3) as Colour % 3 + 1);
    let target = puyo::Target::new(stripes, 3).expect("no group has four tiles");
    criterion.bench_function("puyo plan and replay", |b| {
        b.iter(|| {
            let mut field = puyo::Field::new(20, 20);
            puyo::plan(black_box(&target)).into_iter().all(|pair| field.drop_pair(pair).is_ok())
        });
    });
}

fn link(criterion: &mut Criterion) {
    let rng = &mut Rng::new(1);
    let grid = Grid::from_fn(1000, 1000, |_| Colour::from(rng.below(1000) == 0));
    let tiles: Vec<Cell> = grid.tiles().collect();
    criterion.bench_function("link board", |b| b.iter(|| link::Board::new(grid.clone())));
    let board = link::Board::new(grid);
    let mut tile = || tiles[rng.below(tiles.len())];
    criterion.bench_function("link path", |b| b.iter(|| board.path(tile(), tile())));
}

criterion_group!(benches, samegame, puyo, link);
criterion_main!(benches);
