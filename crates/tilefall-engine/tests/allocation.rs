//! What a bot does in its inner loop allocates nothing.

use std::hint::black_box;

use tilefall_engine::samegame::Board;
use tilefall_engine::{Backend, Cell, Colour, Grid, Position, Rng, link, shisen, tsu};

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

fn noise(side: usize, lowest: Colour) -> Grid {
    let mut rng = Rng::new(1);
    Grid::from_fn(side, side, |_| lowest + rng.below(4) as Colour)
}

#[test]
fn the_counter_counts() {
    assert_eq!(allocations(|| drop(black_box(vec![1]))), 1);
}

#[test]
fn bitboards_copy_list_click_and_play_out() {
    let position = Position::new(noise(16, 1)).unwrap();
    for backend in Backend::available().filter(|&backend| backend != Backend::Large) {
        let board = Board::with_backend(&position, backend).unwrap();
        let search = || {
            for group in board.groups() {
                let mut child = board.clone();
                child.click(group.anchor);
                assert!(child.playout(&mut Rng::new(1)) > 0 && child.final_score() > 0);
            }
        };
        assert_eq!(allocations(search), 0);
    }
}

#[test]
fn link_queries() {
    let board = link::Board::new(noise(70, 0));
    let joined = |from| board.path(from, Cell::new(from.column + 1, from.row + 1)).is_some();
    assert_eq!(allocations(|| assert!(board.grid().cells().any(joined))), 0);
}

#[test]
fn tsu_placements_drops_and_chains() {
    let field = tsu::Field::new(&"RRR...".parse().unwrap());
    let pair = tsu::Pair { axis: tsu::Puyo::Red, child: tsu::Puyo::Blue };
    let pops = |placement| {
        let mut next = field;
        next.drop_pair(pair, placement);
        next.clone().resolve().score > 0 && next.resolve_count() == 1
    };
    assert_eq!(allocations(|| assert!(tsu::placements(pair).any(pops))), 0);
}

#[test]
fn shisen_pairs_removals_and_undos() {
    let deal = shisen::Deal::new(noise(8, 1), shisen::Rules::default().with_gravity(true));
    let mut board = shisen::Board::new(&deal.unwrap());
    let play = || {
        let mut last = None;
        board.for_each_pair(|pair| last = Some(pair));
        assert!(board.remove(last.unwrap()) && board.undo());
    };
    assert_eq!(allocations(play), 0);
}
