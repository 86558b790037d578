//! A field and its moves, played by either engine.

use tilefall_core::tsu::{Attack, Chain, Entry, Event, Layout, Move, Pop, Rules, WIDTH};
use tilefall_core::{Tiles, unwatched};
use tilefall_engine::tsu as fast;
use tilefall_reference::tsu as reference;

pub struct Played {
    /// The field once it has settled.
    pub start: Layout,
    /// The moves that were made. None are once the game is lost.
    pub moves: usize,
    /// The events that were played, which include those moves.
    pub events: usize,
    pub steps: Vec<ChainStep>,
    pub longest_chain: u32,
    /// The points of all the chains together.
    pub score: u64,
    pub attack: Attack,
    pub is_lost: bool,
    pub end: Layout,
}

pub struct ChainStep {
    pub after_moves: usize,
    /// Its place in its chain, from 1.
    pub number: u32,
    pub pop: Pop,
}

impl Played {
    pub fn is_all_clear(&self) -> bool {
        self.end == Layout::default() && !self.steps.is_empty()
    }
}

/// Plays the field and its moves. Returns nothing if the engine's field is not a layout.
pub fn play<F: Field>(entry: &Entry, rules: &Rules) -> Option<Played> {
    let mut field = F::new(&entry.layout);
    let start = Layout::of(field.tiles())?;
    let mut steps = Vec::new();
    let mut moves = 0;
    let mut events = 0;
    loop {
        // A puzzle's field waits for its first pair.
        let may_pop = entry.goal.is_none() || moves > 0;
        let mut chain = Chain::default();
        while may_pop && let Some(pop) = field.pop(rules, &mut chain) {
            steps.push(ChainStep { after_moves: moves, number: chain.links, pop });
        }
        match entry.events.get(events).filter(|_| !field.is_lost()) {
            Some(&Event::Move(next)) => {
                field.drop_pair(next);
                moves += 1;
            }
            Some(&Event::Garbage(counts)) => field.drop_garbage(counts),
            Some(_) => {}
            None => break,
        }
        events += 1;
    }
    let score = steps.iter().map(|step| u64::from(step.pop.score)).sum();
    Some(Played {
        start,
        moves,
        events,
        longest_chain: steps.iter().map(|step| step.number).fold(0, u32::max),
        steps,
        score,
        attack: F::attack(score),
        is_lost: field.is_lost(),
        end: Layout::of(field.tiles())?,
    })
}

pub trait Field {
    fn new(layout: &Layout) -> Self;
    fn attack(score: u64) -> Attack;
    fn drop_pair(&mut self, next: Move);
    fn drop_garbage(&mut self, counts: [u8; WIDTH]);
    fn pop(&mut self, rules: &Rules, chain: &mut Chain) -> Option<Pop>;
    fn is_lost(&self) -> bool;
    fn tiles(&self) -> &dyn Tiles;
}

impl Field for fast::Field {
    fn new(layout: &Layout) -> Self {
        Self::new(layout)
    }

    fn attack(score: u64) -> Attack {
        fast::attack(score)
    }

    fn drop_pair(&mut self, next: Move) {
        self.drop_pair(next.pair, next.placement);
    }

    fn drop_garbage(&mut self, counts: [u8; WIDTH]) {
        self.drop_garbage(counts);
    }

    fn pop(&mut self, rules: &Rules, chain: &mut Chain) -> Option<Pop> {
        self.pop_under(rules, chain)
    }

    fn is_lost(&self) -> bool {
        self.is_lost()
    }

    fn tiles(&self) -> &dyn Tiles {
        self
    }
}

impl Field for reference::Field {
    fn new(layout: &Layout) -> Self {
        Self::new(layout)
    }

    fn attack(score: u64) -> Attack {
        reference::attack(score)
    }

    fn drop_pair(&mut self, next: Move) {
        self.drop_pair(next.pair, next.placement);
    }

    fn drop_garbage(&mut self, counts: [u8; WIDTH]) {
        self.drop_garbage(counts);
    }

    fn pop(&mut self, rules: &Rules, chain: &mut Chain) -> Option<Pop> {
        self.pop_under(rules, chain, unwatched)
    }

    fn is_lost(&self) -> bool {
        self.is_lost()
    }

    fn tiles(&self) -> &dyn Tiles {
        self.grid()
    }
}
