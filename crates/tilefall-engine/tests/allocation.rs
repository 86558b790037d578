//! What a bot does in its inner loop allocates nothing.

use std::hash::{BuildHasher, RandomState};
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

#[test]
fn comparing_and_hashing() {
    let hasher = RandomState::new();
    for position in [noise(16, 1), noise(16, 100), noise(17, 1)].map(Position::new) {
        let position = position.unwrap();
        let board = Board::new(&position);
        let large = Board::with_backend(&position, Backend::Large).unwrap();
        let compare =
            || assert!(board == large && hasher.hash_one(&board) == hasher.hash_one(&large));
        assert_eq!(allocations(compare), 0);
    }
    let field = tsu::Field::default();
    let tiles: shisen::Board = "1212".parse().unwrap();
    assert_eq!(allocations(|| _ = black_box(hasher.hash_one((field, &tiles)))), 0);
}

#[test]
fn colour_counts_on_bitboards() {
    let board = Board::new(&Position::new(noise(16, 100)).unwrap());
    assert_eq!(allocations(|| assert_eq!(board.colour_counts().count(), 4)), 0);
}

#[test]
fn a_tsu_match() {
    let mut field = tsu::Field::default();
    let mut tray = tsu::GarbageTray::default();
    let play = || {
        let placement = field.reachable().next().unwrap();
        field.drop_pair(tsu::esports_pairs(1)[0], placement);
        tray.receive(6);
        tray.end_turn(&mut field, tsu::Chain::default(), &mut Rng::new(1));
        assert!(field.drop_puyo(5, tsu::Puyo::Red));
        assert_eq!(
            (field.heights(), field.mask(tsu::GARBAGE).count_ones()),
            ([3, 1, 1, 1, 1, 2], 6)
        );
    };
    assert_eq!(allocations(play), 0);
}
